// Naked sets, hidden sets and fish.
#include "rate/sets.hpp"

#include "rate/instances.hpp"
#include "rate/vectors.hpp"

namespace sudoku::rating {
namespace {

// A set in a unit with few open cells is the complement of one that comes earlier on the ladder.
bool is_worth_searching(const Search& search, int unit, int fewest_open) {
  const int changed = search.position.unit_changed_after(unit, search.last_survey);
  return search.every | (changed & (size_of(search.position.open_places(unit)) >= fewest_open));
}

Move& add_set(Search& search, int unit, Mask places, Mask symbols) {
  Move& move = search.add_move();
  move.units.push_back(unit);
  move.symbols = symbols;
  search.list_cells(move.cells, unit, places);
  return move;
}

using UnitMasks = std::array<Mask, kMaxUnits + 8>;

// Rules out, for many units at once, most symbols that are in no hidden set worth having. Each
// symbol of a set has few places, and shares every one with another such symbol, or else a smaller
// set would have come first; and the set is idle unless some further symbol shares one too.
template <int kSize, class Word>
void sieve_hidden_sets(const Word* lines, int stride, int side, UnitMasks& suspects) {
  using Vector = decltype(load_vector(lines));
  for (int first = 0; first < stride; first += kLanes<Word>) {
    std::array<Vector, kMaxSize> few;
    Vector once = {}, twice = {}, others = {};
    for (int symbol = 0; symbol < side; ++symbol) {
      const Vector places = load_vector(lines + symbol * stride + first);
      Vector excess = places;
      for (int count = 0; count < kSize; ++count) excess &= excess - 1;
      few[symbol] = where_zero(excess, places);
      others |= places ^ few[symbol];
      twice |= once & few[symbol];
      once |= few[symbol];
    }
    const Vector unshared = ~twice;
    Vector dropped = once = twice = Vector{};
    for (int symbol = side - 1; symbol >= 0; --symbol) {
      const Vector kept = where_zero(few[symbol] & unshared, few[symbol]);
      dropped = shift_in_zero_test(dropped, kept);
      others |= few[symbol] ^ kept;
      twice |= once & kept;
      once |= kept;
    }
    for (int lane = 0; lane < kLanes<Word>; ++lane) {
      const Mask kept = ~Mask{dropped[lane]} & (bit(side) - 1);
      const bool shared = twice[lane] & others[lane];
      suspects[first + lane] = size_of(kept) + shared > kSize ? kept : 0;
    }
  }
}

// Calls found(unit, symbols, places) for each hidden set that passes the sieve.
template <class Found>
void for_each_hidden_set(Search& search, int size, int fewest_open, Found found) {
  const Position& position = search.position;
  const int side = search.layout.size(), unit_count = search.layout.unit_count();
  UnitMasks suspects;
  position.with_lines([&](const auto* lines, int stride) {
    if (size == 2) sieve_hidden_sets<2>(lines, stride, side, suspects);
    if (size == 3) sieve_hidden_sets<3>(lines, stride, side, suspects);
    if (size == 4) sieve_hidden_sets<4>(lines, stride, side, suspects);
  });
  for (int unit = 0; search.every && unit < unit_count; ++unit) {
    suspects[unit] = position.missing_symbols(unit);
  }
  std::array<UnitId, kMaxUnits + 1> units;
  int count = 0;
  for (int unit = 0; unit < unit_count; ++unit) {
    units[count] = unit;
    count += int{suspects[unit] != 0} & is_worth_searching(search, unit, fewest_open);
  }
  int steps = 0;
  for (int unit : std::span(units.data(), count)) {
    SetFinder finder(size);
    for (int symbol : Each(suspects[unit])) finder.offer(symbol, position.places(unit, symbol));
    steps += 20 + finder.for_each([&](Mask symbols, Mask places) { found(unit, symbols, places); });
  }
  search.work.spend(unit_count * side / 3 + 2 * steps);
}

// Returns the steps taken.
int add_fish(Search& search, int symbol, std::span<const UnitId> base_lines,
             std::span<const UnitId> cover_lines) {
  const Position& position = search.position;
  const int side = search.layout.size();
  SetFinder finder(search.rung.size);
  for (int line = 0; line < side; ++line) {
    finder.offer(line, position.places(base_lines[line], symbol));
  }
  return side + finder.for_each([&](Mask bases, Mask covers) {
    Mask reached = 0;
    for (int line : Each(covers)) reached |= position.places(cover_lines[line], symbol);
    if (reached == bases) return;
    Move& move = search.add_move();
    move.symbols = bit(symbol);
    for (int line : Each(bases)) {
      const int unit = base_lines[line];
      move.units.push_back(unit);
      search.list_cells(move.cells, unit, position.places(unit, symbol));
    }
    for (int line : Each(covers)) {
      move.units.push_back(cover_lines[line]);
      search.strike_places(move, cover_lines[line], ~bases, symbol);
    }
  });
}

}  // namespace

// Hidden set: n symbols with only n places in a unit leave those cells to no other symbol.
void find_hidden_sets(Search& search) {
  const int size = search.rung.size;
  for_each_hidden_set(search, size, 2 * size + 1, [&](int unit, Mask symbols, Mask places) {
    Mask held = 0;
    for (int place : Each(places)) held |= search.position.candidates(unit, place);
    if (held == symbols) return;
    Move& move = add_set(search, unit, places, symbols);
    for (Cell cell : move.cells) move.strike(cell, search.position.candidates(cell) & ~symbols);
  });
  drop_repeats(search);
}

// Direct hidden set: the set leaves another symbol one place in the same unit.
void find_direct_hidden_sets(Search& search) {
  const int size = search.rung.size;
  for_each_hidden_set(search, size, size + 1, [&](int unit, Mask symbols, Mask places) {
    for (int symbol : Each(search.position.missing_symbols(unit))) {
      const Mask before = search.position.places(unit, symbol), left = before & ~places;
      if (int{size_of(left) != 1} | (left == before)) continue;
      add_set(search, unit, places, symbols)
          .place(search.layout.cell(unit, first_of(left)), symbol);
    }
  });
  drop_repeats(search);
}

// Naked set: n cells of a unit with only n candidates between them take those from its other cells.
void find_naked_sets(Search& search) {
  const Position& position = search.position;
  const int size = search.rung.size;
  int steps = 0;
  for (int unit = 0; unit < search.layout.unit_count(); ++unit) {
    if (!is_worth_searching(search, unit, 2 * size)) continue;
    SetFinder finder(size);
    for (int place : Each(position.open_places(unit))) {
      finder.offer(place, position.candidates(unit, place));
    }
    steps += 15 + finder.for_each([&](Mask places, Mask symbols) {
      Mask taken = 0;
      for (int symbol : Each(symbols)) taken |= position.places(unit, symbol);
      if (taken == places) return;
      Move& move = add_set(search, unit, places, symbols);
      for (int symbol : Each(symbols)) search.strike_places(move, unit, ~places, symbol);
    });
  }
  search.work.spend(2 * steps);
}

// Fish: a symbol whose places in n rows of a square lie in only n columns leaves the rest of those
// columns; and the same with rows and columns exchanged.
void find_fish(Search& search) {
  int steps = 0;
  for (int symbol = 0; symbol < search.layout.size(); ++symbol) {
    if (!search.position.symbol_changed_after(symbol, search.last_survey)) continue;
    for (const auto& [rows, columns] : search.layout.rules().squares()) {
      steps += add_fish(search, symbol, rows, columns);
      steps += add_fish(search, symbol, columns, rows);
    }
  }
  search.work.spend(2 * steps);
}

}  // namespace sudoku::rating
