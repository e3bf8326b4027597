// Each symbol has a bit for every cell that may still take it, so placing one is a single AND.
#include "search/lone_search.hpp"

#include <algorithm>
#include <bit>

namespace sudoku {
namespace {

using Cells = unsigned __int128;
constexpr int kLargestSize = 11;
static_assert((kLargestSize + 1) * (kLargestSize + 1) > kMostLoneCells);

int first_of(Cells cells) {
  const uint64_t low = cells;
  return low ? std::countr_zero(low) : 64 + std::countr_zero(uint64_t(cells >> 64));
}

int count_of(Cells cells) {
  return std::popcount(uint64_t(cells)) + std::popcount(uint64_t(cells >> 64));
}

class LoneSearch {
 public:
  LoneSearch(const Rules& rules, const SearchJob& job)
      : job_(job), size_(rules.size()), cell_count_(rules.cell_count()) {
    for (int cell = 0; cell < cell_count_; ++cell) start_.open |= itself_[cell] = Cells{1} << cell;
    for (int unit = 0; unit < rules.unit_count(); ++unit) {
      Cells members = 0;
      for (Cell cell : rules.units()[unit].cells) members |= itself_[cell];
      members_[unit] = members;
    }
    for (int cell = 0; cell < cell_count_; ++cell) {
      seen_from_[cell] = units_of_[cell] = 0;
      for (Seat seat : rules.seats(cell))
        seen_from_[cell] |= members_[seat.unit], units_of_[cell] |= uint64_t{1} << seat.unit;
    }
    std::fill_n(start_.places, size_, start_.open);
    std::fill_n(start_.wanting, size_, ~uint64_t{0} >> (64 - rules.unit_count()));
  }

  void run() {
    bool clash = false;
    for (int cell = 0; cell < cell_count_; ++cell) {
      if (job_.puzzles[cell]) clash |= !place(start_, cell, job_.puzzles[cell] - 1);
    }
    if (!clash) search(start_);
    *job_.decided = guesses_ <= job_.budget;
  }

 private:
  struct Board {
    Cells open;
    Cells places[kLargestSize];       // They count only where they are open.
    uint64_t wanting[kLargestSize];   // The units that lack the symbol.
    uint8_t looked_at[kLargestSize];  // How many places it had at the last look for hidden singles.
  };
  enum class Found { kNothing, kSingles, kClash };

  bool place(Board& board, int cell, int symbol) {
    if (!(board.places[symbol] & board.open & itself_[cell])) return false;
    board.open &= ~itself_[cell];
    board.places[symbol] &= ~seen_from_[cell];
    board.wanting[symbol] &= ~units_of_[cell];
    grid_[cell] = symbol + 1;
    return true;
  }

  Found naked_singles(Board& board) {
    Cells twice = 0, once = 0;
    for (int symbol = 0; symbol < size_; ++symbol)
      twice |= once & board.places[symbol], once |= board.places[symbol];
    if (board.open & ~once) return Found::kClash;
    const Cells singles = board.open & ~twice;
    if (!singles) return Found::kNothing;
    for (int symbol = 0; symbol < size_; ++symbol) {
      for (Cells cells = board.places[symbol] & singles; cells; cells &= cells - 1) {
        if (!place(board, first_of(cells), symbol)) return Found::kClash;
      }
    }
    return Found::kSingles;
  }

  Found hidden_singles(Board& board) {
    Found found = Found::kNothing;
    for (int symbol = 0; symbol < size_; ++symbol) {
      const Cells places = board.places[symbol] & board.open;
      const int count = count_of(places) + 1;
      if (count == board.looked_at[symbol]) continue;
      board.looked_at[symbol] = count;
      for (uint64_t units = board.wanting[symbol]; units; units &= units - 1) {
        const Cells here = places & members_[std::countr_zero(units)];
        if (here & (here - 1)) continue;
        if (!here || !place(board, first_of(here), symbol)) return Found::kClash;
        units &= board.wanting[symbol] | (units & -units);
        found = Found::kSingles;
      }
    }
    return found;
  }

  // Of the cells with the fewest candidates, the one that sees the most open cells.
  int cell_to_guess(const Board& board) const {
    Cells with_more[kLargestSize + 1] = {};  // More than so many candidates.
    Cells fewest = 0;
    for (int most = 2; !fewest; ++most) {
      std::fill_n(with_more, most + 1, 0);
      for (int symbol = 0; symbol < size_; ++symbol) {
        for (int n = most; n; --n) with_more[n] |= with_more[n - 1] & board.places[symbol];
        with_more[0] |= board.places[symbol];
      }
      fewest = board.open & ~with_more[most];
    }
    int best = 0, most_seen = 0;
    for (; fewest; fewest &= fewest - 1) {
      const int cell = first_of(fewest), seen = count_of(seen_from_[cell] & board.open);
      if (seen > most_seen) best = cell, most_seen = seen;
    }
    return best;
  }

  // Returns whether to go on.
  bool search(Board& board) {
    for (Found found = Found::kSingles; board.open && found == Found::kSingles;) {
      found = naked_singles(board);
      if (found == Found::kNothing) found = hidden_singles(board);
      if (found == Found::kClash) return true;
    }
    if (!board.open) return count_solution();
    const int cell = cell_to_guess(board);
    for (int symbol = 0; symbol < size_; ++symbol) {
      if (!(board.places[symbol] & itself_[cell])) continue;
      Board guessed = board;
      place(guessed, cell, symbol);
      if (++guesses_ > job_.budget || !search(guessed)) return false;
    }
    return true;
  }

  bool count_solution() {
    const int64_t found = ++*job_.solutions;
    if (found <= 2) std::copy_n(grid_, cell_count_, found == 1 ? job_.first : job_.second);
    return found < job_.limit;
  }

  const SearchJob& job_;
  const int size_, cell_count_;
  Cells itself_[kMostLoneCells], seen_from_[kMostLoneCells], members_[kMostLoneUnits];
  uint64_t units_of_[kMostLoneCells];
  Symbol grid_[kMostLoneCells];
  Board start_{};
  int64_t guesses_ = 0;
};

}  // namespace

void search_alone(const Rules& rules, const SearchJob& job) { LoneSearch(rules, job).run(); }

}  // namespace sudoku
