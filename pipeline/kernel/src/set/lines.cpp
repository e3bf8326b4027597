#include "set/lines.hpp"

namespace sudoku {

std::optional<int> value_in(const Grid& solution, const Kind& kind, std::span<const Cell> cells,
                            int length) {
  const int count = cells.size();
  const auto symbol = [&](int at) { return bit_of(solution[cells[at]]); };
  Mask symbols = 0;
  int sum = 0;
  for (Cell cell : cells) symbols |= bit_of(solution[cell]), sum += solution[cell];
  bool holds = !(symbols & ~kind.symbols);
  switch (kind.primitive) {
    case Primitive::kChain:
    case Primitive::kMirror:
      for (int at = 1; at < count; ++at) {
        const int partner = kind.primitive == Primitive::kChain ? at - 1 : length - 1 - at;
        holds &= partner >= at || kind.table(false, false).with(symbol(partner)) & symbol(at);
      }
      break;
    case Primitive::kBalance: {
      const int lacking = 2 * solution[cells[0]] - sum;
      holds = count < length ? lacking >= length - count : !lacking;
      break;
    }
    case Primitive::kRun:
      holds =
          std::popcount(symbols) == count && symbols >> std::countr_zero(symbols) >> length == 0;
      break;
    case Primitive::kSandwich: {
      int filling = 0, crusts = 0;
      for (Cell cell : cells) {
        const bool is_crust = solution[cell] == 1 || solution[cell] == kind.size;
        crusts += is_crust, filling += crusts == 1 && !is_crust ? solution[cell] : 0;
      }
      return filling;
    }
    case Primitive::kCage:
    case Primitive::kSum:
      return sum;
    case Primitive::kMask:
      break;
  }
  return holds ? std::optional(kNoSum) : std::nullopt;
}

Lines::Lines(const MarkAim& aim, const Grid& solution, Random& random)
    : around_(aim.around), solution_(solution), random_(random) {}

void Lines::clear() {
  is_taken_.assign(around_.size(), false), is_crossed_.assign(around_.size(), false);
}

int Lines::corner(Cell cell, int way) const {
  const std::array<int, 8>& near = around_[cell];
  return std::min({int{cell}, near[way - 1], near[way], near[(way + 1) % 8]});
}

void Lines::reserve(std::span<const Cell> cells) {
  for (size_t at = 0; at < cells.size(); ++at) {
    is_taken_[cells[at]] = true;
    for (int way = 1; at && way < 8; way += 2) {
      const int crossed = around_[cells[at]][way] == cells[at - 1] ? corner(cells[at], way) : -1;
      if (crossed >= 0) is_crossed_[crossed] = true;
    }
  }
}

std::vector<Cell> Lines::grow(const Kind& kind, Cell first, int length) {
  line_ = {first};
  steps_left_ = 8 * length;
  if (is_taken_[first] || !value_in(solution_, kind, line_, length) || !extend(kind, length, -1)) {
    line_.clear();
  }
  return line_;
}

// A line turns by a right angle at most. It would rather go straight on, and along edges.
bool Lines::extend(const Kind& kind, int length, int heading) {
  if (std::ssize(line_) == length) return true;
  if (steps_left_-- <= 0) return false;
  work_ += 150;
  const Cell last = line_.back();
  std::array<int, 8> ranks;  // Each has the way in its lowest bits.
  int count = 0;
  for (int way = 0; way < 8; ++way) {
    const int next = around_[last][way], turn = heading < 0 ? 0 : (way - heading + 8) % 8;
    if (next == MarkAim::kOff || is_taken_[next] || (turn > 2 && turn < 6)) continue;
    if (std::ranges::count(line_, next)) continue;
    if (way % 2) {
      const auto is_own = [&](int side) {
        return std::ranges::count(line_, around_[last][side % 8]);
      };
      if (corner(last, way) < 0 || is_crossed_[corner(last, way)] ||
          (is_own(way - 1) && is_own(way + 1)))
        continue;
    }
    line_.push_back(next);
    if (value_in(solution_, kind, line_, length)) {
      ranks[count++] = 8 * (random_.below(100) + 60 * (way % 2) + 30 * (turn != 0)) + way;
    }
    line_.pop_back();
  }
  while (count) {
    std::iter_swap(std::min_element(ranks.begin(), ranks.begin() + count), &ranks[count - 1]);
    const int way = ranks[--count] % 8;
    line_.push_back(around_[last][way]);
    if (extend(kind, length, way)) return true;
    line_.pop_back();
  }
  return false;
}

}  // namespace sudoku
