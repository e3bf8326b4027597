// Lanes that know their solutions. That makes singles cheap: a cell is solved when it has no wrong
// candidate, and its symbol is a hidden single when no other cell of the unit has that. No lane
// waits for a slower one: after any sweep, a lane that has ended starts its next recovery.

template <class Word, int kSize>
class VectorRecoveryLanes final : public RecoveryLanes {
  using V = Vector<Word>;

 public:
  VectorRecoveryLanes(const Rules& rules, Logic strongest)
      : rules_(rules),
        cells_(rules.cell_count()),
        boxes_only_(strongest == Logic::kBoxSingles),
        table_(rules),
        harder_(rules, table_, strongest),
        offered_(cells_),
        board_(cells_),
        solution_(cells_),
        placed_(rules.unit_count() + 1) {}

  int count() const override { return kLaneCount<Word>; }

  void offer(int lane, int cell, Mask candidates) override { offered_.at(cell, lane) = candidates; }
  void offer_all(int lane, const Mask* candidates) override {
    offered_.write_lane(lane, candidates);
  }

  void set_solution(int lane, const Symbol* solution) override {
    Mask symbols[kMaxCells];
    candidates_of(rules_, solution, symbols);
    solution_.write_lane(lane, symbols);
  }

  void start(int lane, const Recovery& recovery) override {
    goals_[lane] = recovery.cells;
    const LaneSet bit = LaneSet{1} << lane;
    fresh_ |= bit, busy_ |= bit;
    recovered_ &= ~bit;
    may_lock_ = with_lane(may_lock_, lane, recovery.logic >= Logic::kLockedCandidates);
    may_pair_ = with_lane(may_pair_, lane, recovery.logic >= Logic::kPairs);
    note_progress(bit);
  }

  LaneSet run() override {
    const LaneSet started = busy_;
    board_.copy_lanes(offered_, std::exchange(fresh_, 0));
    while (busy_ && busy_ == started) {
      throw_if_stopped();
      step();
    }
    return started & ~busy_;
  }

  bool has_recovered(int lane) const override { return recovered_ >> lane & 1; }

 private:
  void step() {
    const LaneSet changed = !boxes_only_                    ? singles()
                            : table_.depth() == kUsualDepth ? box_singles<kUsualDepth>()
                                                            : box_singles<0>();
    for (int lane : each_lane(busy_)) {
      Word wrong = 0;
      for (Cell cell : goals_[lane]) wrong |= board_.at(cell, lane) ^ solution_.at(cell, lane);
      recovered_ |= LaneSet{!wrong} << lane;
    }
    busy_ &= ~recovered_;
    past_singles_ = busy_;
    note_progress(changed);
    think_harder();
  }

  // Each pass runs once enough lanes wait for it, and then for all that may use it: the order of
  // deductions makes no difference to where they end. A lane that no pass helps has failed.
  void think_harder() {
    const auto drop_failures = [&] { busy_ &= ~(past_singles_ & past_locks_ & past_pairs_); };
    drop_failures();
    if (for_locks_.has_run_out(busy_ & past_singles_ & ~past_locks_,
                               busy_ & ~(past_singles_ & past_locks_), 1)) {
      past_locks_ = busy_;
      note_progress(harder_.locked_candidates(board_.data(), busy_ & may_lock_));
      drop_failures();
    }
    if (for_pairs_.has_run_out(busy_ & past_singles_ & past_locks_, busy_, 2)) {
      past_pairs_ = busy_;
      note_progress(harder_.pairs(board_.data(), busy_ & may_pair_));
      drop_failures();
    }
  }

  void note_progress(LaneSet lanes) {
    past_singles_ &= ~lanes;
    past_locks_ = (past_locks_ & ~lanes) | ~may_lock_;
    past_pairs_ = (past_pairs_ & ~lanes) | ~may_pair_;
  }

