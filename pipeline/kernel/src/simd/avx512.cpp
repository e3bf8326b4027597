#if defined(__x86_64__)
#define LEVEL_BYTES 64
#define LEVEL_TARGET "avx512bw,popcnt"
#include "simd/compile_level.hpp"

namespace sudoku {
extern const Level kAvx512 = level_called("avx512");
}
#endif
