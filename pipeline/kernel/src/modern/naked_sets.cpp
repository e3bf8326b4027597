#include "modern/patterns.hpp"
#include "rate/deadly.hpp"

namespace sudoku::rating {

// A naked set as players take it: in a unit however full, and from every unit that holds it all,
// which makes a locked pair or triple one step.
void find_whole_naked_sets(Search& search) {
  const Layout& layout = search.layout;
  const Position& position = search.position;
  int steps = 0;
  for (int unit = 0; unit < layout.unit_count(); ++unit) {
    if (!position.unit_changed_after(unit, search.last_survey)) continue;
    SetFinder finder(search.rung.size);
    for (int place : Each(position.open_places(unit))) {
      finder.offer(place, position.candidates(unit, place));
    }
    steps += 15 + finder.for_each([&](Mask places, Mask symbols) {
      Move& move = search.add_move();
      move.symbols = symbols;
      search.list_cells(move.cells, unit, places);
      for (Seat seat : layout.seats(move.cells.front())) {
        if (places & ~layout.shared(unit, seat.unit)) continue;
        if (seat.unit < unit) {
          move.strikes.clear();  // That unit has it too.
          break;
        }
        const Mask rest = ~guard_places(layout, seat.unit, move.cells);
        const size_t struck = move.strikes.size();
        for (int symbol : Each(symbols)) search.strike_places(move, seat.unit, rest, symbol);
        if (move.strikes.size() > struck) move.units.push_back(seat.unit);
      }
      search.moves.drop_last_if_idle();
    });
  }
  spend_beside_budget(search, 2 * steps);
}

}  // namespace sudoku::rating
