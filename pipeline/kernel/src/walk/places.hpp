// A board for one puzzle at a time, whose lanes are units. A walk's next question hangs on the last
// answer, so it could not keep lanes of different puzzles busy.
//
//                unit 0     unit 1     unit 2    ...
//   symbol 1   [ n places | n places | n places |    ]   a bit for each place that it may take,
//   symbol 2   [ n places | n places | n places |    ]   and n while the unit still needs it
//   ...
//   open       [   places |   places |   places |    ]   the cells that are not filled
//
// A cell has a bit in each of its units. Filling it is two ANDs with its rows of a table.

// Symbols count from 0 here.
struct Choice {
  int cell, symbol;
};

// kSize is the grid's size where that is worth unrolling for, and otherwise 0.
template <int kSize, int kUnits>
class Places {
  using V = Vector<uint16_t>;
  typedef uint16_t Part __attribute__((vector_size(LEVEL_BYTES), may_alias));
  static constexpr int kLanes = kLaneCount<uint16_t>, kWidth = kUnits / kLanes;
  static constexpr int kRoom = kSize ? kSize : Scout::kLargestSize;
  static constexpr uint16_t kNeeded = 1 << Scout::kLargestSize;

  // A mask for each unit.
  struct alignas(64) Row {
    uint16_t masks[kUnits];

    Part& part(int index) { return reinterpret_cast<Part*>(masks)[index]; }
    V part(int index) const { return reinterpret_cast<const Part*>(masks)[index]; }
    void strike(const Row& other) {
      for (int i = 0; i < kWidth; ++i) part(i) &= ~other.part(i);
    }
    uint64_t units() const {
      uint64_t units = 0;
      for (int i = 0; i < kWidth; ++i) units |= uint64_t{lanes_in(part(i))} << i * kLanes;
      return units;
    }
  };

 public:
  struct Board {
    Row open, of[kRoom];
  };

  explicit Places(const Rules& rules)
      : size_(rules.size()), tables_(rules.cell_count()), grid_(rules.cell_count()) {
    for (int unit = 0; unit < rules.unit_count(); ++unit) {
      std::ranges::copy(rules.units()[unit].cells, std::back_inserter(cells_));
      blank_.open.masks[unit] = rules.all_symbols();
      for (Row& row : blank_.of) row.masks[unit] = rules.all_symbols() | kNeeded;
    }
    for (int cell = 0; cell < rules.cell_count(); ++cell) {
      Table& table = tables_[cell];
      table.seat = rules.seats(cell).front();
      for (Seat own : rules.seats(cell)) {
        table.own.masks[own.unit] = 1 << own.place;
        table.seen.masks[own.unit] |= kNeeded;
        for (Cell peer : rules.units()[own.unit].cells) {
          for (Seat seat : rules.seats(peer)) table.seen.masks[seat.unit] |= 1 << seat.place;
        }
      }
    }
  }

  int size() const { return kSize ? kSize : size_; }
  // The symbol last put in each cell, from 1. So it is the solution, once a board is full.
  const Grid& grid() const { return grid_; }
  uint64_t work() const { return sweeps_ * size() * kUnits / 4; }

  // Settled. The clues must have a solution.
  Board with_clues(const Grid& clues) {
    Board board = blank_;
    for (int cell = 0, n = grid_.size(); cell < n; ++cell) {
      if (clues[cell]) fill(board, {cell, clues[cell] - 1});
    }
    settle(board);
    return board;
  }

  void fill(Board& board, Choice choice) {
    board.open.strike(tables_[choice.cell].own);
    board.of[choice.symbol].strike(tables_[choice.cell].seen);
    grid_[choice.cell] = choice.symbol + 1;
  }

  void strike(Board& board, Choice choice) {
    board.of[choice.symbol].strike(tables_[choice.cell].own);
  }

  bool is_full(const Board& board) const { return !board.open.units(); }

  // None if the cell is filled.
  Mask candidates(const Board& board, int cell) const {
    const auto [unit, place] = tables_[cell].seat;
    Mask found = 0;
    for (int symbol = 0; symbol < size(); ++symbol)
      found |= (board.of[symbol].masks[unit] >> place & 1) << symbol;
    return board.open.masks[unit] >> place & 1 ? found : 0;
  }

  // The first units are the rows.
  int candidate_count(const Board& board) const {
    Row counts{};
    for (int i = 0; i * kLanes < size(); ++i) {
      for (int symbol = 0; symbol < size(); ++symbol)
        counts.part(i) += count_bits(board.of[symbol].part(i) & board.open.part(i));
    }
    return std::accumulate(counts.masks, counts.masks + size(), 0);
  }

