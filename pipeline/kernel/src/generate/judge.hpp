// How far a puzzle is from an aim. Steering keeps each change that is no further.
#pragma once

#include <algorithm>
#include <string>
#include <unordered_map>

#include "generate/attempt.hpp"

namespace sudoku {

// How far a grade is from the aim, in tenths of a rating.
inline int miss_of(const Grade& grade, const Aim& aim) {
  int miss = std::max({0, aim.min_rating - grade.rating, grade.rating - aim.max_rating});
  for (int technique : aim.required) {
    if (!grade.counts[technique]) miss += 1 + std::max(0, aim.required_rating - grade.rating);
  }
  return miss;
}

class Judge {
 public:
  // One clue too many or too few outweighs any miss of the rating.
  static constexpr int kPerClue = 1000;

  Judge(const Aim& aim, Rater& rater, Attempt& attempt)
      : aim_(aim), rater_(rater), attempt_(attempt) {}

  // Ratings cost far more than trials, and steering often comes back to a puzzle.
  const Grade& grade(const Grid& puzzle) {
    const auto [entry, is_new] = grades_.try_emplace({puzzle.begin(), puzzle.end()});
    if (is_new && aim_.rated) {
      entry->second = rater_.rate(puzzle.data(), {}, aim_.max_rating);
      attempt_.work += entry->second.work;
    }
    return entry->second;
  }

  // A lower bound will do only from 7.5 up, and never under an upper limit.
  bool is_too_hard(const Grid& puzzle) {
    const Grade& found = grade(puzzle);
    return aim_.rated && !found.exact && (aim_.max_rating < kNoCeiling || found.rating < 75);
  }

  int rating_miss(const Grid& puzzle) {
    if (!aim_.rated) return 0;
    if (is_too_hard(puzzle)) return kPerClue / 2;
    return std::min(miss_of(grade(puzzle), aim_), kPerClue / 2);
  }

  int miss(const Grid& puzzle) {
    const int clues = clue_count(puzzle);
    const int off = std::max({0, clues - aim_.max_clues, aim_.min_clues - clues});
    return off ? off * kPerClue : rating_miss(puzzle);
  }

  static int clue_count(const Grid& puzzle) {
    return puzzle.size() - std::ranges::count(puzzle, 0);
  }

 private:
  const Aim& aim_;
  Rater& rater_;
  Attempt& attempt_;
  std::unordered_map<std::string, Grade> grades_;
};

}  // namespace sudoku
