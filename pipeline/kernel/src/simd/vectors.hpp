// An array of vectors, zero at first, whose lanes can also be read and written on their own.

template <class Word>
class Vectors {
  using V = Vector<Word>;
  // Processors shuffle quickly only within 16 bytes, so a square of this side is turned at a time.
  static constexpr int kSide = 16 / sizeof(Word);

 public:
  typedef Word __attribute__((may_alias)) LaneWord;

  explicit Vectors(size_t count) : count_(count), blocks_((count + kSide - 1) / kSide * kSide) {}

  V* data() { return reinterpret_cast<V*>(blocks_.data()); }
  V& operator[](size_t index) { return data()[index]; }
  LaneWord* words() { return reinterpret_cast<LaneWord*>(blocks_.data()); }
  LaneWord& at(size_t index, int lane) { return words()[index * kLaneCount<Word> + lane]; }

  template <class Item>
  void read_lane(int lane, Item* to) {
    const LaneWord* from = words() + lane;
#pragma GCC unroll 8
    for (size_t i = 0, n = count_; i < n; ++i) to[i] = from[i * kLaneCount<Word>], forget_memory();
  }

  template <class Item>
  void write_lane(int lane, const Item* from) {
    LaneWord* to = words() + lane;
#pragma GCC unroll 8
    for (size_t i = 0, n = count_; i < n; ++i) to[i * kLaneCount<Word>] = from[i], forget_memory();
  }

  void clear_lane(int lane) {
    LaneWord* to = words() + lane;
    for (size_t i = 0, n = count_; i < n; ++i) to[i * kLaneCount<Word>] = 0, forget_memory();
  }

  void copy_lanes(Vectors& other, LaneSet lanes) {
    const V chosen = spread<V>(lanes), *const from = other.data();
    V* const to = data();
    for (size_t i = 0, n = count_; i < n; ++i) to[i] = chosen != 0 ? from[i] : to[i];
  }

  // The words that `read_lanes` may write for a lane.
  size_t room() const { return blocks_.size(); }

  // Copies each of these lanes to its own place in `to`.
  [[gnu::noinline]] void read_lanes(LaneSet lanes, Word* const* to) {
    if (std::popcount(lanes) * 4 <= kLaneCount<Word>) {
      for (int lane : each_lane(lanes)) read_lane(lane, to[lane]);
      return;
    }
    Word unwanted[kMaxCells], *places[kLaneCount<Word>];
    for (int lane = 0; lane < kLaneCount<Word>; ++lane)
      places[lane] = lanes >> lane & 1 ? to[lane] : unwanted;
    const V* from = data();
    for (size_t first = 0, n = room(); first < n; first += kSide) {
      V rows[kSide];
      for (int i = 0; i < kSide; ++i) rows[i] = from[first + i];
      for (int span = 1; span < kSide; span *= 2) riffle(rows);
#pragma GCC unroll 32
      for (int lane = 0; lane < kLaneCount<Word>; ++lane)
        store_part(places[lane] + first, rows[lane % kSide], lane / kSide);
    }
  }

 private:
  template <size_t kLane>
  static constexpr Word kZipped =
      kLane / kSide * kSide + kLane % kSide / 2 + kLane % 2 * kLaneCount<Word>;

  // As a deck of cards is. Doing so once for each bit of an index turns the square over.
  [[gnu::always_inline]] static inline void riffle(V (&rows)[kSide]) {
    V mixed[kSide];
    constexpr std::make_index_sequence<kLaneCount<Word>> kLanes;
    for (int i = 0; i < kSide / 2; ++i) {
      mixed[2 * i] = zip<0>(rows[i], rows[i + kSide / 2], kLanes);
      mixed[2 * i + 1] = zip<kSide / 2>(rows[i], rows[i + kSide / 2], kLanes);
    }
    for (int i = 0; i < kSide; ++i) rows[i] = mixed[i];
  }

  // Within each 16 bytes, the words of a and b in turn, from kFirst on.
  template <int kFirst, size_t... kLane>
  [[gnu::always_inline]] static inline V zip(V a, V b, std::index_sequence<kLane...>) {
#if defined(__clang__)
    return __builtin_shufflevector(a, b, (kFirst + kZipped<kLane>)...);
#else
    return __builtin_shuffle(a, b, V{(kFirst + kZipped<kLane>)...});
#endif
  }

  [[gnu::always_inline]] static inline void store_part(Word* to, V v, int part) {
    typedef Word Part __attribute__((vector_size(16), aligned(sizeof(Word))));
    union {
      V whole;
      Part parts[LEVEL_BYTES / 16];
    } split{v};
    *reinterpret_cast<Part*>(to) = split.parts[part];
  }

  struct alignas(LEVEL_BYTES) Block {
    Word words[kLaneCount<Word>];
  };
  size_t count_;
  std::vector<Block> blocks_;
};
