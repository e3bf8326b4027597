#include "marks/combinations.hpp"

#include <bit>
#include <numeric>

namespace sudoku {

Combinations::Combinations() {
  std::vector<uint16_t> file(sets_.size());
  for (Mask set = 1; set < sets_.size(); ++set) {
    file[set] = file[set & (set - 1)] + kSums + std::countr_zero(set) + 1;
  }
  for (uint16_t place : file) ++first_[place];
  std::partial_sum(first_.begin(), first_.end(), first_.begin());
  for (Mask set = sets_.size(); set--;) sets_[--first_[file[set]]] = set;
}

}  // namespace sudoku
