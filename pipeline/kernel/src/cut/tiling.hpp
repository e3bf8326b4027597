// Connected cages that cover a solved board, and keep its symmetry.
#pragma once

#include "cages/chart.hpp"
#include "generate/attempt.hpp"

namespace sudoku {

class Tiling {
 public:
  Tiling(const cages::Chart& chart, const Aim& aim, const Grid& solution, Random& random);

  const std::vector<Cage>& cages() const { return now_.cages; }

  // Cuts the whole board; false if no way was found.
  bool cut();
  // Cuts the cell's cage and some beside it afresh. Changes nothing if it fails, or finds the same.
  bool recut(Cell cell, int cage_count);
  void undo() { now_ = before_; }

 private:
  static constexpr int16_t kFree = -1;

  struct State {
    std::vector<Cage> cages;
    std::vector<int16_t> cage_of;
  };

  bool fill(int repairs);
  Cell most_hemmed_in();
  bool extend(CellList& cells, Cell cell) const;
  bool join_a_neighbour(Cell cell);
  Cell any_neighbour(Cell cell);
  CellList image(const CellList& cells) const;
  void lay(CellList cells);
  void lift(Cell cell);

  const cages::Chart& chart_;
  const Aim& aim_;
  const Grid& solution_;
  Random& random_;
  State now_, before_;
  std::vector<Cell> free_;
};

}  // namespace sudoku
