// Techniques that start from a ban, or from a mark other than a cage.
#include <utility>

#include "rate/search.hpp"

namespace sudoku::rating {
namespace {

using namespace marked;

constexpr auto always = [](const Tie&) { return true; };

// Calls visit(mark, web, options) for each mark that has changed and that `is_wanted`.
template <class Wanted, class Visit>
void for_each_mark(Search& search, Wanted is_wanted, Visit visit) {
  const Marked& marked = search.marked.survey(search.position);
  search.work.spend(2 * search.layout.cell_count());
  for (int number = 0; number < std::ssize(marked.marks()); ++number) {
    const Mark& mark = marked.marks()[number];
    if (!marked.mark_changed_after(number, search.last_survey) || !is_wanted(mark)) continue;
    search.work.spend(30 * mark.cells.size());
    visit(mark, marked.web(), marked.options().data());
  }
}

Move& add_mark_move(Search& search, const Mark& mark) {
  Move& move = search.add_move();
  if (!search.explaining) return move;
  move.cells = mark.cells;
  move.marks = {mark.number};
  for (Cell cell : mark.cells) move.options.push_back(search.marked.options()[cell]);
  return move;
}

template <class Wanted>
void narrow_marks(Search& search, Wanted is_wanted, decltype(keep_thoroughly) keep) {
  for_each_mark(search, is_wanted, [&](const Mark& mark, const Web& web, Options options) {
    Held held(mark, options);
    keep(web, mark, held);
    Move* move = nullptr;
    for (int at = 0; at < held.size(); ++at) {
      const Mask lost = search.position.candidates(mark.cells[at]) & ~held[at];
      if (lost && !move) move = &add_mark_move(search, mark);
      for (int symbol : Each(lost)) move->strikes.push_back({mark.cells[at], uint8_t(symbol)});
    }
  });
}

}  // namespace

// A mark of the kind whose code is the rung's size rules out some candidates of its cells.
void find_glances(Search& search) {
  const auto is_wanted = [&](const Mark& mark) { return mark.kind->code == search.rung.size; };
  narrow_marks(search, is_wanted, keep_at_a_glance);
}

// So does a cell, under the ban with that code, in the cells that it is paired with.
void find_bans(Search& search) {
  const Marked& marked = search.marked.survey(search.position);
  search.work.spend(6 * search.layout.cell_count());
  for (Cell cell = 0; cell < search.layout.cell_count(); ++cell) {
    if (!marked.cell_changed_after(cell, search.last_survey)) continue;
    const Mask own = marked.options()[cell];
    Move* move = nullptr;
    for (const Tie& tie : marked.web().ties(cell)) {
      const Mask lost = search.position.candidates(tie.other) & ~tie.table->with(own);
      if (!lost || tie.code != search.rung.size) continue;
      if (!move) move = &search.add_move(), move->cells = {cell}, move->symbols = own;
      move->strike(tie.other, lost);
    }
  }
}

// Joined marks: see Web.
void find_joined_marks(Search& search) {
  const Marked& marked = search.marked.survey(search.position);
  search.work.spend(20 * search.layout.cell_count());
  for (Cell cell = 0; cell < search.layout.cell_count(); ++cell) {
    Mask struck = 0;
    const auto strike = [&](int symbol, std::span<const Cell> crowded) {
      if (has(std::exchange(struck, struck | bit(symbol)), symbol)) return;
      Move& move = search.add_move();
      move.cells = {cell};
      move.helper_cells.assign(crowded.begin(), crowded.end());
      move.strike(cell, move.symbols = bit(symbol));
    };
    marked.web().for_each_crowding(cell, marked.options().data(), always, strike);
  }
}

// Mark pointing: a symbol that a mark needs within a unit leaves the rest of that unit.
void find_mark_pointing(Search& search) {
  for_each_mark(search, can_point, [&](const Mark& mark, const Web& web, Options options) {
    search.work.spend(100 * mark.cells.size());
    for_each_need(web, mark, options, nullptr, [&](UnitId unit, Mask places, Mask symbols) {
      Move& move = add_mark_move(search, mark);
      move.units = {unit};
      move.symbols = symbols;
      search.list_cells(move.helper_cells, unit, places);
      for (int symbol : Each(symbols)) search.strike_places(move, unit, ~places, symbol);
    });
  });
}

// Mark permutations: a candidate goes if no whole way to fill its mark uses it.
void find_mark_permutations(Search& search) {
  search.work.spend(20 * search.layout.cell_count());
  narrow_marks(search, has_depth, keep_thoroughly);
}

// Cornering: see Web.
void find_cornering(Search& search) {
  const Marked& marked = search.marked.survey(search.position);
  for (UnitId unit = 0; unit < search.layout.unit_count(); ++unit) {
    if (!search.position.unit_changed_after(unit, search.last_survey)) continue;
    search.work.spend(40 * search.layout.size());
    Move* move = nullptr;
    const auto strike = [&](int symbol, Mask places, Cell cell, Mask lost) {
      if (!move || move->symbols != bit(symbol)) {
        move = &search.add_move();
        move->units = {unit};
        move->symbols = bit(symbol);
        search.list_cells(move->cells, unit, places);
      }
      move->strike(cell, lost);
    };
    marked.web().for_each_cornering(unit, marked.options().data(), always, strike);
  }
}

}  // namespace sudoku::rating
