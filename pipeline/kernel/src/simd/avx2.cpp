#if defined(__x86_64__)
#define LEVEL_BYTES 32
#define LEVEL_TARGET "avx2,popcnt"
#include "simd/compile_level.hpp"

namespace sudoku {
extern const Level kAvx2 = level_called("avx2");
}
#endif
