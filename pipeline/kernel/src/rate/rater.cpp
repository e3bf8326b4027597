#include "rate/rater.hpp"

#include <utility>

#include "rate/board.hpp"
#include "rate/search.hpp"

namespace sudoku {

using namespace rating;

class Rater::Solver {
 public:
  virtual ~Solver() = default;
  virtual Grade solve(const Symbol* puzzle, const Marks& marks, int ceiling,
                      const Techniques& left_out, std::vector<Step>* steps) = 0;
  virtual void find(const Symbol* puzzle, const Marks& marks, std::span<const Candidate> struck,
                    const Rung& rung, bool every, std::vector<Step>& steps) = 0;
};

namespace {

constexpr uint64_t kBudget = 500'000'000;
// Above 9x9 an extreme puzzle can take seconds to finish, and its band is already settled.
// A killer goes on, since the cutter takes only those that the rater finishes.
constexpr uint64_t kBudgetOnceExtreme = 20'000'000;
// The hardest puzzles known take a small part of this, which only a ladder with nested chains
// spends.
constexpr uint64_t kBudgetToNest = 300'000'000'000;
constexpr int kExtreme = 75;

template <class Word>
class SolverOf final : public Rater::Solver {
 public:
  SolverOf(const Rules& rules, const Ladder& ladder)
      : ladder_(ladder),
        layout_(rules),
        board_(layout_),
        position_(layout_),
        caged_(rules),
        marked_(rules) {}

  Grade solve(const Symbol* puzzle, const Marks& marks, int ceiling, const Techniques& left_out,
              std::vector<Step>* steps) override {
    start(puzzle, marks, ceiling, steps);
    left_out_ = left_out;
    try {
      while (grade_.exact && board_.open_count() > 0) grade_.exact = climb(ladder_.rungs());
    } catch (OutOfBudget) {
      grade_.exact = false;
      bound_ = std::min(bound_, ladder_.beyond());
    }
    if (!grade_.exact) {
      grade_.rating = std::max(grade_.rating, bound_);
      grade_.effort += ladder_.unsolved() * (board_.open_count() * board_.open_count());
    }
    grade_.work = work_.spent;
    return grade_;
  }

  void find(const Symbol* puzzle, const Marks& marks, std::span<const Candidate> struck,
            const Rung& rung, bool every, std::vector<Step>& steps) override {
    start(puzzle, marks, kNoCeiling, &steps);
    every_ = every;
    for (Candidate candidate : struck) board_.strike(candidate.cell, candidate.symbol);
    board_.sight_hidden_singles();
    try {
      climb({&rung, 1});
    } catch (OutOfBudget) {
      steps.clear();
    }
  }

 private:
  void start(const Symbol* puzzle, const Marks& marks, int ceiling, std::vector<Step>* steps) {
    grade_ = {};
    work_ = {.spent = 10u * layout_.cell_count(), .limit = kBudget};
    last_surveys_ = {};
    left_out_ = {};
    memory_.reset();
    ceiling_ = ceiling;
    steps_ = steps;
    every_ = false;
    wave_ = bound_ = sightings_ = 0;
    caged_.start(marks);
    marked_.start(marks);
    grade_.exact = board_.load(puzzle);
  }

  // Makes the moves of the lowest rung that has any. Until then `bound_` is what the next needs.
  bool climb(std::span<const Rung> rungs) {
    bool surveyed = false, cells_surveyed = false;
    for (const Rung& rung : rungs) {
      if (left_out_[rung.technique.number]) continue;
      bound_ = rung.technique.rating;
      if (bound_ > ceiling_) return false;
      if (!rung.finder->find) {
        if (place_singles(rung)) return true;
        continue;
      }
      if (std::max(bound_, grade_.rating) >= kExtreme && layout_.size() > 9 && caged_.empty()) {
        work_.limit = std::min(work_.limit, work_.spent + kBudgetOnceExtreme);
      }
      if (rung.finder->find == find_nested_chains) work_.limit = kBudgetToNest;
      if (!std::exchange(surveyed, true)) {
        work_.spend(3 * layout_.unit_count() * layout_.size() / 2);
        board_.survey(position_);
      }
      if (rung.finder->kind == Finder::kFromCandidates && !std::exchange(cells_surveyed, true)) {
        work_.spend(5 * board_.open_count());
        if (!board_.survey_cells(position_)) return false;
      }
      uint32_t& last_survey = last_surveys_[rung.technique.number];
      moves_.clear();
      Search search{ladder_, rung,  layout_,     position_,         caged_, marked_,
                    moves_,  work_, last_survey, steps_ != nullptr, every_, &memory_};
      rung.finder->find(search);
      last_survey = position_.survey();
      if (!moves_.empty()) return every_ ? list_moves() : make_moves(rung);
    }
    bound_ = ladder_.beyond();
    return false;
  }

