#pragma once

#include "generate/attempt.hpp"

namespace sudoku {

// Digs one puzzle with all the lanes, for rules that no other puzzle shares. The result is that of
// trying the orbits one after another, however many lanes there are.
void dig_in_parallel(Lanes& lanes, Logic logic, std::vector<const Orbit*> untried, Grid& puzzle);

}  // namespace sudoku
