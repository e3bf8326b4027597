// Chains of strong links in which the end of each sees the start of the next. If the first
// candidate fails the last one holds, so their symbol leaves every cell that sees both.
#include "modern/patterns.hpp"

namespace sudoku::rating {
namespace {

using Path = std::span<const StrongLink>;

// Calls found(path) with a shortest path of at least `fewest` links between any two ends that have
// the same symbol, for as long as one of that length is wanted. No path passes a cell twice.
template <class Found>
void for_each_path(Search& search, const Instances& instances, const std::vector<StrongLink>& links,
                   int fewest, Found found) {
  const int count = links.size();
  if (count < 2 * fewest) return;
  std::vector<int> next_links, first_next = {0};
  for (const StrongLink& link : links) {
    for (int next = 0; next < count; ++next) {
      const Candidate start = links[next].from;
      if (start.symbol == link.to.symbol && search.layout.sees(link.to.cell, start.cell)) {
        next_links.push_back(next);
      }
    }
    first_next.push_back(next_links.size());
  }
  spend_beside_budget(search, count * count);

  std::vector<int> before(count), lengths(count), queue;
  std::vector<StrongLink> path;
  const auto passes = [&](int last, const StrongLink& link) {
    for (; last >= 0; last = before[last]) {
      for (Cell cell : {links[last].from.cell, links[last].to.cell}) {
        if (cell == link.from.cell || cell == link.to.cell) return true;
      }
    }
    return false;
  };
  for (int start = 0; start < count; ++start) {
    queue = {start};
    before[start] = -1;
    lengths[start] = 1;
    for (size_t index = 0; index < queue.size(); ++index) {
      const int last = queue[index], length = lengths[last];
      if (length >= fewest && links[last].to.symbol == links[start].from.symbol) {
        path.resize(length);
        for (int at = last; at >= 0; at = before[at]) path[lengths[at] - 1] = links[at];
        found(Path(path));
      }
      if (!instances.wants(length + 1)) continue;
      for (int edge = first_next[last]; edge < first_next[last + 1]; ++edge) {
        const int next = next_links[edge];
        if (lengths[next] || passes(last, links[next])) continue;
        before[next] = last;
        lengths[next] = length + 1;
        queue.push_back(next);
      }
    }
    for (int link : queue) lengths[link] = 0;
    spend_beside_budget(search, 30 * queue.size());
  }
}

void offer_path(Search& search, Instances& instances, Move& move, Path path) {
  for (const StrongLink& link : path) {
    move.cells.push_back(link.from.cell);
    if (link.to.cell != link.from.cell) move.cells.push_back(link.to.cell);
  }
  add_chain(search.layout, move, path);
  instances.offer(path.size());
}

void offer_chains(Search& search, Instances& instances, const std::vector<StrongLink>& links,
                  int fewest) {
  for_each_path(search, instances, links, fewest, [&](Path path) {
    const Candidate first = path.front().from;
    Move& move = instances.begin();
    strike_seen_by_both(search, move, first.cell, path.back().to.cell, first.symbol);
    if (move.is_idle()) return;
    move.symbols = bit(first.symbol);
    offer_path(search, instances, move, path);
  });
}

}  // namespace

// X-chain: the strong links are those of one symbol in units.
void find_x_chain(Search& search) {
  Instances instances(search, Instances::kByResult);
  for (int symbol = 0; symbol < search.layout.size(); ++symbol) {
    offer_chains(search, instances, links_in_units(search, symbol), 2);
  }
  instances.finish();
}

// XY-chain: they are cells with two candidates.
void find_xy_chain(Search& search) {
  Instances instances(search, Instances::kByResult);
  offer_chains(search, instances, links_in_cells(search), 3);
  instances.finish();
}

// Remote pair: the cells all have the same two, which alternate. So both symbols leave every cell
// that sees two cells an odd number of steps apart.
void find_remote_pair(Search& search) {
  constexpr int kFewest = 4;
  Instances instances(search, Instances::kByResult);
  std::vector<StrongLink> links = links_in_cells(search), alike;
  const auto pair_of = [](const StrongLink& link) {
    return bit(link.from.symbol) | bit(link.to.symbol);
  };
  std::ranges::stable_sort(links, {}, pair_of);
  for (auto first = links.begin(); first != links.end(); first += alike.size()) {
    const Mask pair = pair_of(*first);
    alike.assign(first, std::ranges::upper_bound(links, pair, {}, pair_of));
    for_each_path(search, instances, alike, kFewest, [&](Path path) {
      Move& move = instances.begin();
      const auto strike_between = [&](const StrongLink& a, const StrongLink& b) {
        for (int symbol : Each(pair)) {
          strike_seen_by_both(search, move, a.from.cell, b.from.cell, symbol);
        }
      };
      strike_between(path.front(), path.back());
      if (move.is_idle()) return;
      for (size_t a = 0; a < path.size(); ++a) {
        for (size_t b = a + kFewest - 1; b < path.size(); b += 2) strike_between(path[a], path[b]);
      }
      move.symbols = pair;
      offer_path(search, instances, move, path);
    });
  }
  instances.finish();
}

// W-wing: two cells xz, and a strong link on x with an end in sight of each.
void find_w_wing(Search& search) {
  const Layout& layout = search.layout;
  Instances instances(search, Instances::kByPattern);
  const std::vector<StrongLink> wings = links_in_cells(search);
  spend_beside_budget(search, wings.size() * wings.size());
  for (const StrongLink& first : wings) {
    for (const StrongLink& last : wings) {
      const Cell a = first.from.cell, b = last.from.cell;
      const int x = first.to.symbol, z = first.from.symbol;
      if (last.from.symbol != x || last.to.symbol != z || b <= a || layout.sees(a, b)) continue;
      Move& move = instances.begin();
      strike_seen_by_both(search, move, a, b, z);
      if (move.is_idle()) continue;
      move.cells = {a, b};
      move.symbols = bit(x) | bit(z);
      move.helper_symbols = bit(z);
      for (const StrongLink& link : links_in_units(search, x)) {
        if (!layout.sees(a, link.from.cell) || !layout.sees(link.to.cell, b)) continue;
        move.helper_cells = {link.from.cell, link.to.cell};
        move.units = {UnitId(link.cause)};
        move.chains.clear();
        add_chain(layout, move, std::array{first, link, last});
        instances.offer(3);
      }
    }
  }
  instances.finish();
}

}  // namespace sudoku::rating