  std::span<const Single> singles(Finder::Kind kind) {
    if (kind == Finder::kLastCell) return board_.last_cells();
    work_.spent += 5 * layout_.size();
    if (kind == Finder::kNakedSingle) return board_.naked_singles();
    if (kind == Finder::kBoxSingle) sightings_ = board_.sight_hidden_singles();
    return board_.hidden_singles(kind == Finder::kBoxSingle);
  }

  bool place_singles(const Rung& rung) {
    const int open = board_.open_count();
    for (Single single : singles(rung.finder->kind)) {
      if (!board_.place(single.cell, single.symbol) || !steps_) continue;
      moves_.clear();
      Move& move = moves_.add(rung.technique);
      move.place(single.cell, single.symbol);
      move.cells = {single.cell};
      move.units = {single.unit};
      steps_->push_back({wave_, std::move(move), true});
    }
    const int placed = open - board_.open_count();
    if (placed == 0) return false;
    work_.spent += 30 * placed;
    end_wave(rung, rung.technique, rung.technique.rating, placed, open);
    return true;
  }

  bool list_moves() {
    for (const Move& move : moves_.all()) steps_->push_back({wave_, move});
    return true;
  }

  bool make_moves(const Rung& rung) {
    const Move& first = moves_.all().front();
    bound_ = first.rating;
    if (bound_ > ceiling_) return false;
    const int open = board_.open_count();
    int made = 0;
    for (Move& move : moves_.all()) {
      std::erase_if(move.strikes, [&](Candidate c) { return !board_.strike(c.cell, c.symbol); });
      if (move.placement && !board_.place(move.placement->cell, move.placement->symbol)) continue;
      if (move.is_idle()) continue;
      ++made;
      if (steps_) steps_->push_back({wave_, move});
    }
    if (made == 0) return false;
    work_.spent += 100 * moves_.all().size();
    end_wave(rung, first.technique, first.rating, made, open);
    return true;
  }

  void end_wave(const Rung& rung, Technique technique, int rating, int moves, int open) {
    grade_.counts[technique.number] += moves;
    if (rating > grade_.rating) {
      grade_.rating = rating;
      grade_.hardest = technique;
    }
    grade_.effort += rung.effort(moves, open, sightings_);
    ++wave_;
  }

  const Ladder& ladder_;
  Layout layout_;
  Board<Word> board_;
  Position position_;
  Caged caged_;
  Marked marked_;
  Moves moves_;
  Work work_;
  std::unique_ptr<Memory> memory_;
  std::array<uint32_t, kMaxTechniques> last_surveys_;
  Techniques left_out_;
  Grade grade_;
  std::vector<Step>* steps_;
  int ceiling_, bound_, wave_, sightings_;
  bool every_;
};

}  // namespace

Rater::Rater(const Rules& rules, const Ladder& ladder) {
  if (rules.size() <= 16) {
    solver_ = std::make_unique<SolverOf<uint16_t>>(rules, ladder);
  } else {
    solver_ = std::make_unique<SolverOf<uint32_t>>(rules, ladder);
  }
}

Rater::Rater(Rater&&) noexcept = default;
Rater::~Rater() = default;

Grade Rater::rate(const Symbol* puzzle, const Marks& marks, int ceiling) {
  return solver_->solve(puzzle, marks, ceiling, {}, nullptr);
}

Grade Rater::rate_with(const Symbol* puzzle, const Marks& marks, const Techniques& only) {
  return solver_->solve(puzzle, marks, kNoCeiling, ~only, nullptr);
}

Grade Rater::explain(const Symbol* puzzle, const Marks& marks, std::vector<Step>& steps) {
  return solver_->solve(puzzle, marks, kNoCeiling, {}, &steps);
}

std::vector<Step> Rater::find(const Symbol* puzzle, const Marks& marks,
                              std::span<const Candidate> struck, const Rung& rung, bool every) {
  std::vector<Step> steps;
  solver_->find(puzzle, marks, struck, rung, every, steps);
  return steps;
}

}  // namespace sudoku
