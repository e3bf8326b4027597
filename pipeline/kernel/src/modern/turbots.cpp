// Skyscrapers, kites and empty rectangles: the named shapes of two strong links on one symbol.
#include "modern/patterns.hpp"

namespace sudoku::rating {
namespace {

constexpr int kDual = 1;  // A form: two patterns that share their box.

using Lines = std::span<const UnitId>;

// Calls visit(symbol, lines, crossing lines) for the rows and then the columns of each square.
template <class Visit>
void for_each_direction(Search& search, Visit visit) {
  const int side = search.layout.size();
  for (const auto& [rows, columns] : search.layout.rules().squares()) {
    for (int symbol = 0; symbol < side; ++symbol) {
      visit(symbol, rows, columns);
      visit(symbol, columns, rows);
    }
    spend_beside_budget(search, 20 * side * side);
  }
}

// Each link runs from its tip to its base. The bases lie in `joint`, so one of the tips holds.
void offer_tips(Search& search, Instances& instances, StrongLink first, StrongLink second,
                int joint) {
  Move& move = instances.begin();
  strike_seen_by_both(search, move, first.from.cell, second.from.cell, first.from.symbol);
  if (move.is_idle()) return;
  move.cells = {first.from.cell, first.to.cell, second.to.cell, second.from.cell};
  move.units = {UnitId(first.cause), UnitId(joint), UnitId(second.cause)};
  move.symbols = bit(first.from.symbol);
  add_chain(search.layout, move, std::array{first, second.reversed()})[2].cause = joint;
  instances.offer(move.cells.size());
}

// Players count two patterns as one where `are_dual` says so.
template <class AreDual>
void offer_duals(Search& search, Instances& instances, AreDual are_dual) {
  if (!search.every) return;
  const std::vector<Move> moves = instances.kept();
  for (auto second = moves.begin(); second != moves.end(); ++second) {
    for (auto first = moves.begin(); first != second; ++first) {
      if (first->strikes == second->strikes || !are_dual(*first, *second)) continue;
      Move& move = instances.begin() = *first;
      move.form = kDual;
      move.symbols |= second->symbols;
      move.chains.push_back(second->chains.front());
      move.units.insert(move.units.end(), second->units.begin(), second->units.end());
      for (Candidate struck : second->strikes) move.strike(struck.cell, bit(struck.symbol));
      for (Cell cell : second->cells) {
        if (!std::ranges::count(move.cells, cell)) move.cells.push_back(cell);
      }
      instances.offer(move.cells.size() + move.helper_cells.size());
    }
  }
}

bool is_among(Lines lines, int unit) { return std::ranges::find(lines, unit) != lines.end(); }

// The link runs from its far end to its near end, which lies on `line`.
void offer_empty_rectangles(Search& search, Instances& instances, StrongLink link, int line,
                            int far_line, int box, Lines crossing_lines) {
  const Layout& layout = search.layout;
  const int symbol = link.from.symbol;
  const Mask places = search.position.places(box, symbol);
  const Mask off_line = places & ~layout.shared(box, line);
  if (!off_line || layout.place_in(box, link.to.cell)) return;
  for (int place : Each(search.position.places(far_line, symbol) & ~layout.shared(far_line, box))) {
    const Mask arm = places & layout.shared(box, crossing_lines[place]);
    if (off_line & ~arm || arm == places || crossing_lines[place] == link.cause) continue;
    Move& move = instances.begin();
    move.strike(layout.cell(far_line, place), bit(symbol));
    move.cells = {link.from.cell, link.to.cell};
    search.list_cells(move.helper_cells, box, places);
    move.units = {UnitId(link.cause), UnitId(line), UnitId(box), crossing_lines[place]};
    move.symbols = bit(symbol);
    std::vector<Cell> losers, holders;
    search.list_cells(losers, box, places & ~off_line);
    search.list_cells(holders, box, off_line);
    std::vector<Link>& chain = add_chain(layout, move, {&link, 1});
    chain.push_back(group_link(losers, symbol, false, line));
    chain.push_back(group_link(holders, symbol, true, box));
    instances.offer(2 + size_of(places));
  }
}

}  // namespace

// Skyscraper: two parallel lines have two places each for a symbol, and one end of each lies on the
// same crossing line. So the symbol leaves every cell that sees both other ends.
void find_skyscraper(Search& search) {
  Instances instances(search, Instances::kByPattern);
  for_each_direction(search, [&](int symbol, Lines lines, Lines crossing_lines) {
    for (size_t second = 1; second < lines.size(); ++second) {
      const Mask ours = search.position.places(lines[second], symbol);
      if (size_of(ours) != 2) continue;
      for (size_t first = 0; first < second; ++first) {
        const Mask theirs = search.position.places(lines[first], symbol), base = ours & theirs;
        if (size_of(theirs) != 2 || size_of(base) != 1) continue;
        const auto to_base = [&](int line) {
          const StrongLink link = *link_in(search, line, symbol);
          return link.to.cell == search.layout.cell(line, first_of(base)) ? link : link.reversed();
        };
        offer_tips(search, instances, to_base(lines[first]), to_base(lines[second]),
                   crossing_lines[first_of(base)]);
      }
    }
  });
  instances.finish();
}

// Two-string kite: the same with a row and a column, one end of each in the same box, or in any
// other unit that is neither a row nor a column.
void find_kite(Search& search) {
  const Layout& layout = search.layout;
  Instances instances(search, Instances::kByPattern);
  std::vector<StrongLink> across, down;
  const auto gather = [&](std::vector<StrongLink>& links, Lines lines, int symbol) {
    links.clear();
    for (int line : lines) {
      const auto link = link_in(search, line, symbol);
      if (link) links.insert(links.end(), {*link, link->reversed()});
    }
  };
  for (const auto& [rows, columns] : layout.rules().squares()) {
    for (int symbol = 0; symbol < layout.size(); ++symbol) {
      gather(across, rows, symbol);
      gather(down, columns, symbol);
      spend_beside_budget(search, 10 * layout.size() + 3 * across.size() * down.size());
      for (const StrongLink& row : across) {
        for (const StrongLink& column : down) {
          if (!layout.sees(row.to.cell, column.to.cell)) continue;
          if (row.from == column.to || column.from == row.to || row.from == column.from) continue;
          const int joint = unit_between(layout, row.to.cell, column.to.cell);
          if (is_among(rows, joint) || is_among(columns, joint)) continue;
          offer_tips(search, instances, row, column, joint);
        }
      }
    }
  }
  offer_duals(search, instances, [](const Move& a, const Move& b) {
    return std::minmax(a.cells[1], a.cells[2]) == std::minmax(b.cells[1], b.cells[2]);
  });
  instances.finish();
}

// Empty rectangle: a symbol's places in a box all lie on one row and one column. A strong link with
// one end on either of those takes the symbol from the cell on the other that its far end sees.
void find_empty_rectangle(Search& search) {
  const Layout& layout = search.layout;
  Instances instances(search, Instances::kByPattern);
  for_each_direction(search, [&](int symbol, Lines lines, Lines crossing_lines) {
    for (int link_line : crossing_lines) {
      const auto link = link_in(search, link_line, symbol);
      if (!link) continue;
      const Mask ends = search.position.places(link_line, symbol);
      for (int near : Each(ends)) {
        const int line = lines[near], far_line = lines[first_of(ends & ~bit(near))];
        const Mask on_line = search.position.places(line, symbol);
        for (int place : Each(on_line)) {
          for (Seat seat : layout.seats(layout.cell(line, place))) {
            if (!layout.rules().units()[seat.unit].is_box) break;
            if (first_of(on_line & layout.shared(line, seat.unit)) != place) continue;
            offer_empty_rectangles(search, instances,
                                   near == first_of(ends) ? link->reversed() : *link, line,
                                   far_line, seat.unit, crossing_lines);
          }
        }
      }
    }
  });
  offer_duals(search, instances, [](const Move& a, const Move& b) {
    return a.symbols == b.symbols && a.helper_cells == b.helper_cells;
  });
  instances.finish();
}

}  // namespace sudoku::rating
