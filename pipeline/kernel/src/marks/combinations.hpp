// Every set of symbols, filed by how many they are and what they add up to.
#pragma once

#include "marks/marks.hpp"

namespace sudoku {

class Combinations {
 public:
  static const Combinations& table() {
    static const Combinations built;
    return built;
  }

  // They rise as numbers, so a loop can stop at the first that is above the symbols on offer.
  std::span<const uint16_t> of(int count, int sum) const {
    if (count > kMaxCagedSize || sum < 0 || sum >= kSums) return {};
    const uint32_t* first = &first_[count * kSums + sum];
    return {sets_.data() + first[0], sets_.data() + first[1]};
  }

 private:
  static constexpr int kSums = kMaxCagedSize * (kMaxCagedSize + 1) / 2 + 1;

  Combinations();

  std::array<uint16_t, 1 << kMaxCagedSize> sets_;
  std::array<uint32_t, (kMaxCagedSize + 1) * kSums + 1> first_{};
};

}  // namespace sudoku
