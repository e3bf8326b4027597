#include "generate/regions.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "marked/web.hpp"

namespace sudoku {
namespace {

class Reshaper {
 public:
  Reshaper(const Rules& lines, const Marks& marks, Attempt& attempt)
      : lines_(lines),
        size_(lines.size()),
        random_(attempt.random),
        solution_(attempt.solution),
        regions_(attempt.regions) {
    for (int cell = 0; cell < lines.cell_count(); ++cell) {
      spot_[cell] = (cell / size_ + 1) * kStride + cell % size_ + 1;
      map_[spot_[cell]] = regions_[cell];
      index(cell);
    }
    if (!marks.bans.empty()) web_.emplace(lines).weave(marks);
  }

  // One symbol's cells move round a ring of regions: each joins a region that it touches, and
  // that region's own cell with the symbol moves on, until one joins the first region.
  void try_trade() {
    constexpr int kLongestRing = 4;
    std::array<Move, kLongestRing> ring;
    int cell = random_.below(lines_.cell_count());
    const Symbol symbol = solution_[cell], first = regions_[cell];
    Mask visited = 1;  // Bit 0 is the margin.
    for (int length = 1; length <= kLongestRing; ++length) {
      visited |= Mask{1} << regions_[cell];
      Mask touched = 0;
      for (int side : kSides) touched |= Mask{1} << map_[spot_[cell] + side];
      const bool closes = length > 1 && touched >> first & 1;
      if (!closes && !(touched & ~visited)) return;
      const Symbol next = closes ? first : std::countr_zero(random_.one_of(touched & ~visited));
      ring[length - 1] = {cell, next};
      if (closes) return trade(std::span(ring.data(), length));
      cell = in_region_[next][symbol];
    }
  }

  // Two symbols change places in a set of cells that meets every unit in a pair or not at all.
  // One grid allows only a few trades; this opens others.
  void try_swap() {
    std::array<Cell, 2 * kMaxSize + 1> chain;
    chain[0] = random_.below(lines_.cell_count());
    const Symbol one = solution_[chain[0]], step = 1 + random_.below(size_ - 1);
    const Symbol other = one + step > size_ ? one + step - size_ : one + step;
    taken_by_[chain[0]] = ++swaps_;
    int length = 1;
    const auto take = [&](Cell cell) {
      chain[length] = cell;
      length += std::exchange(taken_by_[cell], swaps_) != swaps_;
    };
    for (int i = 0; i < length; ++i) {
      // Swapping most of the two symbols is the same as swapping the rest and renaming them.
      if (length > size_) return;
      const Symbol partner = one + other - solution_[chain[i]];
      take(in_region_[regions_[chain[i]]][partner]);
      for (Seat seat : lines_.seats(chain[i])) take(in_line_[seat.unit][partner]);
    }
    const auto after = [&](Cell cell) {
      return bit_of(taken_by_[cell] == swaps_ ? one + other - solution_[cell] : solution_[cell]);
    };
    for (int i = 0; web_ && i < length; ++i) {
      for (const marked::Tie& tie : web_->ties(chain[i])) {
        if (!(tie.table->with(after(chain[i])) & after(tie.other))) return;
      }
    }
    for (Cell cell : std::span(chain.data(), length)) {
      solution_[cell] = one + other - solution_[cell];
      index(cell);
    }
  }

  bool is_irregular() const {
    int rectangles = 0;
    Mask rows_bridged = 0, columns_bridged = 0;  // Where a region goes on into the next line.
    for (int region = 1; region <= size_; ++region) {
      Mask rows = 0, columns = 0;
      for (Cell cell : std::span(in_region_[region] + 1, size_)) {
        rows |= Mask{1} << cell / size_;
        columns |= Mask{1} << cell % size_;
      }
      if (std::has_single_bit(rows) || std::has_single_bit(columns)) return false;
      rectangles += std::popcount(rows) * std::popcount(columns) == size_;
      rows_bridged |= rows & rows >> 1;
      columns_bridged |= columns & columns >> 1;
    }
    // Small grids have few layouts without a wall that runs straight across.
    const bool has_seam = std::popcount(rows_bridged & columns_bridged) < size_ - 1;
    return rectangles <= size_ / 8 && !(has_seam && size_ >= 8);
  }

 private:
  static constexpr int kStride = kMaxSize + 2, kArea = kMaxSize * kMaxSize;
  static constexpr int kSides[] = {-kStride, 1, kStride, -1};  // Clockwise.

  struct Move {
    int cell;
    Symbol to;
  };

