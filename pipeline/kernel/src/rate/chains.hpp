// The easiest single chain or cycle.
#pragma once

#include <tuple>

#include "rate/graph.hpp"

namespace sudoku::rating {

// The easiest so far. Ties go to the shorter, the simpler kind of link, the earlier candidate.
class BestChain {
 public:
  enum Shape { kCycle, kFromHolding, kFromFailing };

  struct Rank {
    int rating, length;
    Links links;
    Node source;
    Shape shape;
    auto operator<=>(const Rank&) const = default;
  };

  static Rank rank(Technique technique, int length, Links links, int source, Shape shape) {
    return {technique.rating + length_rating(length), length, links, Node(source), shape};
  }

  bool is_beaten_by(const Rank& other) const { return !best || other < *best; }

  std::optional<Rank> best;
  Move move;
};

void find_cycles(Search& search, const Graph& graph, Links links, BestChain& chain);

}  // namespace sudoku::rating
