#include "rate/graph.hpp"

namespace sudoku::rating {
namespace {

constexpr int kMostNodes = 4096;
constexpr int kMostGroups = kMaxCells + kMaxUnits * kMaxSize;

}  // namespace

Graph::Graph(Search& search) : position_(search.position) {
  const Layout& layout = search.layout;
  const int size = layout.size();
  int nodes = 0, seats = 0;
  first_node_.resize(layout.cell_count());
  for (int cell = 0; cell < layout.cell_count(); ++cell) {
    first_node_[cell] = nodes;
    nodes += size_of(position_.candidates(cell));
    seats += size_of(position_.candidates(cell)) * (1 + layout.seats(cell).size());
  }
  if (nodes > kMostNodes) throw OutOfBudget();
  search.work.spend(10 * seats);

  // Groups are numbered by rising size, so that loops over them are easy to predict.
  std::array<int, kMaxSize + 2> next_group = {};
  const auto for_each_group = [&](auto visit) {
    for (int cell = 0; cell < layout.cell_count(); ++cell) {
      if (const Mask open = position_.candidates(cell)) visit(cell, Link::kByCell, size_of(open));
    }
    for (int unit = 0; unit < layout.unit_count(); ++unit) {
      for (int symbol : Each(position_.missing_symbols(unit))) {
        visit(kMaxCells + unit * size + symbol, unit, size_of(position_.places(unit, symbol)));
      }
    }
  };
  for_each_group([&](int, int, int count) { ++next_group[count + 1]; });
  for (int count = 0; count <= size; ++count) next_group[count + 1] += next_group[count];
  const int group_count = next_group[size + 1];
  std::array<Group, kMostGroups> group_at;
  units_.resize(group_count);
  first_member_.resize(group_count + 1);
  for_each_group([&](int key, int unit, int count) {
    const Group group = group_at[key] = next_group[count]++;
    units_[group] = unit;
    first_member_[group + 1] = count;
  });
  for (int group = 0; group < group_count; ++group)
    first_member_[group + 1] += first_member_[group];

  candidates_.resize(nodes);
  members_.resize(seats);
  groups_.resize(seats);
  first_group_.resize(nodes + 1);
  std::vector<int> next_member = first_member_;
  int node = 0, seat_index = 0;
  for (int cell = 0; cell < layout.cell_count(); ++cell) {
    for (int symbol : Each(position_.candidates(cell))) {
      const auto join = [&](Group group) {
        groups_[seat_index++] = group;
        members_[next_member[group]++] = node;
      };
      join(group_at[cell]);
      for (Seat seat : layout.seats(cell)) join(group_at[kMaxCells + seat.unit * size + symbol]);
      candidates_[node] = {Cell(cell), uint8_t(symbol)};
      first_group_[++node] = seat_index;
    }
  }

  partners_.resize(seats + 1);
  first_partner_.resize(nodes + 1);
  int partner_count = 0;
  for (node = 0; node < nodes; ++node) {
    for (Group group : groups(node)) {
      const std::span<const Node> both = members(group);
      partners_[partner_count] = {Node(both.front() + both.back() - node), group};
      partner_count += both.size() == 2;
    }
    first_partner_[node + 1] = partner_count;
  }
}

std::vector<Link> Graph::chain(Literal from, Literal to, Links links) const {
  struct Arrival {
    int from = -1, cause = Link::kAssumed;
  };
  std::vector<Arrival> arrivals(2 * node_count());
  std::vector<Literal> queue = {from};
  arrivals[from].from = from;
  for (size_t next = 0; next < queue.size() && arrivals[to].from < 0; ++next) {
    const Literal current = queue[next];
    for_each_consequence(current, links, [&](Literal literal, Group group) {
      if (arrivals[literal].from >= 0) return;
      arrivals[literal] = {current, cause(group)};
      queue.push_back(literal);
    });
  }
  std::vector<Link> chain = {link(to, arrivals[to].cause)};
  for (int literal = to; literal != from && arrivals[literal].from >= 0;) {
    literal = arrivals[literal].from;
    chain.push_back(link(literal, arrivals[literal].cause));
  }
  std::ranges::reverse(chain);
  return chain;
}

void Graph::conclude(Move& move, Literal literal) const {
  const Candidate result = candidate(node_of(literal));
  if (is_holding(literal)) {
    move.placement = result;
  } else {
    move.strikes.push_back(result);
  }
}

}  // namespace sudoku::rating