  void trade(std::span<const Move> ring) {
    if (std::ranges::any_of(ring, [&](Move move) { return holds_region_together(move.cell); }))
      return;
    int worse = 0;
    for (Move move : ring) worse += relabel(move.cell, 0);
    bool accepted =
        std::ranges::all_of(ring, [&](Move move) { return touches(move.cell, move.to); });
    for (Move move : ring) worse += relabel(move.cell, move.to);
    for (; accepted && worse > 0; --worse) accepted = random_.below(4) > 0;
    for (Move move : ring) {
      if (accepted) regions_[move.cell] = move.to;
      map_[spot_[move.cell]] = regions_[move.cell];
      index(move.cell);
    }
  }

  // Changes the map, and returns by how much that raises its ugliness.
  int relabel(int cell, Symbol region) {
    const int before = ugliness_at(cell);
    map_[spot_[cell]] = region;
    return ugliness_at(cell) - before;
  }

  // Much wall makes threads that are hard to follow, and straight wall looks like plain boxes.
  int ugliness_at(int cell) const {
    const Symbol* here = &map_[spot_[cell]];
    int ugliness = 0;
    for (int i = 0; i < 4; ++i) {
      const int one = kSides[i], other = kSides[(i + 1) % 4];
      const Symbol corner = here[one + other];
      ugliness += *here != here[one];
      ugliness += 3 * ((*here != here[one] && here[other] != corner) +
                       (*here != here[other] && here[one] != corner));
    }
    return ugliness;
  }

  // Whether the cell's neighbours in its region are not joined round its corners.
  bool holds_region_together(int cell) const {
    const Symbol* here = &map_[spot_[cell]];
    int pieces = 0;
    for (int i = 0; i < 4; ++i) {
      const int side = kSides[i], next = kSides[(i + 1) % 4];
      pieces += here[side] == *here && !(here[next] == *here && here[side + next] == *here);
    }
    return pieces > 1;
  }

  bool touches(int cell, Symbol region) const {
    return std::ranges::any_of(kSides,
                               [&](int side) { return map_[spot_[cell] + side] == region; });
  }

  void index(int cell) {
    in_region_[regions_[cell]][solution_[cell]] = cell;
    for (Seat seat : lines_.seats(cell)) in_line_[seat.unit][solution_[cell]] = cell;
  }

  const Rules& lines_;
  const int size_;
  Random& random_;
  Grid& solution_;
  Grid& regions_;
  std::optional<marked::Web> web_;        // Of the bans, if there are any.
  Symbol map_[kStride * kStride] = {};    // The regions inside a margin of zeros.
  uint16_t spot_[kArea];                  // Each cell's place on the map.
  int swaps_ = 0, taken_by_[kArea] = {};  // The last swap whose chain had each cell.
  // The cell that holds each symbol.
  Cell in_region_[kMaxSize + 1][kMaxSize + 1], in_line_[kMaxUnits][kMaxSize + 1];
};

void label_by_first_appearance(Grid& regions) {
  Symbol labels[kMaxSize + 1] = {}, used = 0;
  for (Symbol& region : regions) {
    if (!labels[region]) labels[region] = ++used;
    region = labels[region];
  }
}

}  // namespace

Grid plain_regions(int size, Random& random) {
  int bands = 2;
  while ((bands + 1) * (bands + 1) <= size) ++bands;
  std::vector<int> heights(bands, size / bands);
  for (int band = 0; band < size % bands; ++band) ++heights[band];
  random.shuffle(heights);

  Grid regions(size * size);
  int top = 0, taken = 0;
  for (int height : heights) {
    for (int column = 0; column < size; ++column) {
      const bool upwards = random.below(2);
      for (int step = 0; step < height; ++step) {
        regions[(top + (upwards ? height - 1 - step : step)) * size + column] = 1 + taken++ / size;
      }
    }
    top += height;
  }
  if (random.below(2)) {
    for (int row = 0; row < size; ++row) {
      for (int column = 0; column < row; ++column)
        std::swap(regions[row * size + column], regions[column * size + row]);
    }
  }
  return regions;
}

bool reshape_regions(const Rules& lines, const Marks& marks, Attempt& attempt) {
  // Larger regions meet fewer trades by chance, so the tries grow with the square of the cells.
  const int trades = lines.cell_count() * lines.cell_count() / 16;
  constexpr int kLeastRounds = 4, kRounds = 32, kWorkPerTrade = 50;
  Reshaper reshaper(lines, marks, attempt);
  for (int round = 1; round <= kRounds; ++round) {
    for (int trade = 0; trade < trades; ++trade) {
      reshaper.try_trade();
      if (trade % 3 == 0 && marks.cages.empty() && marks.others.empty()) reshaper.try_swap();
    }
    attempt.work += trades * kWorkPerTrade;
    if (round >= kLeastRounds && reshaper.is_irregular()) {
      label_by_first_appearance(attempt.regions);
      return true;
    }
  }
  return false;
}

}  // namespace sudoku
