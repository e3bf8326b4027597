// Prints the attempts that standard input describes, for scripts/check_arm.py. It stands in for the
// Python bindings, so that only the kernel need be cross-compiled.
#include <bit>
#include <iostream>
#include <numeric>

#include "fingerprint.hpp"
#include "generate/generate.hpp"
#include "search/marked_search.hpp"

using namespace sudoku;

int number() {
  int value = 0;
  std::cin >> value;
  return value;
}

std::vector<Cell> cells() {
  std::vector<Cell> listed(number());
  for (Cell& cell : listed) cell = number();
  return listed;
}

int main() {
  const int size = number(), jigsaw = number(), count = number();
  std::vector<Unit> units(number());
  for (Unit& unit : units) unit = {cells(), number() != 0};
  Aim aim{};
  aim.orbits.resize(number());
  for (Orbit& orbit : aim.orbits) orbit = cells();
  std::cin >> aim.min_rating >> aim.max_rating >> aim.minimal >> aim.allowance;
  std::cin >> aim.cages.smallest >> aim.cages.largest >> aim.cages.growth >> aim.max_clues;
  aim.cages.images = cells();
  aim.rated = true;
  const int beyond = number();
  std::vector<Listing> listings(number());
  for (Listing& each : listings) {
    std::cin >> each.name >> each.finder >> each.size >> each.rating >> each.look >> each.turn;
  }
  Square square{std::vector<UnitId>(size), std::vector<UnitId>(size)};
  std::iota(square.rows.begin(), square.rows.end(), 0);
  std::iota(square.columns.begin(), square.columns.end(), size);

  const Ladder ladder(listings, beyond);
  const Rules rules(size, size * size, units, {square});
  const Level& level = *supported_levels().front();
  for (const Attempt& made :
       generate(level, {rules, rules, jigsaw != 0, ladder, aim, 1}, 0, count)) {
    if (!made.met_aim) continue;
    const Rules own = jigsaw ? rules.with_regions(made.regions.data()) : rules;
    int64_t solutions = 0;
    bool decided = false;
    Grid first(size * size), second(size * size);
    const SearchJob job{made.puzzle.data(), 1, 2, 100'000, &solutions, &decided, first.data(),
                        second.data()};
    made.marks.empty() ? level.search(own, job) : search_marked(own, made.marks, job);
    std::cout << made.grade.rating << ' ' << std::bit_cast<uint64_t>(made.grade.effort) << ' '
              << made.work << ' ' << fingerprint(own, made.puzzle.data(), made.marks) << ' '
              << solutions;
    for (int symbol : made.puzzle) std::cout << ' ' << symbol;
    std::cout << '\n';
  }
}
