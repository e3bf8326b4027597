// A deduction, with enough of its pattern for pipeline/grading/wording.py to put it in words.
#pragma once

#include <algorithm>
#include <memory>
#include <optional>

#include "rate/bits.hpp"
#include "rate/ladder.hpp"

namespace sudoku::rating {

struct Candidate {
  Cell cell;
  uint8_t symbol;
  bool operator==(const Candidate&) const = default;
};

struct Move;

// One statement in a chain: that a candidate holds, or that it does not.
struct Link {
  static constexpr int kAssumed = -1, kByCell = -2, kByPattern = -3;

  Candidate candidate;
  bool holds;
  int cause;  // The unit that forces it, or one of the three above.
  Technique pattern = {};
  std::vector<Cell> pattern_cells = {};
  std::shared_ptr<const Move> inner = {};  // If the pattern is itself a chain.
};

struct Move {
  Technique technique;
  int rating;
  int form;  // Which form of the technique this is, where it has several.
  std::optional<Candidate> placement;
  std::vector<Candidate> strikes;

  std::vector<Cell> cells, helper_cells, guards;
  std::vector<UnitId> units;
  Mask symbols, helper_symbols;
  std::vector<std::vector<Link>> chains;  // In each, a link follows from those before it.
  std::vector<int> marks;                 // Their numbers.
  std::optional<int> total;               // Of `cells`, less any `helper_cells`.
  std::vector<Mask> combinations;         // That can make it.
  std::vector<Mask> options;              // Of the cells of a mark, before the move.

  void reset(Technique new_technique) {
    technique = new_technique;
    rating = technique.rating;
    form = symbols = helper_symbols = 0;
    placement.reset();
    strikes.clear();
    cells.clear();
    helper_cells.clear();
    guards.clear();
    units.clear();
    chains.clear();
    marks.clear();
    total.reset();
    combinations.clear();
    options.clear();
  }
  void place(int cell, int symbol) { placement = {Cell(cell), uint8_t(symbol)}; }
  void strike(int cell, Mask struck) {
    for (int symbol : Each(struck)) {
      const Candidate candidate{Cell(cell), uint8_t(symbol)};
      if (std::ranges::find(strikes, candidate) == strikes.end()) strikes.push_back(candidate);
    }
  }
  bool is_idle() const { return !placement && strikes.empty(); }
};

// A list that keeps its moves' memory when it is cleared.
class Moves {
 public:
  Move& add(Technique technique) {
    if (count_ == pool_.size()) pool_.emplace_back();
    pool_[count_].reset(technique);
    return pool_[count_++];
  }
  void drop_last_if_idle() { count_ -= pool_[count_ - 1].is_idle(); }
  void clear() { count_ = 0; }
  bool empty() const { return count_ == 0; }
  std::span<Move> all() { return {pool_.data(), count_}; }

 private:
  std::vector<Move> pool_;
  size_t count_ = 0;
};

}  // namespace sudoku::rating
