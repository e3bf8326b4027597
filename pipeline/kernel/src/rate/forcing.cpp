// Cell or region forcing chains: each candidate of a cell, or each place of a symbol in a unit,
// leads by a chain to the same conclusion.
#include "rate/reach.hpp"

namespace sudoku::rating {
namespace {

class ForcingFinder {
 public:
  explicit ForcingFinder(Search& search)
      : search_(search), graph_(search), reach_(graph_, Links::kAll, search.work) {}

  void find() {
    while (reach_.deepen()) {
    }
    if (search_.every) {
      find_among([&](Group group) { return graph_.is_cell(group); });
      find_among([&](Group group) { return !graph_.is_cell(group); });
    } else {
      find_among([](Group) { return true; });
    }
  }

 private:
  template <class IsWanted>
  void find_among(IsWanted is_wanted) {
    best_.reset();
    for (int node = 0; node < graph_.node_count(); ++node) {
      // The scale passes over a unit whose first place for the symbol has only two candidates.
      if (graph_.members(graph_.cell_group(node)).size() < 3) continue;
      for (Group group : graph_.groups(node)) {
        const std::span<const Node> cases = graph_.members(group);
        if (cases.front() == node && cases.size() > 2 && is_wanted(group)) try_group(group);
      }
    }
    if (best_) add_move();
  }

  struct Rank {
    int length;  // Of all the chains together.
    bool in_unit;
    int group_number;
    bool strikes;
    int first_length;
    auto operator<=>(const Rank&) const = default;
  };

  void try_group(Group group) {
    ++groups_tried_;
    reach_.refuted_by_all(graph_.members(group), refuted_);
    search_.work.spend(30 + 100 * refuted_.size());
    for (Node node : refuted_) {
      offer(group, fails(node));
      // A node holds in every case only if the rest of its cell fails in every case.
      for (Node other : graph_.members(graph_.cell_group(node))) {
        if (other != node) offer(group, holds(other));
      }
    }
  }

  int length(int source, Literal result) const {
    const Node node = node_of(result);
    if (!is_holding(result)) return reach_.length(source, node);
    if (node == source) return 1;
    int shortest = 0;
    for (Graph::Partner partner : graph_.partners(node)) {
      const int before = reach_.length(source, partner.node);
      if (before && (!shortest || before + 1 < shortest)) shortest = before + 1;
    }
    return shortest;
  }

  void offer(Group group, Literal result) {
    Rank rank = {0, !graph_.is_cell(group), groups_tried_, !is_holding(result), 0};
    for (Node source : graph_.members(group)) {
      const int own = length(source, result);
      if (own == 0) return;
      if (rank.length == 0) rank.first_length = own;
      rank.length += own;
    }
    if (best_ && *best_ <= rank) return;
    best_ = rank;
    group_ = group;
    result_ = result;
  }

  void add_move() {
    Move& move = search_.moves.add(
        search_.ladder.technique(best_->in_unit ? "region-forcing-chains" : "cell-forcing-chains"));
    move.rating += length_rating(best_->length);
    move.form = best_->in_unit ? kEachPlace : kEachCandidate;
    if (best_->in_unit) move.units.push_back(graph_.cause(group_));
    graph_.conclude(move, result_);
    if (!search_.explaining) return;
    for (Node source : graph_.members(group_)) {
      move.chains.push_back(graph_.chain(holds(source), result_, Links::kAll));
    }
  }

  Search& search_;
  Graph graph_;
  Reach reach_;
  std::vector<Node> refuted_;
  int groups_tried_ = 0;
  std::optional<Rank> best_;
  Group group_ = 0;
  Literal result_ = 0;
};

}  // namespace

void find_forcing_chains(Search& search) { ForcingFinder(search).find(); }

}  // namespace sudoku::rating
