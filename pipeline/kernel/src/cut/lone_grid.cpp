#include "cut/lone_grid.hpp"

#include <utility>

#include "search/marked_search.hpp"

namespace sudoku {

LoneGrid::LoneGrid(const Rules& board, const Square& square)
    : numbers_(board.cell_count(), kOff), rules_(own_rules(board, square)) {}

Rules LoneGrid::own_rules(const Rules& board, const Square& square) {
  for (UnitId row : square.rows) {
    for (Cell cell : board.units()[row].cells) {
      numbers_[cell] = cells_.size();
      cells_.push_back(cell);
    }
  }
  std::vector<Unit> units;
  std::vector<UnitId> ids(board.unit_count());
  for (UnitId id = 0; id < board.unit_count(); ++id) {
    Unit unit = board.units()[id];
    for (Cell& cell : unit.cells) cell = numbers_[cell];
    if (std::ranges::count(unit.cells, kOff) == 0) {
      ids[id] = units.size();
      units.push_back(unit);
      continue;
    }
    for (Cell cell : unit.cells) {
      if (cell != kOff) shared_.push_back(cells_[cell]);
    }
  }
  Square own = square;
  for (UnitId& id : own.rows) id = ids[id];
  for (UnitId& id : own.columns) id = ids[id];
  return Rules(board.size(), cells_.size(), std::move(units), {own});
}

bool LoneGrid::may_be_unique(const Grid& clues, std::span<const Cage> cages, uint64_t& work) {
  Grid own_clues;
  Marks marks;
  uint64_t puzzle = 0;
  for (Cell cell : cells_) puzzle = mix(puzzle + own_clues.emplace_back(clues[cell]));
  for (const Cage& cage : cages) {
    Cage own{{}, cage.sum};
    uint64_t shape = 1;
    for (Cell cell : cage.cells) {
      own.cells.push_back_if(numbers_[cell], numbers_[cell] != kOff);
      shape = mix(shape + cell);
    }
    if (own.cells.size() < cage.cells.size()) continue;
    marks.cages.push_back(own);
    puzzle += shape;
  }
  cage_count_ = marks.cages.size();
  if (std::exchange(last_puzzle_, puzzle) == puzzle) return last_answer_;
  const int solutions = count_marked(rules_, marks, own_clues.data(), 300);
  work += (solutions < 0 ? 20'000 : 2000) * cells_.size();
  return last_answer_ = solutions != 2;
}

}  // namespace sudoku
