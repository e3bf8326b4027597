#include "generate/fill.hpp"

#include <numeric>

#include "dig/task.hpp"

namespace sudoku {
namespace {

constexpr uint64_t kAllowance = 60'000'000;

Task fill(Lane& lane, const Rules& rules, Attempt& attempt) {
  // Any grid can be relabelled to start with any row, so this loses no grid.
  Grid grid(rules.cell_count());
  Grid first_row(rules.size());
  std::iota(first_row.begin(), first_row.end(), 1);
  attempt.random.shuffle(first_row);
  for (int place = 0; place < rules.size(); ++place) {
    grid[rules.units().front().cells[place]] = first_row[place];
  }
  lane.offer_clues(grid.data());

  // An early wrong guess can cost without end, so start again, each time with more patience.
  Trial trial{.logic = Logic::kSingles,
              .guesses = rules.cell_count(),
              .hasty = true,
              .random = &attempt.random};
  Ending ending = Ending::kOutOfGuesses;
  while (ending == Ending::kOutOfGuesses && lane.steps() * step_work(rules) < kAllowance) {
    ending = co_await lane.run(trial);
    trial.guesses += trial.guesses / 8;
  }
  attempt.work += lane.steps() * step_work(rules);
  if (ending != Ending::kSolved) co_return false;
  lane.read_solution(grid.data());
  attempt.solution = std::move(grid);
  co_return true;
}

}  // namespace

void fill_grids(const Level& level, const Rules& rules, std::span<Attempt* const> attempts) {
  run_in_lanes(*level.make_lanes(rules, Logic::kSingles), attempts.size(),
               [&](Lane& lane, size_t item) { return fill(lane, rules, *attempts[item]); });
}

}  // namespace sudoku
