// Unique rectangle or loop: cells that meet every unit in pairs cannot all be down to the same two
// symbols, for those could be exchanged to give a second solution.
#include <tuple>

#include "rate/deadly.hpp"
#include "rate/instances.hpp"

namespace sudoku::rating {
namespace {

constexpr int kLargestSet = 4;

class LoopFinder {
 public:
  explicit LoopFinder(Search& search)
      : search_(search), layout_(search.layout), position_(search.position) {}

  void find() {
    for (start_ = 0; start_ < layout_.cell_count(); ++start_) {
      pair_ = position_.candidates(start_);
      if (size_of(pair_) == 2) try_cell(start_, kEven, 0);
    }
    if (best_) search_.moves.add(best_->technique) = std::move(*best_);
  }

 private:
  // The cells fall in two halves, one for each symbol, and a unit takes one cell of each or none.
  static constexpr uint8_t kEven = 1, kOdd = 2, kPaired = kEven | kOdd;

  Mask places_of_pair(int unit) const {
    return position_.places(unit, first_of(pair_)) &
           position_.places(unit, first_of(pair_ & (pair_ - 1)));
  }

  void try_cell(Cell cell, uint8_t half, Mask extras) {
    search_.work.spend(15);
    const Mask own_extras = position_.candidates(cell) & ~pair_;
    extras |= own_extras;
    // A loop is found from its first cell with two candidates. No form has three guards unless
    // they share one extra.
    if (!own_extras && cell < start_) return;
    if (guards_.size() + (own_extras != 0) > 2 && size_of(extras) > 1) return;
    for (Seat seat : layout_.seats(cell)) {
      if (halves_[seat.unit] & half || size_of(places_of_pair(seat.unit)) < 2) return;
    }
    for (Seat seat : layout_.seats(cell)) halves_[seat.unit] |= half;
    loop_.push_back(cell);
    if (own_extras) guards_.push_back(cell);
    pair_next_unit(extras);
    if (own_extras) guards_.pop_back();
    loop_.pop_back();
    for (Seat seat : layout_.seats(cell)) halves_[seat.unit] &= ~half;
  }

  void pair_next_unit(Mask extras) {
    for (Cell cell : loop_) {
      for (Seat seat : layout_.seats(cell)) {
        if (halves_[seat.unit] == kPaired) continue;
        const uint8_t half = kPaired ^ halves_[seat.unit];
        for (int place : Each(places_of_pair(seat.unit) & ~bit(seat.place))) {
          try_cell(layout_.cell(seat.unit, place), half, extras);
        }
        return;
      }
    }
    use_loop(extras);
  }

  void use_loop(Mask extras) {
    search_.work.spend(200);
    // A ladder may give rectangles a rung of their own.
    if (loop_.size() == 4 && &search_.ladder.rung("unique-rectangle") != &search_.rung) return;
    if (guards_.size() == 1) {
      // Type 1: the only guard holds neither of the pair.
      begin(kOneGuard).strike(guards_[0], pair_);
      return offer();
    }
    if (size_of(extras) == 1) {
      // Type 2: the only extra leaves every cell that sees all the guards.
      begin(kOneExtra).helper_symbols = extras;
      search_.strike_seen_by_all(move_, guards_, first_of(extras));
      offer();
    }
    if (guards_.size() != 2) return;
    for (int size = size_of(extras); size >= 2 && size <= kLargestSet; ++size) {
      for (Seat seat : layout_.seats(guards_[0])) {
        const Mask guards = guard_places(layout_, seat.unit, guards_);
        const int open = size_of(position_.open_places(seat.unit));
        if (guards && 2 * size <= open) use_naked_sets(seat.unit, guards, extras, size);
        if (guards && 2 * size < open) use_hidden_sets(seat.unit, guards, extras, size);
      }
    }
    for (int symbol : Each(pair_)) use_locked_guards(symbol);
  }

  void use_naked_sets(int unit, Mask guards, Mask extras, int size) {
    const Mask shared =
        position_.candidates(guards_[0]) & position_.candidates(guards_[1]) & extras;
    for_each_guard_set(search_, unit, guards, extras, size, [&](Mask places, Mask symbols) {
      if ((shared | candidates_among(position_, unit, places)) != symbols) return;
      begin_set(kNakedSet, unit, places, symbols, size - 1);
      for (int symbol : Each(symbols))
        search_.strike_places(move_, unit, ~(places | guards), symbol);
      offer();
    });
  }

  // Type 3, hidden: at most one guard holds one of the pair, so the two count as one place in a
  // hidden set that includes the pair.
  void use_hidden_sets(int unit, Mask guards, Mask extras, int size) {
    SetFinder finder(size);
    for (int symbol : Each(position_.missing_symbols(unit) & ~pair_ & ~extras)) {
      finder.offer(symbol, position_.places(unit, symbol));
    }
    Mask start = 0;
    for (int symbol : Each(pair_)) start |= position_.places(unit, symbol);
    start &= ~bit(first_of(guards));
    search_.work.spend(2 *
                       finder.for_each_completion(start, size - 2, [&](Mask symbols, Mask places) {
                         begin_set(kHiddenSet, unit, places & ~guards, symbols | pair_, size - 2);
                         for (int place : Each(places & ~guards)) {
                           const Cell cell = layout_.cell(unit, place);
                           move_.strike(cell, position_.candidates(cell) & ~move_.helper_symbols);
                         }
                         offer();
                       }));
  }

  // Type 4: if a unit has one of the pair only in the two guards, neither holds the other.
  void use_locked_guards(int symbol) {
    for (Seat seat : layout_.seats(guards_[0])) {
      if (position_.places(seat.unit, symbol) != guard_places(layout_, seat.unit, guards_))
        continue;
      begin(kLockedGuards).units = {seat.unit};
      move_.helper_symbols = bit(symbol);
      for (Cell cell : guards_) move_.strike(cell, pair_ & ~bit(symbol));
      offer();
    }
  }

  Move& begin(DeadlyForm form) {
    const size_t length = loop_.size();
    move_.reset(search_.ladder.technique(length == 4 ? "unique-rectangle" : "unique-loop"));
    move_.rating += length >= 10 ? 4 : length == 8 ? 1 : 0;
    move_.form = form;
    move_.cells = loop_;
    move_.guards = guards_;
    move_.symbols = pair_;
    return move_;
  }

  void begin_set(DeadlyForm form, int unit, Mask places, Mask symbols, int added_rating) {
    begin(form).rating += added_rating;
    move_.units.push_back(unit);
    move_.helper_symbols = symbols;
    search_.list_cells(move_.helper_cells, unit, places);
  }

  void offer() {
    const auto rank = [](const Move& move) {
      return std::tuple(move.rating, move.form == kHiddenSet ? int{kNakedSet} : move.form);
    };
    if (move_.is_idle()) return;
    if (search_.every) {
      search_.add_move() = move_;
    } else if (!best_ || rank(move_) < rank(*best_)) {
      best_ = move_;
    }
  }

  Search& search_;
  const Layout& layout_;
  const Position& position_;
  Cell start_ = 0;
  Mask pair_ = 0;
  std::array<uint8_t, kMaxUnits> halves_ = {};
  std::vector<Cell> loop_, guards_;
  Move move_;
  std::optional<Move> best_;
};

}  // namespace

void find_unique_loop(Search& search) {
  LoopFinder(search).find();
  drop_repeats(search);
}

}  // namespace sudoku::rating
