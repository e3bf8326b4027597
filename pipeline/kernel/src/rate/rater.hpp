// Grades a puzzle by solving it as a person would, always with the easiest technique that works.
#pragma once

#include <bitset>
#include <memory>

#include "marks/marks.hpp"
#include "rate/ladder.hpp"
#include "rate/move.hpp"

namespace sudoku {

inline constexpr int kNoCeiling = 1000;

using Techniques = std::bitset<kMaxTechniques>;

struct Grade {
  int rating = 0;          // In tenths; 0 for a finished grid.
  bool exact = true;       // Otherwise the solve stopped short, and the rating is a lower bound.
  Technique hardest = {};  // Of the steps taken.
  std::array<uint16_t, kMaxTechniques> counts = {};
  double effort = 0;
  bool is_avoidable = false;  // The rivals of a lesson's technique finish it too.
  uint64_t work = 0;          // Steps, each of about a nanosecond.
};

// A move as it was made: it strikes only candidates that were still there.
struct Step {
  int wave;  // The moves of one wave were all open at the same moment.
  rating::Move move;
  bool is_single = false;
};

class Rater {
 public:
  // The rules and the ladder must outlive the rater.
  Rater(const Rules& rules, const Ladder& ladder);
  Rater(Rater&&) noexcept;
  ~Rater();

  // Tries no technique above the ceiling, in tenths: a puzzle that needs one comes back at once
  // with a lower bound above the ceiling. The grade means little unless the puzzle is unique.
  Grade rate(const Symbol* puzzle, const Marks& marks, int ceiling = kNoCeiling);
  // The grade on a ladder of these techniques alone.
  Grade rate_with(const Symbol* puzzle, const Marks& marks, const Techniques& only);
  Grade explain(const Symbol* puzzle, const Marks& marks, std::vector<Step>& steps);
  // What one rung finds, even if an easier one works too, once these candidates are struck.
  // With `every`, no move is made, so instances that strike the same candidates all come back.
  std::vector<Step> find(const Symbol* puzzle, const Marks& marks,
                         std::span<const rating::Candidate> struck, const Rung& rung, bool every);

  class Solver;

 private:
  std::unique_ptr<Solver> solver_;
};

}  // namespace sudoku
