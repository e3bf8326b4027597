// The killer techniques up to innie-outie quads, in any order and with no record of the moves. It
// is many times quicker than the rater, and steers the cutter. Its puzzles always have a solution.
#pragma once

#include "cages/zones.hpp"
#include "generate/attempt.hpp"

namespace sudoku {

class CageLogic {
 public:
  CageLogic(const cages::Chart& chart, const Ladder& ladder);

  struct Outcome {
    int spare;   // Candidates left beyond the solution's.
    int rating;  // If there are none, the most that the rater can give.
    uint64_t work;
  };

  // The cages tile the board. It uses no technique above the ceiling.
  Outcome solve(const Grid& clues, std::span<const Cage> cages, int ceiling);
  bool is_open(Cell cell) const { return !cages::is_known(options_[cell]); }
  // The rating of its hardest technique, whatever the ceiling.
  int reach() const { return stages_.back().rating; }

 private:
  // What is tried when the cages and units alone are stuck.
  struct Stage {
    int rating;
    void (CageLogic::*use)(const Stage&);
    cages::Wanted tallies = {};
  };

  // Each cell keeps what keeps(its place, its options) gives.
  template <class Keeps>
  void keep(std::span<const Cell> cells, Keeps keeps);
  void keep(const CellList& cells, const cages::Kept& kept);
  void settle();
  void revise_cage(int cage);
  void revise_unit(UnitId unit);
  void use_permutations(const Stage&);
  void use_tallies(const Stage& stage);

  const cages::Chart& chart_;
  const Rules& rules_;
  cages::Zones zones_;
  int basics_;
  std::vector<Stage> stages_;

  std::span<const Cage> cages_;
  std::vector<uint16_t> options_, cage_of_;
  std::vector<cages::Part> parts_;
  int words_;  // Of a set of units.
  std::vector<uint64_t> units_of_, due_units_, due_cages_;
  std::vector<uint8_t> is_permuted_;
  std::vector<Mask> pointed_;
  bool is_counted_;
  int spare_;
  uint64_t work_;
};

}  // namespace sudoku
