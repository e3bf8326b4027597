#pragma once

#include "dig/lane.hpp"
#include "generate/judge.hpp"

namespace sudoku {

// What every attempt on one set of rules shares.
struct DigContext {
  const Rules& rules;
  const Rules* plain;  // Without the extra units, if there are any.
  Grader& grader;
  uint64_t step_work;
  RecoveryLanes* own_lanes;  // All of them, if only one attempt has these rules.
};

// The strongest logic that lanes need for an aim.
Logic logic_for(const Rules& rules, const Aim& aim);

// Turns an attempt's solution into a puzzle by taking clues away.
Task dig_puzzle(Lane& lane, const DigContext& context, Attempt& attempt);

// Turns an attempt's solution into a puzzle by changing the symbols in the aim's pattern.
Task fit_pattern(Lane& lane, const DigContext& context, Attempt& attempt);

}  // namespace sudoku
