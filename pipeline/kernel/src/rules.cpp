#include "rules.hpp"

#include <algorithm>
#include <bit>
#include <bitset>
#include <stdexcept>

namespace sudoku {

Rules::Rules(int size, int cell_count, std::vector<Unit> units, std::vector<Square> squares)
    : size_(size), cell_count_(cell_count), units_(std::move(units)), squares_(std::move(squares)) {
  check_units();
  check_squares();
  for (const Unit& unit : units_) has_boxes_ |= unit.is_box;
  seat_cells();
  find_crossings();
}

Rules Rules::with_regions(const Symbol* labels) const {
  std::vector<Unit> units = units_;
  units.resize(units_.size() + size_, Unit{{}, true});
  for (int cell = 0; cell < cell_count(); ++cell) {
    if (labels[cell] < 1 || labels[cell] > size_) {
      throw std::invalid_argument("a region label is out of range");
    }
    units[units_.size() + labels[cell] - 1].cells.push_back(cell);
  }
  return Rules(size_, cell_count_, std::move(units), squares_);
}

void Rules::check_units() const {
  if (size_ < kMinSize || size_ > kMaxSize) throw std::invalid_argument("the size is out of range");
  if (cell_count_ < size_ || cell_count_ > kMaxCells || unit_count() > kMaxUnits) {
    throw std::invalid_argument("the number of cells or units is out of range");
  }
  for (const Unit& unit : units_) {
    std::bitset<kMaxCells> seen;
    for (Cell cell : unit.cells) {
      if (cell < cell_count()) seen.set(cell);
    }
    if (std::ssize(unit.cells) != size_ || static_cast<int>(seen.count()) != size_) {
      throw std::invalid_argument("a unit must have one cell for each symbol");
    }
  }
}

void Rules::check_squares() {
  bool sound = true;
  const auto are_lines = [&](const std::vector<UnitId>& lines) {
    return std::ssize(lines) == size_ && std::ranges::max(lines) < unit_count();
  };
  std::bitset<kMaxCells> covered;
  for (const auto& [rows, columns] : squares_) {
    sound = sound && are_lines(rows) && are_lines(columns);
    for (int row = 0; sound && row < size_; ++row) {
      row_count_ = std::max(row_count_, rows[row] + 1);
      for (int column = 0; column < size_; ++column) {
        const Cell cell = units_[rows[row]].cells[column];
        sound &= cell == units_[columns[column]].cells[row];
        covered.set(cell);
      }
    }
  }
  if (!sound || static_cast<int>(covered.count()) != cell_count_) {
    throw std::invalid_argument("the rows and columns must make squares that cover the board");
  }
}

void Rules::seat_cells() {
  first_seat_.assign(cell_count() + 1, 0);
  for (const Unit& unit : units_) {
    for (Cell cell : unit.cells) ++first_seat_[cell + 1];
  }
  for (int cell = 0; cell < cell_count(); ++cell) first_seat_[cell + 1] += first_seat_[cell];
  seats_.resize(first_seat_.back());
  std::vector<uint16_t> next = first_seat_;
  for (UnitId unit = 0; unit < unit_count(); ++unit) {
    for (uint16_t place = 0; place < size_; ++place) {
      seats_[next[units_[unit].cells[place]]++] = {unit, place};
    }
  }
}

void Rules::find_crossings() {
  std::vector<std::array<Mask, 2>> shared;
  for (UnitId unit = 0; unit < unit_count(); ++unit) {
    shared.assign(unit, {});
    for (int place = 0; place < size_; ++place) {
      for (Seat seat : seats(units_[unit].cells[place])) {
        if (seat.unit >= unit) continue;
        shared[seat.unit][0] |= Mask{1} << place;
        shared[seat.unit][1] |= Mask{1} << seat.place;
      }
    }
    for (UnitId other = 0; other < unit; ++other) {
      const int count = std::popcount(shared[other][0]);
      if (count >= 2 && count < size_) crossings_.push_back({{unit, other}, shared[other]});
    }
  }
}

}  // namespace sudoku
