// Vectors whose lanes are different puzzles, and the few operations that C++ lacks for them.
//
//              lane 0    lane 1    lane 2   ...
//   cell 0   [ mask    | mask    | mask    |    ]   one vector
//   cell 1   [ mask    | mask    | mask    |    ]
//   ...        puzzle A  puzzle B  puzzle C
//
// A mask has a bit for each symbol: 16 bits up to 16x16, and 32 (so half the lanes) above.

template <class Word>
struct VectorOf {
  typedef Word type __attribute__((vector_size(LEVEL_BYTES)));
};

template <class Word>
using Vector = typename VectorOf<Word>::type;

template <class Word>
inline constexpr int kLaneCount = LEVEL_BYTES / sizeof(Word);

#define VECTOR_OP    \
  template <class V> \
  [[gnu::always_inline]] inline

// The lanes that are not zero.
VECTOR_OP LaneSet lanes_in(V v) {
  [[maybe_unused]] constexpr bool kNarrow = sizeof(v[0]) == 2;
#if LEVEL_BYTES == 64
  const __m512i bits = (__m512i)v;
  return kNarrow ? _mm512_test_epi16_mask(bits, bits) : _mm512_test_epi32_mask(bits, bits);
#elif LEVEL_BYTES == 32
  const __m256i set = (__m256i)(v != 0);
  if (!kNarrow) return _mm256_movemask_ps((__m256)set);
  return _mm_movemask_epi8(
      _mm_packs_epi16(_mm256_castsi256_si128(set), _mm256_extracti128_si256(set, 1)));
#else
  LaneSet lanes = 0;
  for (size_t lane = 0; lane < sizeof(v) / sizeof(v[0]); ++lane) lanes |= (v[lane] != 0) << lane;
  return lanes;
#endif
}

// All ones in the given lanes, and zero in the others.
VECTOR_OP V spread(LaneSet lanes) {
#if LEVEL_BYTES == 64
  const __m512i ones = _mm512_set1_epi32(-1);
  return (V)(sizeof(V{}[0]) == 2 ? _mm512_maskz_mov_epi16(lanes, ones)
                                 : _mm512_maskz_mov_epi32(lanes, ones));
#else
  using Word = std::remove_cvref_t<decltype(V{}[0])>;
  V bits{};
  for (int lane = 0; lane < kLaneCount<Word>; ++lane) bits[lane] = 1 << lane;
  return (V)((bits & static_cast<Word>(lanes)) != 0);
#endif
}

VECTOR_OP V without_lowest(V v) { return v & (v - 1); }

// The masks that have one bit, and zero for those with more.
VECTOR_OP V if_single(V v) { return (v & (v - 1)) == 0 ? v : V{}; }

VECTOR_OP V count_bits(V v) {
  using Word = std::remove_cvref_t<decltype(v[0])>;
  v -= (v >> 1) & static_cast<Word>(0x55555555);
  v = (v & static_cast<Word>(0x33333333)) + ((v >> 2) & static_cast<Word>(0x33333333));
  v = (v + (v >> 4)) & static_cast<Word>(0x0f0f0f0f);
  if constexpr (sizeof(Word) == 4) v += v >> 16;
  return (v + (v >> 8)) & 63;
}

// A vector's place in an array, in bytes, which saves a shift for each load.
using Offset = uint32_t;

inline Offset offset_of(int index) { return index * LEVEL_BYTES; }

VECTOR_OP V& at(V* vectors, Offset offset) {
  return *reinterpret_cast<V*>(reinterpret_cast<char*>(vectors) + offset);
}

// Keeps the compiler from two costly ideas: holding a unit's cells on the stack from one pass to
// the next, and turning the plain copy of one lane into hundreds of shuffles.
[[gnu::always_inline]] inline void forget_memory() { asm volatile("" ::: "memory"); }