  // A solved cell takes its symbol from the rest of its unit, and a symbol with one place in a unit
  // goes there.
  [[gnu::noinline]] LaneSet singles() {
    const int size = table_.size();
    V *const board = board_.data(), *const solution = solution_.data();
    V idle = ~V{};
    for (int unit = 0, units = table_.unit_count(); unit < units; ++unit) {
      const Offset* cell = table_.cells_of(unit);
      V placed{}, misplaced{};
#pragma GCC unroll 16
      for (int i = 0; i < size; ++i) {
        const V right = at(solution, cell[i]), wrong = at(board, cell[i]) ^ right;
        placed |= right & (V)(wrong == 0);
        misplaced |= wrong;
      }
      idle &= placed ^ misplaced;
      forget_memory();
#pragma GCC unroll 16
      for (int i = 0; i < size; ++i) {
        const V right = at(solution, cell[i]), lost = placed | (V)((right & misplaced) == 0);
        at(board, cell[i]) = (at(board, cell[i]) & ~lost) | right;
      }
    }
    return lanes_in(idle ^ static_cast<Word>(rules_.all_symbols()));
  }

  // A symbol that only one cell of a box can take goes there. Here an open cell keeps all its
  // candidates, since one with a single candidate must not count as solved.
  template <int kDepth>
  [[gnu::noinline]] LaneSet box_singles() {
    const int size = table_.size(), depth = kDepth ? kDepth : table_.depth();
    V *const board = board_.data(), *const solution = solution_.data();
    V* const placed = placed_.data();
    for (int unit = 0, units = table_.unit_count(); unit < units; ++unit) {
      const Offset* cell = table_.cells_of(unit);
      V symbols{};
#pragma GCC unroll 16
      for (int i = 0; i < size; ++i)
        symbols |= at(board, cell[i]) & (V)(at(board, cell[i]) == at(solution, cell[i]));
      placed[unit] = symbols;
    }
    V changed{};
    const Offset* const units_of_cells = table_.units_of_cells();
    for (int unit = 0, units = table_.unit_count(); unit < units; ++unit) {
      if (!rules_.rates_as_box(unit)) continue;
      const Offset* cell = table_.cells_of(unit);
      const auto seat = [&](int i) { return units_of_cells + cell[i] / LEVEL_BYTES * depth; };
      V misplaced{};
      for (int i = 0; i < size; ++i) {
        V seen = at(solution, cell[i]);
        for (int k = 0; k < depth; ++k) seen |= at(placed, seat(i)[k]);
        misplaced |= at(board, cell[i]) & ~seen;
      }
      const V hidden = ~misplaced & ~placed[unit] & static_cast<Word>(rules_.all_symbols());
      changed |= hidden;
      for (int i = 0; i < size; ++i) {
        const V found = at(solution, cell[i]) & hidden;
        at(board, cell[i]) = found != 0 ? found : at(board, cell[i]);
        // The unit past the last must stay empty, and stores to this one would only queue up.
        for (int k = 0; k < depth; ++k) {
          if (seat(i)[k] == offset_of(units)) break;
          if (seat(i)[k] != offset_of(unit)) at(placed, seat(i)[k]) |= found;
        }
      }
    }
    return lanes_in(changed);
  }

  const Rules& rules_;
  const int cells_;
  const bool boxes_only_;
  UnitTable<kSize> table_;
  HarderLogic<Word, kSize> harder_;
  Vectors<Word> offered_, board_, solution_;
  Vectors<Word> placed_;  // For each unit.
  std::span<const Cell> goals_[kLaneCount<Word>];
  LaneSet busy_ = 0, fresh_ = 0, recovered_ = 0, may_lock_ = 0, may_pair_ = 0;
  // Those whose boards each pass has left as they were, or that may not use it.
  LaneSet past_singles_ = 0, past_locks_ = 0, past_pairs_ = 0;
  Patience for_locks_, for_pairs_;
};
