// What a trial deduces in each step, and where it guesses: branch-free passes for all lanes at
// once.

template <class Word, int kSize>
class TrialSweeps {
  using V = Vector<Word>;
  static constexpr int kRoom = UnitTable<kSize>::kRoom;

 public:
  struct Swept {
    V changed, broken;
  };

  TrialSweeps(const Rules& rules, const UnitTable<kSize>& table)
      : rules_(rules),
        table_(table),
        faults_(rules.unit_count()),
        placed_(rules.unit_count()),
        weight_(rules.unit_count() + 1),
        allowed_(rules.cell_count()) {}

  // For each unit, how often it was the first to break.
  Vectors<Word>& faults() { return faults_; }

  // A cell with one candidate takes it from the rest of its unit, and a symbol with one place in
  // a unit goes there.
  [[gnu::noinline]] Swept singles(V* board) {
    const int size = table_.size();
    const Word all = rules_.all_symbols();
    V *const placed_in = placed_.data(), *const faults = faults_.data();
    Swept swept{};
    for (int unit = 0, units = table_.unit_count(); unit < units; ++unit) {
      const Offset* cell = table_.cells_of(unit);
      V once{}, twice{}, placed{}, repeated{};
#pragma GCC unroll 4
      for (int i = 0; i < size; ++i) {
        const V mask = at(board, cell[i]), single = if_single(mask);
        repeated |= placed & single;
        placed |= single;
        twice |= once & mask;
        once |= mask;
      }
      const V hidden = ~twice, open = ~placed;
#pragma GCC unroll 4
      for (int i = 0; i < size; ++i) {
        const V mask = at(board, cell[i]), kept = mask & ((mask & hidden) != 0 ? hidden : open);
        // Nothing is kept of a solved cell, or of one that the others have starved.
        const V after = kept != 0 ? kept : mask & -mask;
        swept.changed |= after ^ mask;
        at(board, cell[i]) = after;
      }
      const V fault = repeated | (once ^ all);
      faults[unit] -= (V)(fault != 0) & (V)(swept.broken == 0);
      swept.broken |= fault;
      placed_in[unit] = placed;
    }
    return swept;
  }

  // Each cell of a pair keeps what goes with some candidate of the other.
  void obey(const Ban& ban, V* board, Swept& swept) {
    V rows[kRoom], *const allowed = allowed_.data();
    const int size = table_.size();
    const Table& table = ban.kind.table(false, ban.is_within_units);
    for (int i = 0; i < size; ++i) rows[i] = V{} + static_cast<Word>(table.with(Mask{1} << i));
    for (int cell = 0, n = rules_.cell_count(); cell < n; ++cell) {
      V symbols{};
      for (int i = 0; i < size; ++i) {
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

  // In each lane, the cell with the most faults in its units for the fewest candidates; one past
  // the last if the board is solved.
  V cells_to_guess(V* board, LaneSet guessing) {
    const int units = table_.unit_count();
    V *faults = faults_.data(), *weight = weight_.data(), any{};
    for (int unit = 0; unit < units; ++unit) any |= faults[unit];
    const V fading = (V)(any > 63) & spread<V>(guessing);
    for (int unit = 0; unit < units; ++unit) {
      faults[unit] = fading != 0 ? faults[unit] >> 1 : faults[unit];
      weight[unit] =
          faults[unit] * 8 + count_bits(placed_[unit] ^ static_cast<Word>(rules_.all_symbols()));
    }
    return table_.depth() == kUsualDepth ? best_cells<kUsualDepth>(board) : best_cells<0>(board);
  }

 private:
  template <int kDepth>
  [[gnu::noinline]] V best_cells(V* board) {
    const int cells = rules_.cell_count(), depth = kDepth ? kDepth : table_.depth();
    const Offset* unit = table_.units_of_cells();
    V *const weight = weight_.data(), best{}, best_cell = V{} + static_cast<Word>(cells), here{};
    for (int cell = 0; cell < cells; ++cell, here += 1) {
      V score{}, extra = without_lowest(board[cell]);
      for (int k = 0; k < depth; ++k) score += at(weight, *unit++);
      score = extra != 0 ? score | 16 : V{};
      for (int shift : {2, 1, 1}) {
        extra = without_lowest(extra);
        score = extra != 0 ? score >> shift : score;
      }
      score |= (V)(board[cell] == 0);
      best_cell = score > best ? here : best_cell;
      best = score > best ? score : best;
    }
    return best_cell;
  }

  const Rules& rules_;
  const UnitTable<kSize>& table_;
  Vectors<Word> faults_, placed_, weight_;  // For each unit.
  Vectors<Word> allowed_;                   // For each cell.
};
