// The scout's searches, on a board of places.

template <int kSize, int kUnits>
class VectorScout final : public Scout {
  using Board = typename Places<kSize, kUnits>::Board;

 public:
  VectorScout(const Rules& rules, const std::vector<Orbit>& orbits)
      : orbits_(orbits), places_(rules), uses_(rules.cell_count()) {}

  uint64_t work() const override { return places_.work(); }

  int slack(const Grid& clues, const Grid& solution, std::span<const Cell> cells) override {
    Board board = places_.with_clues(clues);
    const int open = places_.candidate_count(board);
    // Another solution is soonest found near the known one.
    const auto cost = [&](Choice choice) { return solution[choice.cell] != choice.symbol + 1; };
    for (Cell cell : cells) {
      if (!places_.candidates(board, cell)) continue;
      Board other = board;
      places_.strike(other, {cell, solution[cell] - 1});
      guesses_left_ = kGuesses;
      if (!search(other, cost, [] { return false; })) return open;
    }
    return 0;
  }

  bool has_other_solution(const Grid& clues, const Grid& solution, Cell cell) override {
    return slack(clues, solution, {&cell, 1}) && guesses_left_ >= 0;
  }

  // Each solution counts toward a filling of every orbit, so few fillings need their own search.
  std::vector<Completion> completions(const Grid& clues) override {
    blanks_.clear(), noted_.clear(), found_.clear();
    std::ranges::fill(uses_, Uses{});
    size_t fillings = 0;
    for (const Orbit& orbit : orbits_) {
      if (clues[orbit[0]]) continue;
      blanks_.push_back({&orbit, fillings});
      size_t own = 1;
      for (size_t i = 0; i < orbit.size(); ++i) own *= places_.size();
      fillings += own;
    }
    tallies_.assign(fillings, 0);
    Board board = places_.with_clues(clues);
    for (const Blank& blank : blanks_) {
      throw_if_stopped();
      try_fillings(board, blank, 0, 0);
    }
    return found_;
  }

  int resistance(const Grid& clues, const Grid& solution, std::span<const int> depths) override {
    Board board = places_.with_clues(clues);
    int total = places_.candidate_count(board);
    for (int depth : depths) {
      for (int cell = 0; cell < std::ssize(clues) && !places_.is_full(board); ++cell) {
        for (int symbol : each_lane(places_.candidates(board, cell) & ~bit_of(solution[cell]))) {
          Board trial = board;
          places_.fill(trial, {cell, symbol});
          if (places_.settle(trial, depth)) continue;
          places_.strike(board, {cell, symbol});
          places_.settle(board);
          if (!places_.candidates(board, cell)) break;
        }
      }
      total += places_.candidate_count(board);
    }
    return total;
  }

 private:
  static constexpr int kGuesses = 300;

  struct Blank {
    const Orbit* orbit;
    size_t first_tally;
  };
  using Uses = std::array<uint32_t, kLargestSize>;

  // Goes from solution to solution, by the cheaper guess first, while more are wanted. True if it
  // has then seen them all.
  template <class Cost, class WantsMore>
  bool search(Board& board, const Cost& cost, const WantsMore& wants_more) {
    while (places_.settle(board)) {
      if (places_.is_full(board)) return wants_more();
      if (--guesses_left_ < 0) return false;
      const auto [one, other] = places_.fork(board, turn_ += 37);
      const Choice choice = cost(one) <= cost(other) ? one : other;
      Board guessed = board;
      places_.fill(guessed, choice);
      if (!search(guessed, cost, wants_more)) return false;
      places_.strike(board, choice);
    }
    return true;
  }

  // Gives the orbit's cells, from this one on, each symbol that they can take. What proves
  // impossible is struck from the board. Returns whether it may have a solution.
  bool try_fillings(Board& board, const Blank& blank, size_t index, size_t begun) {
    const int cell = (*blank.orbit)[index];
    const bool is_last = index + 1 == blank.orbit->size();
    const Mask open = places_.candidates(board, cell);
    bool may_be_solved = false;
    for (int symbol : each_lane(open ? open : bit_of(places_.grid()[cell]))) {
      const size_t filling = begun * places_.size() + symbol;
      bool may_hold = is_last && tallies_[blank.first_tally + filling] > 1;
      if (!may_hold) {
        Board filled = board;
        places_.fill(filled, {cell, symbol});
        may_hold = is_last
                       ? look_for_two(filled, blank, tallies_[blank.first_tally + filling])
                       : places_.settle(filled) && try_fillings(filled, blank, index + 1, filling);
      }
      if (!may_hold) places_.strike(board, {cell, symbol});
      may_be_solved |= may_hold;
    }
    return may_be_solved;
  }

  // Returns whether the board may have a solution. The tally is that of its filling.
  bool look_for_two(Board& board, const Blank& blank, const uint8_t& tally) {
    const auto cost = [&](Choice choice) { return uses_[choice.cell][choice.symbol]; };
    guesses_left_ = kGuesses;
    const bool saw_all = search(board, cost, [&] {
      note(latest_ = places_.grid());
      return tally < 2;
    });
    if (saw_all && tally) found_.push_back({blank.orbit, latest_});
    return tally || !saw_all;
  }

  void note(const Grid& solution) {
    const uint64_t hash = hash_of(solution);
    if (std::ranges::count(noted_, hash)) return;
    noted_.push_back(hash);
    for (const Blank& blank : blanks_) {
      size_t filling = 0;
      for (Cell cell : *blank.orbit) {
        filling = filling * places_.size() + solution[cell] - 1;
        ++uses_[cell][solution[cell] - 1];
      }
      uint8_t& tally = tallies_[blank.first_tally + filling];
      tally += tally < 2;
    }
  }

  const std::vector<Orbit>& orbits_;
  Places<kSize, kUnits> places_;
  int guesses_left_ = 0;
  uint8_t turn_ = 0;

  // While completing.
  std::vector<Blank> blanks_;
  std::vector<uint8_t> tallies_;  // The solutions seen with each filling of each blank, up to 2.
  std::vector<Uses> uses_;        // And those with each symbol in each cell.
  std::vector<uint64_t> noted_;
  Grid latest_;
  std::vector<Completion> found_;
};

std::unique_ptr<Scout> make_scout(const Rules& rules, const std::vector<Orbit>& orbits) {
  if (rules.unit_count() > 32) return std::unique_ptr<Scout>(new VectorScout<0, 64>(rules, orbits));
  if (rules.size() == 9) return std::unique_ptr<Scout>(new VectorScout<9, 32>(rules, orbits));
  return std::unique_ptr<Scout>(new VectorScout<0, 32>(rules, orbits));
}
