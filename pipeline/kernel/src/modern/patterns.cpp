#include "modern/patterns.hpp"

namespace sudoku::rating {

std::vector<StrongLink> links_in_units(Search& search, int symbol) {
  std::vector<StrongLink> links;
  for (int unit = 0; unit < search.layout.unit_count(); ++unit) {
    const auto link = link_in(search, unit, symbol);
    if (!link) continue;
    const auto is_same = [&](const StrongLink& other) {
      return other.from == link->from && other.to == link->to;
    };
    if (std::ranges::none_of(links, is_same)) links.insert(links.end(), {*link, link->reversed()});
  }
  spend_beside_budget(search, 2 * search.layout.unit_count() + links.size() * links.size() / 2);
  return links;
}

std::vector<StrongLink> links_in_cells(Search& search) {
  std::vector<StrongLink> links;
  for (Cell cell = 0; cell < search.layout.cell_count(); ++cell) {
    const Mask pair = search.position.candidates(cell);
    if (size_of(pair) != 2) continue;
    const uint8_t low = first_of(pair), high = first_of(pair & (pair - 1));
    const StrongLink link{{cell, low}, {cell, high}, Link::kByCell};
    links.insert(links.end(), {link, link.reversed()});
  }
  spend_beside_budget(search, 3 * search.layout.cell_count());
  return links;
}

int unit_between(const Layout& layout, int cell, int other) {
  const auto holds_other = [&](Seat seat) { return layout.place_in(seat.unit, other) != 0; };
  return std::ranges::find_if(layout.seats(cell), holds_other)->unit;
}

std::vector<Link>& add_chain(const Layout& layout, Move& move, std::span<const StrongLink> links) {
  std::vector<Link>& chain = move.chains.emplace_back();
  for (const StrongLink& link : links) {
    const int cause = chain.empty()
                          ? Link::kAssumed
                          : unit_between(layout, chain.back().candidate.cell, link.from.cell);
    chain.push_back({link.from, false, cause});
    chain.push_back({link.to, true, link.cause});
  }
  return chain;
}

}  // namespace sudoku::rating
