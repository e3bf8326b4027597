#pragma once

#include "generate/attempt.hpp"

namespace sudoku {

// Digs one puzzle with all the lanes, for rules that no other puzzle shares. The result is that of
// trying the orbits one after another, however many lanes there are.
void dig_in_parallel(RecoveryLanes& lanes, const Rules& rules, Logic logic,
                     std::vector<const Orbit*> untried, const Grid& solution, Grid& puzzle);

}  // namespace sudoku
