// The digger's deductions: branch-free passes over the table of units, for all lanes at once.

// kSize is the grid's size where that is worth unrolling for, and otherwise 0.
template <class Word, int kSize>
class Sweeps {
  using V = Vector<Word>;
  static constexpr int kRoom = kSize ? kSize : kMaxSize;

 public:
  struct Swept {
    V changed, broken;
  };

  Sweeps(const Rules& rules, Logic strongest)
      : rules_(rules),
        placed_(rules.unit_count()),
        allowed_(rules.cell_count()),
        confined_(strongest > Logic::kSingles ? 2 * rules.crossings().size() : 0) {
    for (const Unit& unit : rules.units())
      cells_.insert(cells_.end(), unit.cells.begin(), unit.cells.end());
    if (strongest > Logic::kSingles) cuts_ = cut_units(rules);
  }

  // For each unit, the symbols that the last sweep for singles saw placed in it.
  const V* placed() { return placed_.data(); }

  // A symbol that only one cell of a box can take goes there. On this board, unlike the others,
  // an open cell is zero: one with a single candidate must not count as solved.
  V box_singles(V* board) {
    V* const placed = placed_.data();
    const int units = rules_.unit_count();
    for (int unit = 0; unit < units; ++unit) {
      const Cell* cell = cells_of(unit);
      V symbols = V{} + static_cast<Word>(~rules_.all_symbols());
      for (int i = 0; i < size(); ++i) symbols |= board[cell[i]];
      placed[unit] = symbols;
    }
    V changed{};
    for (int unit = 0; unit < units; ++unit) {
      if (!rules_.rates_as_box(unit)) continue;
      const Cell* cell = cells_of(unit);
      V candidates[kRoom], once{}, twice{};
      for (int i = 0; i < size(); ++i) {
        V seen{};
        for (Seat seat : rules_.seats(cell[i])) seen |= placed[seat.unit];
        candidates[i] = board[cell[i]] == 0 ? ~seen : V{};
        twice |= once & candidates[i];
        once |= candidates[i];
      }
      changed |= once & ~twice;
      for (int i = 0; i < size(); ++i) {
        const V found = candidates[i] & ~twice;
        board[cell[i]] |= found;
        for (Seat seat : rules_.seats(cell[i])) placed[seat.unit] |= found;
      }
    }
    return changed;
  }

  // A cell with one candidate takes it from the rest of its unit, and a symbol with one place in
  // a unit goes there. With kGuessing, a broken unit is noticed, and its count in `faults` rises.
  template <bool kGuessing>
  Swept singles(V* board, V* faults) {
    const Word all = rules_.all_symbols();
    V* const placed_in = placed_.data();
    Swept swept{};
    for (int unit = 0, units = rules_.unit_count(); unit < units; ++unit) {
      const Cell* cell = cells_of(unit);
      V masks[kRoom], once{}, twice{}, placed{}, repeated{};
      for (int i = 0; i < size(); ++i) {
        masks[i] = board[cell[i]];
        const V single = if_single(masks[i]);
        if constexpr (kGuessing) repeated |= placed & single;
        placed |= single;
        twice |= once & masks[i];
        once |= masks[i];
      }
      const V hidden = ~twice, open = ~placed;
      for (int i = 0; i < size(); ++i) {
        const V kept = masks[i] & ((masks[i] & hidden) != 0 ? hidden : open);
        // Nothing is kept of a solved cell, or of one that the others have starved.
        const V after = kept != 0 ? kept : kGuessing ? masks[i] & -masks[i] : masks[i];
        swept.changed |= after ^ masks[i];
        board[cell[i]] = after;
      }
      if constexpr (kGuessing) {
        const V fault = repeated | (once ^ all);
        faults[unit] -= (V)(fault != 0) & (V)(swept.broken == 0);
        swept.broken |= fault;
        placed_in[unit] = placed;
      }
    }
    return swept;
  }

