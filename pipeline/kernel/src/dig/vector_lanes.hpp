// Lanes on vectors. No lane waits for a slower one: after any sweep, a lane whose trial has ended
// starts the next.

template <class Word, int kSize>
class VectorLanes final : public Lanes {
  using V = Vector<Word>;

 public:
  VectorLanes(const Rules& rules, Logic strongest)
      : rules_(rules),
        cells_(rules.cell_count()),
        boxes_only_(strongest == Logic::kBoxSingles),
        blank_(boxes_only_ ? 0 : rules.all_symbols()),
        sweeps_(rules, strongest),
        offered_(cells_),
        board_(cells_),
        faults_(rules.unit_count()),
        weight_(rules.unit_count()) {}

  int count() const override { return kLaneCount<Word>; }

  void impose(const Ban& ban) override { bans_.push_back(&ban); }

  void offer(int lane, int cell, Mask candidates) override {
    offered_.at(cell, lane) = candidates == rules_.all_symbols() ? blank_ : candidates;
  }

  void offer_clues(int lane, const Symbol* puzzle) override {
    Word masks[kMaxCells];
    for (int cell = 0; cell < cells_; ++cell)
      masks[cell] = puzzle[cell] ? bit_of(puzzle[cell]) : blank_;
    offered_.write_lane(lane, masks);
  }

  void forget(int lane) override { faults_.clear_lane(lane); }

  void start(int lane, const Trial& trial) override {
    State& state = states_[lane];
    state.trial = trial;
    state.guesses = state.depth = 0;
    const LaneSet bit = LaneSet{1} << lane;
    fresh_ |= bit;
    busy_ |= bit;
    const auto mark = [bit](LaneSet& set, bool member) { set = member ? set | bit : set & ~bit; };
    mark(with_goals_, !trial.goals.empty());
    mark(hasty_, trial.hasty);
    mark(may_lock_, trial.logic >= Logic::kLockedCandidates);
    mark(may_pair_, trial.logic >= Logic::kPairs);
  }

  LaneSet run() override {
    const LaneSet started = busy_;
    const V fresh = spread<V>(std::exchange(fresh_, 0));
    V *board = board_.data(), *offered = offered_.data();
    for (int cell = 0, n = cells_; cell < n; ++cell)
      board[cell] = fresh != 0 ? offered[cell] : board[cell];
    while (busy_ && busy_ == started) {
      throw_if_stopped();
      step();
    }
    return started & ~busy_;
  }

  Ending ending(int lane) const override { return states_[lane].ending; }
  int guesses_made(int lane) const override { return states_[lane].guesses; }

  void read_solution(int lane, Symbol* grid) override {
    for (int cell = 0; cell < cells_; ++cell)
      grid[cell] = std::bit_width<Mask>(board_.at(cell, lane));
  }

  int spare_candidates(int lane) override {
    int total = 0;
    for (int cell = 0; cell < cells_; ++cell) total += std::popcount<Mask>(board_.at(cell, lane));
    return total - cells_;
  }

  bool is_solved(int lane, std::span<const Cell> cells) override {
    bool solved = true;
    for (Cell cell : cells) {
      const Word mask = board_.at(cell, lane);
      solved &= (mask != 0) & !(mask & (mask - 1));
    }
    return solved;
  }

 private:
  struct State {
    Trial trial;
    Ending ending;
    int guesses;
    size_t depth;
    std::vector<Word> alternatives;  // The board to go on from if each guess proves wrong.
  };

  void step() {
    // Trials with goals start from a sound puzzle and never guess, so they cannot break.
    typename Sweeps<Word, kSize>::Swept swept{};
    if (boxes_only_) {
      swept.changed = sweeps_.box_singles(board_.data());
    } else if (busy_ & ~with_goals_) {
      swept = sweeps_.template singles<true>(board_.data(), faults_.data());
      for (const Ban* ban : bans_) sweeps_.obey(*ban, board_.data(), swept);
    } else {
      swept = sweeps_.template singles<false>(board_.data(), nullptr);
    }
    LaneSet reached = 0;
    for (int lane : each_lane(busy_ & with_goals_))
      reached |= LaneSet{is_solved(lane, states_[lane].trial.goals)} << lane;
    for (int lane : each_lane(reached)) end(lane, Ending::kSolved);

    const LaneSet broken = busy_ & lanes_in(swept.broken);
    const LaneSet stalled = busy_ & ~broken & ~lanes_in(swept.changed);
    for (int lane : each_lane(broken)) take_back_guess(lane);
    const LaneSet stuck = (stalled & ~may_lock_) | think_harder(stalled & may_lock_);
    for (int lane : each_lane(stuck & with_goals_)) end(lane, Ending::kOutOfGuesses);
    if (const LaneSet guessing = (stuck & ~with_goals_) | (busy_ & ~broken & hasty_)) {
      const V cells = cells_to_guess(guessing);
      for (int lane : each_lane(guessing)) {
        // A full board is a solution only once a sweep has left it alone.
        const int cell = cells[lane];
        if (cell < cells_ || stuck >> lane & 1) guess(lane, cell);
      }
    }
  }

