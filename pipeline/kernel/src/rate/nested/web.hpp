// The candidates of one position, numbered once for all that is supposed within it and after it.
#pragma once

#include "rate/graph.hpp"
#include "rate/nested/bit_rows.hpp"

namespace sudoku::rating::nested {

using Places = uint16_t;  // Members of a group: the symbols of a cell, or places in a unit.

// Some members of a group.
struct Share {
  Group group;
  Places places;
};

constexpr bool is_one(unsigned places) { return places && !(places & (places - 1)); }
constexpr bool is_two(unsigned places) { return is_one(places & (places - 1)); }

// What is known of the nodes. A search takes the open ones as its position.
struct State {
  enum Truth : uint8_t { kOpen = 0, kFails = 1, kHolds = 2, kSettled = 4 };

  std::vector<uint8_t> truths;  // Padded to whole vectors.
  std::vector<Places> rests;    // For each group, its members that have not failed.

  bool is_open(int node) const { return truths[node] == kOpen; }
};

class Web {
 public:
  static constexpr int kMostCells = 81, kMostSymbols = 9;

  explicit Web(const Position& position);

  // Moves on to a later position of the same solve, and gives it as a state.
  State enter(const Position& position);

  const Layout& layout() const { return layout_; }
  int node_count() const { return static_cast<int>(candidates_.size()); }
  Candidate candidate(int node) const { return candidates_[node]; }

  // A cell's group has the cell's number, and those of units follow.
  Group group(int unit, int symbol) const { return cells_ + unit * kMostSymbols + symbol; }
  bool is_cell(int group) const { return group < cells_; }
  int unit(int group) const { return (group - cells_) / kMostSymbols; }
  int cause(int group) const { return is_cell(group) ? Link::kByCell : unit(group); }
  Node member(int group, int place) const { return members_[group * kMostSymbols + place]; }

  // The node's own place in its cell, and then in its units.
  std::span<const Share> shares(int node) const {
    return {shares_.data() + first_share_[node], shares_.data() + first_share_[node + 1]};
  }
  // The nodes that fail if this one holds, in the order of its groups.
  std::span<const Node> peers(int node) const {
    return {peers_.data() + first_peer_[node], peers_.data() + first_peer_[node + 1]};
  }
  const BitRows& peer_sets() const { return peer_sets_; }
  // The first group of two peers.
  Group between(int node, int peer) const;

  int open_cells(int unit) const { return open_cells_[unit]; }
  int lines_without(int symbol) const { return lines_without_[symbol]; }

  Link link(int literal, int cause) const {
    return {candidate(node_of(literal)), is_holding(literal), cause};
  }
  // Calls visit(node) for what a result strikes: its node, or the rest of its cell.
  template <class Visit>
  void for_each_strike(const State& state, int result, Visit visit) const {
    if (!is_holding(result)) return visit(node_of(result));
    const Share own = shares(node_of(result)).front();
    for (int place : Each(state.rests[own.group] & ~own.places)) visit(member(own.group, place));
  }
  void conclude(Move& move, int result) const;

 private:
  const Layout& layout_;
  int cells_;
  std::vector<Candidate> candidates_;
  std::vector<Node> members_, peers_;
  std::vector<Share> shares_;
  std::vector<int> first_share_, first_peer_, open_cells_;
  std::array<int, kMostSymbols> lines_without_;
  BitRows peer_sets_;
};

}  // namespace sudoku::rating::nested