  // Each cell of a pair keeps what goes with some candidate of the other.
  void obey(const Ban& ban, V* board, Swept& swept) {
    V rows[kRoom], *const allowed = allowed_.data();
    const Table& table = ban.kind.table(false, ban.is_within_units);
    for (int i = 0; i < size(); ++i) rows[i] = V{} + static_cast<Word>(table.with(Mask{1} << i));
    for (int cell = 0, n = rules_.cell_count(); cell < n; ++cell) {
      V symbols{};
      for (int i = 0; i < size(); ++i) {
        const Word symbol = Word{1} << i;
        symbols = (board[cell] & symbol) != 0 ? symbols | rows[i] : symbols;
      }
      allowed[cell] = symbols;
    }
    V changed{};
    for (const auto [a, b] : ban.pairs) {
      changed |= (board[a] & ~allowed[b]) | (board[b] & ~allowed[a]);
      board[a] &= allowed[b], board[b] &= allowed[a];
    }
    swept.changed |= changed;
    for (int cell = 0, n = rules_.cell_count(); cell < n; ++cell)
      swept.broken |= (V)(board[cell] == 0);
  }

  // A symbol that one unit confines to the cells it shares with another leaves the rest of the
  // other.
  V locked_candidates(V* board, V lanes) {
    V* const confined = confined_.data();
    for (const Cut& cut : cuts_) {
      V once{}, twice{};
      for (const Piece& piece : cut) {
        V symbols{};
        for (Cell cell : piece.cells) symbols |= board[cell];
        twice |= once & symbols;
        once |= symbols;
        if (piece.side != kUnshared) confined[piece.side] = symbols;
      }
      for (const Piece& piece : cut) {
        if (piece.side != kUnshared) confined[piece.side] &= ~twice & lanes;
      }
    }
    V changed{};
    for (const Cut& cut : cuts_) {
      V claimed{};
      for (const Piece& piece : cut) {
        if (piece.side != kUnshared) claimed |= confined[piece.side ^ 1];
      }
      for (const Piece& piece : cut) {
        const V lost = piece.side == kUnshared ? claimed : claimed & ~confined[piece.side ^ 1];
        for (Cell cell : piece.cells) {
          changed |= board[cell] & lost;
          board[cell] &= ~lost;
        }
      }
    }
    return changed;
  }

  // Two cells of a unit with the same two candidates take them from the rest (a naked pair), and
  // two symbols with the same two places clear those cells of the others (a hidden pair).
  V pairs(V* board, V lanes) {
    V changed{};
    for (int unit = 0; unit < rules_.unit_count(); ++unit) {
      const Cell* cell = cells_of(unit);
      V masks[kRoom], once{}, twice{}, thrice{};
      for (int i = 0; i < size(); ++i) {
        masks[i] = board[cell[i]];
        thrice |= twice & masks[i];
        twice |= once & masks[i];
        once |= masks[i];
      }
      V naked{}, hidden{};
      for (int i = 1; i < size(); ++i) {
        const V two = if_single(without_lowest(masks[i])) != 0 ? masks[i] : V{};
        const V in_two_places = masks[i] & ~thrice;
        for (int j = 0; j < i; ++j) {
          naked = two == masks[j] ? naked | two : naked;
          const V shared = in_two_places & masks[j];
          hidden = without_lowest(shared) != 0 ? hidden | shared : hidden;
        }
      }
      naked &= lanes;
      hidden &= lanes;
      for (int i = 0; i < size(); ++i) {
        V after = (masks[i] & ~naked) != 0 ? masks[i] & ~naked : masks[i];
        after = (after & hidden) != 0 ? after & hidden : after;
        changed |= after ^ masks[i];
        board[cell[i]] = after;
      }
    }
    return changed;
  }

 private:
  int size() const { return kSize ? kSize : rules_.size(); }
  const Cell* cells_of(int unit) const { return cells_.data() + unit * size(); }

  const Rules& rules_;
  std::vector<Cell> cells_;
  std::vector<Cut> cuts_;
  Vectors<Word> placed_, allowed_;
  Vectors<Word> confined_;  // For each side of a crossing, the symbols that it confines there.
};
