// Lanes that guess. No lane waits for a slower one: after any sweep, a lane whose trial has ended
// starts the next.

template <class Word, int kSize>
class VectorTrialLanes final : public TrialLanes {
  using V = Vector<Word>;

 public:
  VectorTrialLanes(const Rules& rules, Logic strongest)
      : cells_(rules.cell_count()),
        table_(rules),
        sweeps_(rules, table_),
        harder_(rules, table_, strongest),
        offered_(cells_),
        board_(cells_) {}

  int count() const override { return kLaneCount<Word>; }

  void impose(const Ban& ban) override { bans_.push_back(&ban); }

  void offer(int lane, int cell, Mask candidates) override { offered_.at(cell, lane) = candidates; }
  void offer_all(int lane, const Mask* candidates) override {
    offered_.write_lane(lane, candidates);
  }

  void read_faults(int lane, Mask* faults) override { sweeps_.faults().read_lane(lane, faults); }
  void write_faults(int lane, const Mask* faults) override {
    sweeps_.faults().write_lane(lane, faults);
  }

  void start(int lane, const Trial& trial) override {
    State& state = states_[lane];
    state.trial = trial;
    state.guesses = state.depth = 0;
    fresh_ |= LaneSet{1} << lane, busy_ |= LaneSet{1} << lane;
    hasty_ = with_lane(hasty_, lane, trial.hasty);
    may_lock_ = with_lane(may_lock_, lane, trial.logic >= Logic::kLockedCandidates);
    may_pair_ = with_lane(may_pair_, lane, trial.logic >= Logic::kPairs);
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

  Ending ending(int lane) const override { return states_[lane].ending; }
  int guesses_made(int lane) const override { return states_[lane].guesses; }

  void read_solution(int lane, Symbol* grid) override {
    const auto* column = &board_.at(0, lane);
    for (int cell = 0, n = cells_; cell < n; ++cell)
      grid[cell] = std::bit_width<Mask>(column[cell * kLaneCount<Word>]);
  }

  int spare_candidates(int lane) override {
    int total = 0;
    for (int cell = 0; cell < cells_; ++cell) total += std::popcount<Mask>(board_.at(cell, lane));
    return total - cells_;
  }

  bool is_solved(int lane, std::span<const Cell> cells) override {
    for (Cell cell : cells) {
      if (!std::has_single_bit<Mask>(board_.at(cell, lane))) return false;
    }
    return true;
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
    auto swept = sweeps_.singles(board_.data());
    for (const Ban* ban : bans_) sweeps_.obey(*ban, board_.data(), swept);
    const LaneSet broken = busy_ & lanes_in(swept.broken);
    const LaneSet stalled = busy_ & ~broken & ~lanes_in(swept.changed);
    for (int lane : each_lane(broken)) take_back_guess(lane);
    const LaneSet stuck = (stalled & ~may_lock_) | think_harder(stalled & may_lock_);
    if (const LaneSet guessing = stuck | (busy_ & ~broken & hasty_)) guess(guessing, stuck);
  }

  // Returns the lanes that it did not help, and none if it is not yet worth running.
  LaneSet think_harder(LaneSet waiting) {
    const LaneSet pairing = waiting & may_pair_;
    if (!patience_.has_run_out(waiting, busy_, pairing ? 4 : 1)) return 0;
    LaneSet helped = harder_.locked_candidates(board_.data(), waiting);
    if (pairing) helped |= harder_.pairs(board_.data(), pairing);
    return waiting & ~helped;
  }

  void guess(LaneSet lanes, LaneSet stuck) {
    const V cells = sweeps_.cells_to_guess(board_.data(), lanes);
    Word* alternatives[kLaneCount<Word>];
    LaneSet branching = 0;
    for (int lane : each_lane(lanes)) {
      // A full board is a solution only once a sweep has left it alone.
      const int cell = cells[lane];
      if (cell == cells_ && !(stuck >> lane & 1)) continue;
      if (!must_branch(lane, cell)) continue;
      State& state = states_[lane];
      const size_t end = ++state.depth * board_.room();
      if (state.alternatives.size() < end) state.alternatives.resize(end);
      alternatives[lane] = &state.alternatives[end - board_.room()];
      branching |= LaneSet{1} << lane;
    }
    board_.read_lanes(branching, alternatives);
    for (int lane : each_lane(branching)) {
      const Trial& trial = states_[lane].trial;
      const int cell = cells[lane];
      const Mask candidates = board_.at(cell, lane);
      Mask choice = trial.hint ? candidates & bit_of(trial.hint[cell]) : 0;
      if (!choice) choice = trial.random->one_of(candidates);
      ++states_[lane].guesses;
      alternatives[lane][cell] = candidates & ~choice;
      board_.at(cell, lane) = choice;
    }
  }

  // If not, the trial ends or backs up.
  bool must_branch(int lane, int cell) {
    const State& state = states_[lane];
    if (cell == cells_) {
      const bool is_known = state.trial.must_differ_from_hint && holds(lane, state.trial.hint);
      is_known ? take_back_guess(lane) : end(lane, Ending::kSolved);
    } else if (!board_.at(cell, lane)) {
      take_back_guess(lane);
    } else if (state.guesses == state.trial.guesses) {
      end(lane, Ending::kOutOfGuesses);
    } else {
      return true;
    }
    return false;
  }

  void take_back_guess(int lane) {
    State& state = states_[lane];
    if (!state.depth) return end(lane, Ending::kNoSolution);
    board_.write_lane(lane, &state.alternatives[--state.depth * board_.room()]);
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

  const int cells_;
  UnitTable<kSize> table_;
  TrialSweeps<Word, kSize> sweeps_;
  HarderLogic<Word, kSize> harder_;
  std::vector<const Ban*> bans_;
  Vectors<Word> offered_, board_;
  State states_[kLaneCount<Word>];
  LaneSet busy_ = 0, fresh_ = 0, hasty_ = 0, may_lock_ = 0, may_pair_ = 0;
  Patience patience_;
};
