// What a pattern or an inner chain adds to a trace that has run out of singles.
#pragma once

#include "rate/nested/web.hpp"

namespace sudoku::rating::nested {

// What every search within one step shares.
struct Setting {
  const Web& web;
  const Ladder& ladder;
  Work& work;
  bool explaining;  // Otherwise findings leave out their moves.
};

// An inner chain counts once in an argument, however many of its cases use it.
struct Weight {
  uint64_t identity = 0;  // A hash of its statements.
  int size = 0;           // Their number; 0 for a pattern.

  void mix(int number) { identity = (std::rotl(identity, 23) + number + 1) * 0x9E3779B97F4A7C15; }
};

struct Finding {
  std::vector<Node> strikes;
  std::vector<Share> grounds;  // It rests on the failing of those among them that have failed.
  Weight weight;
  std::shared_ptr<const Move> move;

  void rest_on(Group group) { grounds.push_back({group, Places(~0)}); }
};

// In the order in which the scale applies them.
using Findings = std::vector<Finding>;

// Keeps for each node the easiest chain that strikes it; of equals, the first that was entered.
template <class Rank, class Chain>
class Contest {
 public:
  void start(int nodes) {
    entries_.clear();
    winners_.assign(nodes, -1);
  }
  bool could_win(int node, const Rank& rank) const {
    return winners_[node] < 0 || rank < entries_[winners_[node]].first;
  }
  void enter(const Rank& rank, Chain chain) { entries_.emplace_back(rank, std::move(chain)); }
  // The last entry strikes this node.
  void claim(int node) {
    if (could_win(node, entries_.back().first)) winners_[node] = entries_.size() - 1;
  }

  // The winners, easiest first. describe(rank, chain, finding) fills in all but the strikes.
  template <class Describe>
  Findings findings(Describe describe) const {
    std::vector<std::tuple<Rank, int, Node>> won;
    for (size_t node = 0; node < winners_.size(); ++node) {
      const int entry = winners_[node];
      if (entry >= 0) won.emplace_back(entries_[entry].first, entry, node);
    }
    std::ranges::sort(won);
    Findings findings;
    int last = -1;
    for (const auto& [rank, entry, node] : won) {
      if (entry != last) describe(rank, entries_[entry].second, findings.emplace_back());
      findings.back().strikes.push_back(node);
      last = entry;
    }
    return findings;
  }

 private:
  std::vector<std::pair<Rank, Chain>> entries_;
  std::vector<int> winners_;
};

}  // namespace sudoku::rating::nested
