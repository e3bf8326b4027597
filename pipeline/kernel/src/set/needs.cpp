#include "set/needs.hpp"

#include "search/marked_search.hpp"

namespace sudoku {

// Mostly two symbols can change places in some blanks, which in a large grid no search finds soon.
bool has_other_plain_solution(const Rules& rules, const Grid& clues, const Grid& solution,
                              uint64_t& work) {
  std::vector<std::array<Cell, kMaxSize + 1>> where(rules.unit_count());
  for (Cell cell = 0; cell < solution.size(); ++cell) {
    for (Seat seat : rules.seats(cell)) where[seat.unit][solution[cell]] = cell;
  }
  std::vector<Cell> swapped;
  for (Cell first = 0; first < solution.size(); ++first) {
    for (Symbol other = solution[first] + 1; other <= rules.size(); ++other) {
      swapped = {first};
      size_t next = 0;
      for (; next < swapped.size() && !clues[swapped[next]]; ++next) {
        const Cell cell = swapped[next];
        for (Seat seat : rules.seats(cell)) {
          const Cell partner = where[seat.unit][solution[first] + other - solution[cell]];
          if (!std::ranges::count(swapped, partner)) swapped.push_back(partner);
        }
      }
      work += 10 * swapped.size();
      if (next == swapped.size()) return true;
    }
  }
  return count_marked(rules, {}, clues.data(), 2000, &work) == 2;
}

}  // namespace sudoku
