#define LEVEL_BYTES 16  // SSE2 or NEON, which every 64-bit processor has.
#include "simd/compile_level.hpp"

namespace sudoku {
extern const Level kBaseline = level_called("baseline");
}
