#include "generate/fill.hpp"

#include <numeric>

#include "dig/task.hpp"
#include "search/marked_search.hpp"
#include "stop.hpp"

namespace sudoku {
namespace {

constexpr uint64_t kAllowance = 60'000'000, kAllowanceWithBans = 5'000'000,
                   kAllowanceAlone = 200'000'000;

Task fill(Lane& lane, const Rules& rules, const Marks& marks, Attempt& attempt) {
  // If a grid can be relabelled to start with any row, this loses none.
  Grid grid(rules.cell_count());
  Grid first_row(rules.size());
  std::iota(first_row.begin(), first_row.end(), 1);
  attempt.random.shuffle(first_row);
  for (int place = 0; place < rules.size() && !marks.read_values(); ++place) {
    grid[rules.units().front().cells[place]] = first_row[place];
  }
  lane.offer_clues(grid.data());

  // An early wrong guess can cost without end, so start again, each time with more patience. Under
  // a ban most starts are hopeless, and it is quicker to stay impatient.
  const bool is_plain = marks.bans.empty();
  Trial trial{.logic = Logic::kSingles,
              .guesses = is_plain ? rules.cell_count() : 50,
              .hasty = is_plain,
              .random = &attempt.random};
  const uint64_t allowance = is_plain ? kAllowance : kAllowanceWithBans;
  Ending ending = Ending::kOutOfGuesses;
  while (ending == Ending::kOutOfGuesses && lane.steps() * step_work(rules) < allowance) {
    ending = co_await lane.run(trial);
    trial.guesses += is_plain * trial.guesses / 8;
  }
  attempt.work += lane.steps() * step_work(rules);
  if (ending != Ending::kSolved) co_return false;
  lane.read_solution(grid.data());
  attempt.solution = std::move(grid);
  co_return true;
}

}  // namespace

// Lanes know units and bans. With bans they pay only on small grids, where attempts are many and
// none takes long; any that does goes on alone, by a search that learns more from its dead ends.
void fill_grids(const Level& level, const Order& order, const Rules& rules,
                std::span<Attempt* const> attempts) {
  const Marks marks = order.standing_marks();
  const bool has_marks = !marks.cages.empty() || !marks.others.empty();
  if (!has_marks && (marks.bans.empty() || (rules.cell_count() <= 81 && !order.jigsaw))) {
    const std::unique_ptr<Lanes> lanes = level.make_lanes(rules, Logic::kSingles);
    for (const Ban* ban : marks.bans) lanes->impose(*ban);
    run_in_lanes(*lanes, attempts.size(), [&](Lane& lane, size_t item) {
      return fill(lane, rules, marks, *attempts[item]);
    });
  }
  for (Attempt* attempt : attempts) {
    if (!attempt->solution.empty() || (!has_marks && marks.bans.empty())) continue;
    throw_if_stopped();
    auto [grid, work] =
        fill_marked(rules, marks, attempt->random, kAllowanceAlone * rules.squares().size());
    attempt->solution = std::move(grid), attempt->work += work;
  }
}

}  // namespace sudoku