  // Fills in singles until there are none, or for so many waves. False if the board breaks.
  bool settle(Board& board, int waves = INT_MAX) {
    for (; waves; --waves) {
      ++sweeps_;
      Row forced, digits[4];  // The symbol that is forced on each cell, in binary.
      V broken{};
      for (int i = 0; i < kWidth; ++i) {
        const V open = board.open.part(i);
        V places[kRoom], once{}, twice{}, any{}, bits[4] = {};
        for (int symbol = 0; symbol < size(); ++symbol) {
          const V left = board.of[symbol].part(i) & (open | kNeeded);
          broken = left == kNeeded ? left : broken;
          places[symbol] = left & open;
          twice |= once & places[symbol];
          once |= places[symbol];
        }
        broken |= once ^ open;
        for (int symbol = 0; symbol < size(); ++symbol) {
          const V own = places[symbol], found = without_lowest(own) == 0 ? own : own & ~twice;
          any |= found;
          for (int bit = 0; bit < 4; ++bit) bits[bit] |= symbol >> bit & 1 ? found : V{};
        }
        forced.part(i) = any;
        for (int bit = 0; bit < 4; ++bit) digits[bit].part(i) = bits[bit];
      }
      if (lanes_in(broken)) return false;
      uint64_t units = forced.units();
      if (!units) break;
      for (; units; units = forced.units()) {
        const int unit = std::countr_zero(units), place = std::countr_zero(forced.masks[unit]);
        int symbol = 0;
        for (int bit = 0; bit < 4; ++bit) symbol |= (digits[bit].masks[unit] >> place & 1) << bit;
        // Two symbols forced on one cell read as any third, but then the board is broken anyway.
        if (symbol >= size() || !(board.of[symbol].masks[unit] >> place & 1)) return false;
        const int cell = cell_at(unit, place);
        fill(board, {cell, symbol});
        forced.strike(tables_[cell].own);
      }
    }
    return true;
  }

  // Two choices to guess between, on a settled board that is not full. Where it can be so, one of
  // them must hold. The turn says which unit to look at first.
  std::array<Choice, 2> fork(const Board& board, int turn) const {
    const auto pick = [turn](uint64_t units) {
      return (std::countr_zero(std::rotr(units, turn % kUnits)) + turn % kUnits) % 64;
    };
    Row two, three;
    for (int i = 0; i < kWidth; ++i) {
      V once{}, twice{}, thrice{}, more{};
      for (int symbol = 0; symbol < size(); ++symbol) {
        const V places = board.of[symbol].part(i);
        more |= thrice & places, thrice |= twice & places, twice |= once & places, once |= places;
      }
      two.part(i) = board.open.part(i) & ~thrice, three.part(i) = board.open.part(i) & ~more;
    }
    const auto in_a_cell = [&](const Row& cells) -> std::array<Choice, 2> {
      const int unit = pick(cells.units()),
                cell = cell_at(unit, std::countr_zero(cells.masks[unit]));
      const Mask symbols = candidates(board, cell);
      return {{{cell, std::countr_zero(symbols)}, {cell, int(std::bit_width(symbols)) - 1}}};
    };
    if (two.units()) return in_a_cell(two);
    for (int tried = 0; tried < size(); ++tried) {
      const int symbol = (turn + tried) % size();
      for (int i = 0; i < kWidth; ++i) {
        const V places = board.of[symbol].part(i) & board.open.part(i);
        two.part(i) = without_lowest(without_lowest(places)) == 0 ? places : V{};
      }
      if (!two.units()) continue;
      const int unit = pick(two.units());
      const Mask places = two.masks[unit];
      return {{{cell_at(unit, std::countr_zero(places)), symbol},
               {cell_at(unit, std::bit_width(places) - 1), symbol}}};
    }
    return in_a_cell(three.units() ? three : board.open);
  }

 private:
  struct Table {
    Row own, seen;  // The cell's bits; and those of the cells that it sees, with its units' n.
    Seat seat;
  };

  int cell_at(int unit, int place) const { return cells_[unit * size() + place]; }

  const int size_;
  std::vector<Table> tables_;
  std::vector<Cell> cells_;  // Of each unit in turn.
  Board blank_ = {};
  Grid grid_;
  uint64_t sweeps_ = 0;
};
