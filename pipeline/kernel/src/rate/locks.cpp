// Locked candidates. The board finds the locks; these turn them into moves.
#include "rate/instances.hpp"

namespace sudoku::rating {
namespace {

Move& add_lock(Search& search, Lock lock) {
  Move& move = search.add_move();
  move.units = {lock.base, lock.cover};
  move.symbols = bit(lock.symbol);
  search.list_cells(move.cells, lock.base, search.position.places(lock.base, lock.symbol));
  return move;
}

// Pointing: a symbol whose places in a box all lie in one other unit leaves the rest of that unit.
// Claiming is the same, starting from a line.
void find_locks(Search& search, bool from_box) {
  for (Lock lock : search.position.locks(from_box)) {
    search.work.spend(20);
    if (size_of(search.position.places(lock.base, lock.symbol)) < 2) continue;
    Move& move = add_lock(search, lock);
    search.strike_places(move, lock.cover, ~search.layout.shared(lock.cover, lock.base),
                         lock.symbol);
    search.moves.drop_last_if_idle();
  }
}

// Direct pointing or claiming: the lock leaves its symbol one place in a unit beside the first.
void find_direct_locks(Search& search, bool from_box) {
  const Layout& layout = search.layout;
  search.work.spend(30 * search.position.locks(from_box).size());
  for (Lock lock : search.position.locks(from_box)) {
    if (size_of(search.position.places(lock.base, lock.symbol)) < 2) continue;
    const Mask struck =
        search.position.places(lock.cover, lock.symbol) & ~layout.shared(lock.cover, lock.base);
    for (int place : Each(struck)) {
      for (Seat seat : layout.seats(layout.cell(lock.cover, place))) {
        const int unit = seat.unit;
        const Mask left =
            search.position.places(unit, lock.symbol) & ~layout.shared(unit, lock.cover);
        if (int{size_of(left) != 1} | (layout.shared(unit, lock.base) != 0)) continue;
        if (layout.rules().rates_as_box(unit) != from_box) continue;
        Move& move = add_lock(search, lock);
        move.units.push_back(unit);
        move.place(layout.cell(unit, first_of(left)), lock.symbol);
      }
    }
  }
  drop_repeats(search);
}

}  // namespace

void find_pointing(Search& search) { find_locks(search, true); }
void find_claiming(Search& search) { find_locks(search, false); }
void find_direct_pointing(Search& search) { find_direct_locks(search, true); }
void find_direct_claiming(Search& search) { find_direct_locks(search, false); }

}  // namespace sudoku::rating
