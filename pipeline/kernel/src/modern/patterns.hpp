// What the modern finders share: strong links, and the chains that are made of them.
#pragma once

#include "modern/finders.hpp"
#include "rate/instances.hpp"

namespace sudoku::rating {

// The budget is there to end chains. A search for a pattern ends by itself, and must leave them as
// much as they have on Explainer's ladder.
inline void spend_beside_budget(Search& search, uint64_t steps) {
  search.work.limit = std::max(search.work.limit, search.work.limit + steps);
  search.work.spend(steps);
}

// If `from` fails, `to` holds: they are the two candidates of a cell, or a symbol's two places in
// a unit.
struct StrongLink {
  Candidate from, to;
  int cause;  // The unit, or Link::kByCell.

  StrongLink reversed() const { return {to, from, cause}; }
};

// The symbol's link in the unit, if it has just two places there.
inline std::optional<StrongLink> link_in(const Search& search, int unit, int symbol) {
  const Mask places = search.position.places(unit, symbol);
  if (size_of(places) != 2) return std::nullopt;
  const auto first = [&](Mask among) {
    return Candidate{search.layout.cell(unit, first_of(among)), uint8_t(symbol)};
  };
  return StrongLink{first(places), first(places & (places - 1)), unit};
}

// Each of these lists a link once in each direction, even if two units give it.
std::vector<StrongLink> links_in_units(Search& search, int symbol);
std::vector<StrongLink> links_in_cells(Search& search);

// A unit that holds both cells, which must see each other.
int unit_between(const Layout& layout, int cell, int other);

// Adds the chain that supposes the first link's start to fail. The end of each link must see the
// start of the next.
std::vector<Link>& add_chain(const Layout& layout, Move& move, std::span<const StrongLink> links);

// Strikes the symbol from every cell that sees both of these.
inline void strike_seen_by_both(const Search& search, Move& move, Cell a, Cell b, int symbol) {
  search.strike_seen_by_all(move, std::array{a, b}, symbol);
}

// That the symbol is in one of these cells, or in none.
inline Link group_link(std::vector<Cell> cells, int symbol, bool holds, int cause) {
  return {{cells.front(), uint8_t(symbol)}, holds, cause, {}, std::move(cells)};
}

}  // namespace sudoku::rating
