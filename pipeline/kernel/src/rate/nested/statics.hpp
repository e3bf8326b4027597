// The single chains and cycles of a state.
#pragma once

#include "rate/nested/finding.hpp"

namespace sudoku::rating::nested {

class Statics {
 public:
  explicit Statics(const Web& web) : web_(web) {}

  // Works out which nodes refute which. The state must last until the next is surveyed.
  void survey(const State& state, Work& work);
  // Whether static chains from all members of a group refute one node.
  bool agree(Group group);
  Findings find(const Setting& setting);

 private:
  struct Partner {
    Node node;
    Group group;
  };
  // A statement of a chain, and the group that forces it if it holds.
  struct Step {
    Literal literal;
    Group group;
    uint16_t previous, length;
  };
  struct Chain {
    std::vector<Step> steps;
    Links links;
    bool is_cycle;
  };
  struct Rank {
    double rating;
    uint64_t rest;
    auto operator<=>(const Rank&) const = default;
  };
  enum Shape { kCycle, kFromHolding, kFromFailing };

  static Rank rank(int length, Links links, int source, Shape shape);
  std::span<const Partner> partners(int node) const {
    return {partners_.data() + first_partner_[node], partners_.data() + first_partner_[node + 1]};
  }
  void close(int node);
  template <class CouldWin, class Visit>
  void search(Literal source, Links links, CouldWin could_win, Visit visit);
  Chain chain_to(Step last, Links links, bool is_cycle) const;
  void find_chain(Literal source, Links links);
  void find_cycles(Node source);
  void try_cycle(Step last, Links links);
  void describe(const Setting& setting, const Chain& chain, Finding& finding) const;

  const Web& web_;
  const State* state_;
  Work* work_;
  std::vector<Partner> partners_;  // The nodes that hold when one fails.
  std::vector<int> first_partner_;
  BitRows refuted_;  // For each node, those that fail if it holds.
  BitRows sets_;
  std::vector<uint8_t> is_closed_, is_done_, dead_ends_;
  std::vector<Step> queue_;
  std::vector<Node> targets_;
  Contest<Rank, Chain> contest_;
};

}  // namespace sudoku::rating::nested