  // The costly deductions run once enough lanes have waited for them. Returns the lanes that they
  // did not help.
  LaneSet think_harder(LaneSet waiting) {
    if (!waiting) return 0;
    sweeps_waited_ += std::popcount(waiting);
    const int patience = waiting & may_pair_ ? 4 : 1;
    if (waiting != busy_ && 2 * sweeps_waited_ < patience * std::popcount(busy_)) return 0;
    sweeps_waited_ = 0;
    V helped = sweeps_.locked_candidates(board_.data(), spread<V>(waiting));
    if (waiting & may_pair_) helped |= sweeps_.pairs(board_.data(), spread<V>(waiting & may_pair_));
    return waiting & ~lanes_in(helped);
  }

  // In each lane, the cell with the most faults in its units for the fewest candidates; `cells_`
  // if the board is solved.
  V cells_to_guess(LaneSet guessing) {
    const int units = rules_.unit_count();
    V *faults = faults_.data(), *weight = weight_.data(), any{};
    for (int unit = 0; unit < units; ++unit) any |= faults[unit];
    const V fading = (V)(any > 63) & spread<V>(guessing);
    for (int unit = 0; unit < units; ++unit) {
      faults[unit] = fading != 0 ? faults[unit] >> 1 : faults[unit];
      weight[unit] = faults[unit] * 8 +
                     count_bits(sweeps_.placed()[unit] ^ static_cast<Word>(rules_.all_symbols()));
    }
    V best{}, best_cell = V{} + static_cast<Word>(cells_);
    for (int cell = 0; cell < cells_; ++cell) {
      V score{}, extra = without_lowest(board_[cell]);
      for (Seat seat : rules_.seats(cell)) score += weight[seat.unit];
      score = extra != 0 ? score | 16 : V{};
      for (int shift : {2, 1, 1}) {
        extra = without_lowest(extra);
        score = extra != 0 ? score >> shift : score;
      }
      score |= (V)(board_[cell] == 0);
      best_cell = score > best ? V{} + static_cast<Word>(cell) : best_cell;
      best = score > best ? score : best;
    }
    return best_cell;
  }

  void guess(int lane, int cell) {
    State& state = states_[lane];
    const Trial& trial = state.trial;
    if (cell == cells_) {
      return trial.must_differ_from_hint && holds(lane, trial.hint) ? take_back_guess(lane)
                                                                    : end(lane, Ending::kSolved);
    }
    const Mask candidates = board_.at(cell, lane);
    if (!candidates) return take_back_guess(lane);
    if (state.guesses == trial.guesses) return end(lane, Ending::kOutOfGuesses);
    ++state.guesses;
    Mask choice = trial.hint ? candidates & bit_of(trial.hint[cell]) : 0;
    if (!choice) choice = trial.random->one_of(candidates);
    state.alternatives.resize(std::max(state.alternatives.size(), ++state.depth * cells_));
    Word* alternative = &state.alternatives[(state.depth - 1) * cells_];
    board_.read_lane(lane, alternative);
    alternative[cell] &= ~choice;
    board_.at(cell, lane) = choice;
  }

  void take_back_guess(int lane) {
    State& state = states_[lane];
    if (!state.depth) return end(lane, Ending::kNoSolution);
    board_.write_lane(lane, &state.alternatives[--state.depth * cells_]);
  }

  bool holds(int lane, const Symbol* grid) {
    for (int cell = 0; cell < cells_; ++cell) {
      if (board_.at(cell, lane) != bit_of(grid[cell])) return false;
    }
    return true;
  }

  void end(int lane, Ending ending) {
    states_[lane].ending = ending;
    busy_ &= ~(LaneSet{1} << lane);
  }

  const Rules& rules_;
  const int cells_;
  const bool boxes_only_;
  const Word blank_;
  Sweeps<Word, kSize> sweeps_;
  std::vector<const Ban*> bans_;
  Vectors<Word> offered_, board_;
  Vectors<Word> faults_, weight_;  // For each unit.
  State states_[kLaneCount<Word>];
  LaneSet busy_ = 0, fresh_ = 0, with_goals_ = 0, hasty_ = 0, may_lock_ = 0, may_pair_ = 0;
  int sweeps_waited_ = 0;
};

std::unique_ptr<Lanes> make_lanes(const Rules& rules, Logic strongest) {
  const int size = rules.size();
  if (size == 9) return std::unique_ptr<Lanes>(new VectorLanes<uint16_t, 9>(rules, strongest));
  if (size == 16) return std::unique_ptr<Lanes>(new VectorLanes<uint16_t, 16>(rules, strongest));
  if (size < 16) return std::unique_ptr<Lanes>(new VectorLanes<uint16_t, 0>(rules, strongest));
  return std::unique_ptr<Lanes>(new VectorLanes<uint32_t, 0>(rules, strongest));
}
