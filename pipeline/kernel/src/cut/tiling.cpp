#include "cut/tiling.hpp"

#include <numeric>
#include <optional>
#include <utility>

namespace sudoku {

Tiling::Tiling(const cages::Chart& chart, const Aim& aim, const Grid& solution, Random& random)
    : chart_(chart), aim_(aim), solution_(solution), random_(random) {}

bool Tiling::cut() {
  now_ = {{}, std::vector(solution_.size(), kFree)};
  free_.resize(solution_.size());
  std::iota(free_.begin(), free_.end(), 0);
  return fill(4 * solution_.size());
}

bool Tiling::recut(Cell cell, int cage_count) {
  before_ = now_;
  free_.clear();
  lift(cell);
  for (int tries = 0, lifted = 1; lifted < cage_count && tries < 20; ++tries) {
    const Cell next = any_neighbour(free_[random_.below(free_.size())]);
    if (now_.cage_of[next] != kFree) lift(next), ++lifted;
  }
  const size_t untouched = now_.cages.size();
  const auto is_old = [&](const Cage& cage) {
    return cage.cells == before_.cages[before_.cage_of[cage.cells[0]]].cells;
  };
  if (fill(0) && (now_.cages.size() <= untouched ||
                  !std::all_of(now_.cages.begin() + untouched, now_.cages.end(), is_old))) {
    return true;
  }
  undo();
  return false;
}

// Grows cages over the free cells. A cell that is left over joins a cage beside it; failing that,
// a repair frees such a cage.
bool Tiling::fill(int repairs) {
  const CageAim& wanted = aim_.cages;
  for (std::optional<Cell> left_over; !free_.empty();) {
    const Cell seed = left_over ? *std::exchange(left_over, {}) : most_hemmed_in();
    int size = std::max(wanted.smallest, 2);
    while (size < wanted.largest && random_.below(100) < wanted.growth) ++size;
    CellList cells;
    cells.push_back(seed);
    for (bool grew = true; grew && cells.size() < size;) {
      std::array<Cell, 4 * kMaxSize> edge;
      int count = 0;
      for (Cell cell : cells) {
        for (Cell next : chart_.neighbours(cell)) {
          edge[count] = next;
          count += now_.cage_of[next] == kFree && !cells.has(next);
        }
      }
      for (grew = false; count && !grew;) {
        std::swap(edge[random_.below(count)], edge[count - 1]);
        grew = extend(cells, edge[--count]);
      }
    }
    if (cells.size() >= wanted.smallest) {
      lay(cells);
    } else if (!join_a_neighbour(seed)) {
      if (repairs-- == 0) return false;
      for (Cell cell : cells) lift(any_neighbour(cell));
      left_over = seed;
    }
  }
  return true;
}

// Starting from a cell with few free neighbours leaves few cells over.
Cell Tiling::most_hemmed_in() {
  const int count = free_.size(), start = random_.below(count);
  Cell best = 0;
  for (int n = 0, fewest = 5; n < count && fewest > 1; ++n) {
    const Cell cell = free_[start + n - (start + n >= count) * count];
    int ways = 0;
    for (Cell next : chart_.neighbours(cell)) ways += now_.cage_of[next] == kFree;
    if (ways < fewest) best = cell, fewest = ways;
  }
  return best;
}

// Adds the cell if that leaves a cage, and its images, with no repeated symbol. A cage that runs
// into one of its own images takes it in.
bool Tiling::extend(CellList& cells, Cell cell) const {
  if (cells.size() >= aim_.cages.largest) return false;
  CellList grown = cells;
  grown.push_back(cell);
  for (CellList turned = grown;;) {
    Mask symbols = 0;
    for (Cell each : turned) symbols |= bit_of(solution_[each]);
    if (std::popcount(symbols) < turned.size()) return false;
    turned = image(turned);
    if (turned == grown) break;
    const auto shared = std::ranges::count_if(turned, [&](Cell each) { return grown.has(each); });
    if (shared == 0 || shared == grown.size()) continue;
    if (2 * grown.size() - shared > aim_.cages.largest) return false;
    for (Cell each : turned) {
      if (!grown.has(each)) grown.push_back(each);
    }
    turned = grown;
  }
  cells = grown;
  return true;
}

bool Tiling::join_a_neighbour(Cell cell) {
  const CellList& beside = chart_.neighbours(cell);
  for (int n = 0, start = random_.below(beside.size()); n < beside.size(); ++n) {
    const Cell next = beside[(start + n) % beside.size()];
    if (now_.cage_of[next] == kFree) continue;
    CellList cells = now_.cages[now_.cage_of[next]].cells;
    if (!extend(cells, cell)) continue;
    lift(next);
    lay(cells);
    return true;
  }
  return false;
}

Cell Tiling::any_neighbour(Cell cell) {
  return chart_.neighbours(cell)[random_.below(chart_.neighbours(cell).size())];
}

CellList Tiling::image(const CellList& cells) const {
  CellList moved;
  for (Cell cell : cells) moved.push_back(aim_.cages.images[cell]);
  return moved;
}

// A cage and its images.
void Tiling::lay(CellList cells) {
  for (; now_.cage_of[cells[0]] == kFree; cells = image(cells)) {
    Cage& cage = now_.cages.emplace_back(Cage{cells, 0});
    cage.cells.sort();
    for (Cell cell : cells) {
      cage.sum += solution_[cell];
      now_.cage_of[cell] = now_.cages.size() - 1;
    }
  }
  std::erase_if(free_, [&](Cell cell) { return now_.cage_of[cell] != kFree; });
}

// The cell's cage, if it has one, and its images.
void Tiling::lift(Cell cell) {
  for (; now_.cage_of[cell] != kFree; cell = aim_.cages.images[cell]) {
    const int number = now_.cage_of[cell];
    for (Cell each : now_.cages.back().cells) now_.cage_of[each] = number;
    for (Cell each : now_.cages[number].cells) {
      now_.cage_of[each] = kFree;
      free_.push_back(each);
    }
    now_.cages[number] = now_.cages.back();
    now_.cages.pop_back();
  }
}

}  // namespace sudoku
