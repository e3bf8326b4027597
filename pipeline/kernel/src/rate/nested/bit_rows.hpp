// Sets of small numbers, as the rows of one matrix of bits.
#pragma once

#include <bit>
#include <cstdint>
#include <vector>

namespace sudoku::rating::nested {

// Word is uint64_t, or const uint64_t for a row that is only read.
template <class Word>
struct BitRow {
  Word* words;
  int length;

  bool has(int number) const { return words[number >> 6] >> (number & 63) & 1; }
  void add(int number) const { words[number >> 6] |= uint64_t{1} << (number & 63); }
  template <class Other>
  void add_all(BitRow<Other> other) const {
    for (int at = 0; at < length; ++at) words[at] |= other.words[at];
  }
  template <class Other>
  void assign(BitRow<Other> other) const {
    for (int at = 0; at < length; ++at) words[at] = other.words[at];
  }
  template <class Other>
  void keep(BitRow<Other> other) const {
    for (int at = 0; at < length; ++at) words[at] &= other.words[at];
  }
  int count() const {
    int count = 0;
    for (int at = 0; at < length; ++at) count += std::popcount(words[at]);
    return count;
  }
  // Calls visit(number) for the members that are also in the other, lowest first.
  template <class Other, class Visit>
  void for_each_in(BitRow<Other> other, Visit visit) const {
    for (int at = 0; at < length; ++at) {
      for (uint64_t word = words[at] & other.words[at]; word; word &= word - 1) {
        visit(64 * at + std::countr_zero(word));
      }
    }
  }
};

class BitRows {
 public:
  // Makes so many empty rows, for numbers below the limit.
  void reset(int rows, int limit) {
    length_ = (limit + 63) / 64;
    words_.assign(rows * length_, 0);
  }
  BitRow<uint64_t> operator[](int row) { return {words_.data() + row * length_, length_}; }
  BitRow<const uint64_t> operator[](int row) const {
    return {words_.data() + row * length_, length_};
  }

 private:
  std::vector<uint64_t> words_;
  int length_ = 0;
};

}  // namespace sudoku::rating::nested
