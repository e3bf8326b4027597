#include "rate/search.hpp"

namespace sudoku::rating {

// XY-wing: a pivot xy sees wings xz and yz, so a wing is z, which leaves every cell that sees both.
// XYZ-wing: the pivot is xyz, so z leaves only the cells that see all three.
void find_wings(Search& search) {
  const Layout& layout = search.layout;
  const Position& position = search.position;
  const int pivot_size = search.rung.size;
  std::array<Cell, kMaxCells + 1> pairs, pivots, wings;
  int pair_count = 0, pivot_count = 0;
  for (int cell = 0; cell < layout.cell_count(); ++cell) {
    pairs[pair_count] = pivots[pivot_count] = cell;
    pair_count += size_of(position.candidates(cell)) == 2;
    pivot_count += size_of(position.candidates(cell)) == pivot_size;
  }
  search.work.spend(layout.cell_count() + pivot_count * (20 + 2 * pair_count));
  for (Cell pivot : std::span(pivots.data(), pivot_count)) {
    const Mask own = position.candidates(pivot);
    int wing_count = 0;
    for (Cell cell : std::span(pairs.data(), pair_count)) {
      wings[wing_count] = cell;
      wing_count += int{size_of(own | position.candidates(cell)) == 3} & layout.sees(pivot, cell);
    }
    for (int second = 1; second < wing_count; ++second) {
      for (int first = 0; first < second; ++first) {
        const Mask xz = position.candidates(wings[first]), yz = position.candidates(wings[second]);
        const Mask z = xz & yz;
        if (size_of(z) != 1 || (pivot_size == 2 ? xz ^ yz : xz | yz) != own) continue;
        Move& move = search.add_move();
        move.cells = {wings[first], wings[second], pivot};
        move.symbols = own;
        move.helper_symbols = z;
        search.strike_seen_by_all(move, std::span(move.cells).first(pivot_size), first_of(z));
        search.moves.drop_last_if_idle();
      }
    }
  }
}

}  // namespace sudoku::rating
