// Compiles the vector code for LEVEL_TARGET, with vectors of LEVEL_BYTES.
//
// The target is set by a pragma, after every shared header, and not by a compiler flag. With a
// flag, the linker could keep the AVX-512 copy of an inline function that the baseline calls too.
#include <algorithm>
#include <bit>
#include <climits>
#include <cstring>
#include <numeric>
#include <type_traits>
#include <utility>

#include "dig/cuts.hpp"
#include "simd/level.hpp"
#include "stop.hpp"
#if defined(__x86_64__)
#include <immintrin.h>
#endif

#define PRAGMA(text) _Pragma(#text)
#define PUSH_CLANG_TARGET(name) \
  PRAGMA(clang attribute push(__attribute__((target(name))), apply_to = function))
#define PUSH_GCC_TARGET(name) PRAGMA(GCC push_options) PRAGMA(GCC target(name))

#if defined(LEVEL_TARGET) && defined(__clang__)
PUSH_CLANG_TARGET(LEVEL_TARGET)
#elif defined(LEVEL_TARGET)
PUSH_GCC_TARGET(LEVEL_TARGET)
#endif

namespace sudoku {
namespace {
// clang-format off
#include "simd/vector.hpp"
#include "simd/vectors.hpp"
#include "simd/unit_table.hpp"
#include "search/lane_search.hpp"
#include "dig/harder.hpp"
#include "dig/recovery_lanes.hpp"
#include "dig/trial_sweeps.hpp"
#include "dig/trial_lanes.hpp"
#include "walk/places.hpp"
#include "walk/vector_scout.hpp"
// clang-format on

template <class Base, template <class, int> class Machine>
std::unique_ptr<Base> make_lanes(const Rules& rules, Logic strongest) {
  const int size = rules.size();
  if (size == 9) return std::unique_ptr<Base>(new Machine<uint16_t, 9>(rules, strongest));
  if (size == 16) return std::unique_ptr<Base>(new Machine<uint16_t, 16>(rules, strongest));
  if (size < 16) return std::unique_ptr<Base>(new Machine<uint16_t, 0>(rules, strongest));
  return std::unique_ptr<Base>(new Machine<uint32_t, 0>(rules, strongest));
}

constexpr Level level_called(const char* name) {
  return {name, search_in_lanes, make_lanes<TrialLanes, VectorTrialLanes>,
          make_lanes<RecoveryLanes, VectorRecoveryLanes>, make_scout};
}

}  // namespace
}  // namespace sudoku

#if defined(LEVEL_TARGET) && defined(__clang__)
#pragma clang attribute pop
#elif defined(LEVEL_TARGET)
#pragma GCC pop_options
#endif
