// The vector code is compiled once for each level; one of them is chosen when the kernel runs.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "dig/lanes.hpp"
#include "search/search.hpp"
#include "walk/scout.hpp"

namespace sudoku {

struct Level {
  const char* name;
  void (*search)(const Rules&, const SearchJob&);
  std::unique_ptr<TrialLanes> (*make_trial_lanes)(const Rules&, Logic strongest);
  std::unique_ptr<RecoveryLanes> (*make_recovery_lanes)(const Rules&, Logic strongest);
  std::unique_ptr<Scout> (*make_scout)(const Rules&, const std::vector<Orbit>&);
};

// The levels that this processor can run, widest first.
std::vector<const Level*> supported_levels();

// Throws std::invalid_argument for a level that is not supported.
const Level& level_named(const std::string& name);

}  // namespace sudoku
