#include "generate/generate.hpp"

#include <map>

#include "cut/cutter.hpp"
#include "generate/digger.hpp"
#include "generate/fill.hpp"
#include "generate/regions.hpp"
#include "set/setter.hpp"
#include "stop.hpp"

namespace sudoku {
namespace {

void shape_puzzles(const Level& level, const Order& order, const Rules& rules,
                   std::span<Attempt* const> attempts, bool alone) {
  constexpr int kLoneLaneCost = 10;
  const Aim& aim = order.aim;
  // Cages that tile a board, with no other rule beside them, have a quicker way of their own.
  if (!aim.marks.around.empty()) return set_puzzles(order, rules, attempts);
  if (aim.cages.largest) return cut_puzzles(rules, order.ladder, aim, attempts);
  Rater rater(rules, order.ladder);
  const auto spare_lanes = alone ? level.make_lanes(rules, logic_for(rules, aim)) : nullptr;
  const DigContext context{rules, aim, rater, step_work(rules) * (alone ? kLoneLaneCost : 1),
                           spare_lanes.get()};
  const auto shape = aim.pattern.empty() ? dig_puzzle : fit_pattern;
  run_in_lanes(*level.make_lanes(rules, logic_for(rules, aim)), attempts.size(),
               [&](Lane& lane, size_t item) { return shape(lane, context, *attempts[item]); });
}

void make_with_fixed_units(const Level& level, const Order& order, std::vector<Attempt>& attempts) {
  std::vector<Attempt*> live;
  for (Attempt& attempt : attempts) live.push_back(&attempt);
  fill_grids(level, order, order.fill_rules, live);
  std::erase_if(live, [](Attempt* attempt) { return attempt->solution.empty(); });
  shape_puzzles(level, order, order.rules, live, /*alone=*/false);
}

void make_jigsaws(const Level& level, const Order& order, std::vector<Attempt>& attempts) {
  // There are few plain layouts, so attempts that start from the same one can share lanes.
  std::map<std::string, std::vector<Attempt*>> by_layout;
  for (Attempt& attempt : attempts) {
    attempt.regions = plain_regions(order.rules.size(), attempt.random);
    by_layout[{attempt.regions.begin(), attempt.regions.end()}].push_back(&attempt);
  }
  for (const auto& [layout, alike] : by_layout)
    fill_grids(level, order, order.fill_rules.with_regions(alike[0]->regions.data()), alike);

  for (Attempt& attempt : attempts) {
    throw_if_stopped();
    if (attempt.solution.empty() || !reshape_regions(order.rules, order.standing_marks(), attempt))
      continue;
    const Rules rules = order.rules.with_regions(attempt.regions.data());
    Attempt* const one[] = {&attempt};
    shape_puzzles(level, order, rules, one, /*alone=*/true);
  }
}

}  // namespace

Marks Order::standing_marks() const {
  Marks marks(legend);
  std::erase_if(marks.bans, [](const Ban* ban) { return !ban->lifted_by.empty(); });
  for (const Mark& mark : fixed_marks) marks.add(mark);
  return marks;
}

std::vector<Attempt> generate(const Level& level, const Order& order, uint64_t first,
                              size_t count) {
  std::vector<Attempt> attempts;
  attempts.reserve(count);
  for (size_t n = 0; n < count; ++n) attempts.push_back({Random(order.key, first + n)});
  (order.jigsaw ? make_jigsaws : make_with_fixed_units)(level, order, attempts);
  return attempts;
}

}  // namespace sudoku
