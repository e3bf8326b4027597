// Chooses among the instances of a technique that a finder comes across.
#pragma once

#include <limits>
#include <map>

#include "rate/search.hpp"

namespace sudoku::rating {

// Keeps the simplest; or, where every instance is wanted, each one once, the simplest first.
class Instances {
 public:
  static constexpr size_t kMost = 1000;

  // What tells two apart. Chains and sets can reach the same result in countless ways.
  enum Identity { kByPattern, kByResult };

  Instances(Search& search, Identity identity) : search_(search), identity_(identity) {}

  // Whether one of this size could still be kept.
  bool wants(int size) const { return size <= largest_; }
  // A blank move, to be filled in and offered.
  Move& begin() { return begin(search_.rung.technique); }
  Move& begin(Technique technique) {
    draft_.reset(technique);
    return draft_;
  }
  void offer(int size);
  // Those kept so far, in the order in which they first came.
  std::vector<Move> kept() const;
  // Hands them to the search.
  void finish();

 private:
  struct Instance {
    int size;
    Move move;
    // The smaller comes first, and then the one that does more.
    auto rank() const { return std::pair(size, -std::ssize(move.strikes)); }
  };
  using Key = std::vector<int>;

  Key key(const Move& move) const;
  void keep_simplest();

  Search& search_;
  Identity identity_;
  int largest_ = std::numeric_limits<int>::max();
  Move draft_;
  std::vector<Instance> kept_;
  std::map<Key, size_t> places_;
};

// For a finder that adds its moves itself: where every instance is wanted, drops the repeats.
void drop_repeats(Search& search);

}  // namespace sudoku::rating
