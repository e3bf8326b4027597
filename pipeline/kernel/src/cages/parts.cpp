#include "cages/parts.hpp"

namespace sudoku::cages {
namespace {

// The symbols that make `total` with one of these.
Mask partners(Mask symbols, int total) {
  static constexpr auto kReversed = [] {
    std::array<uint8_t, 256> bytes = {};
    for (int byte = 1; byte < 256; ++byte) bytes[byte] = bytes[byte / 2] / 2 | (byte & 1) << 7;
    return bytes;
  }();
  const uint64_t reversed = kReversed[symbols & 255] << 8 | kReversed[symbols >> 8];
  return total > 2 * kMaxCagedSize ? 0 : reversed << total >> 17 & 0xFFFF;
}

// Gives each of the cells one of the symbols, in every way; false if there is none.
bool arrange(const Cell* cells, Mask symbols, Options options, Mask* kept) {
  const Mask own = options[*cells] & symbols;
  if (is_known(symbols)) return *kept |= own, own;
  Mask fitting = 0;
  for (int symbol : Each(own)) {
    fitting |= Mask{arrange(cells + 1, symbols ^ bit(symbol), options, kept + 1)} << symbol;
  }
  *kept |= fitting;
  return fitting;
}

}  // namespace

Mask keep_combinations(const Part& part, Options options, Kept& kept) {
  const CellList& cells = part.cells;
  if (part.total == kNoSum) {
    for (int place = 0; place < cells.size(); ++place) {
      kept[place] = ~part.used;
      for (Cell other : cells) {
        if (other != cells[place] && is_known(options[other])) kept[place] &= ~options[other];
      }
    }
    return 0;
  }
  if (cells.size() == 2) {
    const Mask half = part.total % 2 ? 0 : partners(1, part.total / 2 + 1);
    kept[0] = options[cells[0]] & ~part.used & ~half &
              partners(options[cells[1]] & ~part.used, part.total);
    kept[1] = partners(kept[0], part.total);
    return size_of(kept[0] | kept[1]) == 2 ? kept[0] | kept[1] : 0;
  }
  Fit fit;
  for_each_combination<Fit&>(part, options, fit);
  for (int place = 0; place < cells.size(); ++place) kept[place] = fit.usable;
  return fit.needed & fit.usable;
}

void keep_permutations(const Part& part, Options options, Kept& kept) {
  const int count = part.cells.size();
  if (count <= 2 || count > kMostPermuted || part.total == kNoSum) {
    keep_combinations(part, options, kept);
    return;
  }
  std::fill_n(kept.begin(), kMostPermuted, 0);
  for_each_combination(part, options, [&](Mask symbols) {
    Mask in_doubt = 0;
    for (int place = 0; place < count; ++place)
      in_doubt |= options[part.cells[place]] & ~kept[place];
    if (in_doubt & symbols) arrange(part.cells.begin(), symbols, options, kept.data());
  });
}

void keep_totals(const CellList& cells, int added, int total, Options options, Kept& kept) {
  // Sets of sums. A symbol that is taken away counts as what it lacks of the highest.
  using Sums = unsigned __int128;
  const int count = cells.size();
  const auto worth = [&](int place, int symbol) {
    return place < added ? symbol : kMaxCagedSize - 1 - symbol;
  };
  const int goal = total - added + kMaxCagedSize * (count - added);
  std::array<Sums, kMostPermuted + 1> reached = {1};
  for (int place = 0; place + 1 < count; ++place) {
    for (int symbol : Each(options[cells[place]])) {
      reached[place + 1] |= reached[place] << worth(place, symbol);
    }
  }
  Sums wanted = 0 <= goal && goal < 128 ? Sums{1} << goal : 0;
  for (int place = count; place--;) {
    Sums before = 0;
    kept[place] = 0;
    for (int symbol : Each(options[cells[place]])) {
      const Sums met = wanted >> worth(place, symbol) & reached[place];
      kept[place] |= Mask{met != 0} << symbol;
      before |= met;
    }
    wanted = before;
  }
}

}  // namespace sudoku::cages
