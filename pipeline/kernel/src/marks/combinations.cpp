#include "marks/combinations.hpp"

#include <bit>
#include <utility>

namespace sudoku {

Combinations::Combinations() {
  std::vector<uint16_t> file_of(1 << kMaxCagedSize);
  for (Mask set = 1; set < file_of.size(); ++set) {
    file_of[set] = file_of[set & (set - 1)] + kSums + std::countr_zero(set) + 1;
  }
  for (uint16_t file : file_of) ++files_[file].size;
  for (File& file : files_) {
    file.first = sets_.size();
    sets_.resize(sets_.size() + (std::exchange(file.size, 0) + kStep - 1) / kStep * kStep);
  }
  for (Mask set = 0; set < file_of.size(); ++set) {
    File& file = files_[file_of[set]];
    sets_[file.first + file.size++] = set;
  }
}

}  // namespace sudoku
