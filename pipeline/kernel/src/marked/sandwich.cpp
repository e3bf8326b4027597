#include "marked/sums.hpp"

namespace sudoku::marked {
namespace {

constexpr int kMostFree = 10;  // More symbols have too many combinations to try.

// Where the crusts stand, and what that leaves to the open cells between them.
struct Slice {
  uint8_t first, last;
  int16_t lacking;
  Mask inside;
};

}  // namespace

bool keep_sandwich(std::span<Mask> held, int sum, bool thorough) {
  const int size = held.size();
  const Mask low = bit(0), high = bit(size - 1), crusts = low | high;
  Mask free = high - 2, open = 0, lows = 0, highs = 0, sure = 0;
  std::array<int, kMaxSize + 1> known_before = {};
  for (int at = 0; at < size; ++at) {
    const bool known = is_known(held[at]);
    free &= known ? ~held[at] : free;
    known_before[at + 1] = known_before[at] + (known ? most_of(held[at]) : 0);
    open |= Mask{!known} << at;
    lows |= (held[at] & low) << at, highs |= (held[at] >> (size - 1)) << at;
    sure |= Mask{!(held[at] & ~crusts)} << at;
  }
  std::array<int, kMaxSize + 1> least = {}, most = {};
  Mask rising = free, falling = free;
  for (int count = 0; rising; ++count, rising &= rising - 1, falling ^= std::bit_floor(falling)) {
    least[count + 1] = least[count] + least_of(rising),
                  most[count + 1] = most[count] + most_of(falling);
  }

  std::array<Slice, kMaxSize * kMaxSize / 2> slices;
  int slice_count = 0;
  for (int first : Each(lows | highs)) {
    const Mask partners = (has(lows, first) ? highs : 0) | (has(highs, first) ? lows : 0);
    for (int last : Each(partners & -bit(first + 1))) {
      const Mask inside = open & (bit(last) - bit(first + 1));
      const int lacking = sum - known_before[last] + known_before[first + 1],
                count = size_of(inside);
      slices[slice_count] = {uint8_t(first), uint8_t(last), int16_t(lacking), inside};
      slice_count += !(sure & ~bit(first) & ~bit(last)) & (count <= size_of(free)) &
                     (least[count] <= lacking) & (lacking <= most[count]);
    }
  }

  std::array<Mask, kMaxSize> kept = {};
  for (const auto [first, last, lacking, places] : std::span(slices.data(), slice_count)) {
    const Mask inside = places;  // Clang 14 lets no lambda use a structured binding.
    const Mask ends = bit(first) | bit(last), outside = open & ~inside & ~ends;
    Mask within = free, beyond = free;
    if ((thorough || slice_count == 1) && (size_of(free) <= kMostFree || size_of(inside) <= 2)) {
      Mask offered = 0, needed = free;
      for (int at : Each(inside)) offered |= held[at];
      for (int at : Each(outside)) needed &= ~held[at];
      bool fits = false;
      within = beyond = 0;
      for_each_set(free & offered, size_of(inside), lacking, [&](Mask set) {
        bool fills = !(needed & ~set);
        for (int at : Each(inside)) fills &= (held[at] & set) != 0;
        for (int at : Each(outside)) fills &= (held[at] & free & ~set) != 0;
        if (fills) fits = true, within |= set, beyond |= free & ~set;
      });
      if (!fits) continue;
    }
    for (int at : Each(inside)) kept[at] |= within;
    for (int at : Each(outside)) kept[at] |= beyond;
    for (int at : Each((2 * high - 1) & ~open & ~ends)) kept[at] = held[at];
    kept[first] |= (has(highs, last) ? low : 0) | (has(lows, last) ? high : 0);
    kept[last] |= (has(highs, first) ? low : 0) | (has(lows, first) ? high : 0);
  }
  bool holds = true;
  for (int at = 0; at < size; ++at) holds &= (held[at] &= kept[at]) != 0;
  return holds;
}

}  // namespace sudoku::marked
