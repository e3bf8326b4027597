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

  // They rise as numbers, so a loop can stop at the first that is above the symbols on offer. Empty
  // sets follow, so that it can take kStep at a time.
  static constexpr int kStep = 8;
  std::span<const uint16_t> of(int count, int sum) const {
    if (count > kMaxCagedSize || sum < 0 || sum >= kSums) return {};
    const auto [first, size] = files_[count * kSums + sum];
    return {sets_.data() + first, size};
  }

 private:
  static constexpr int kSums = kMaxCagedSize * (kMaxCagedSize + 1) / 2 + 1;

  Combinations();

  struct File {
    uint32_t first, size;
  };
  std::array<File, (kMaxCagedSize + 1) * kSums> files_{};
  std::vector<uint16_t> sets_;
};

}  // namespace sudoku
