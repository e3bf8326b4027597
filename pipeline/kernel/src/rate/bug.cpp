// BUG (bivalue universal grave): with two candidates in every open cell and two places for every
// missing symbol, solutions come in pairs; so one of the candidates beyond that pattern holds.
#include "rate/deadly.hpp"
#include "rate/instances.hpp"

namespace sudoku::rating {
namespace {

constexpr int kLargestSet = 6;

class BugFinder {
 public:
  explicit BugFinder(Search& search)
      : search_(search), layout_(search.layout), position_(search.position) {}

  void find() {
    if (!find_extras() || !leaves_grave()) return;
    if (guards_.size() == 1) {
      // Type 1: the only guard holds one of its extras.
      begin(kOneGuard, 0).strike(guards_[0], position_.candidates(guards_[0]) & ~all_extras_);
      return search_.moves.drop_last_if_idle();
    }
    if (size_of(all_extras_) == 1) {
      // Type 2: the only extra leaves every cell that sees all the guards.
      search_.strike_seen_by_all(begin(kOneExtra, 1), guards_, first_of(all_extras_));
      search_.moves.drop_last_if_idle();
    }
    for (Seat seat : layout_.seats(guards_[0])) {
      const Mask guards = guard_places(layout_, seat.unit, guards_);
      if (size_of(guards) == 2 && wants_more()) use_locked_guards(seat.unit);
      for (int size = 2; guards && size_of(all_extras_) > 1 && size <= kLargestSet; ++size) {
        use_naked_sets(seat.unit, guards, size);
      }
    }
  }

 private:
  bool wants_more() const { return search_.every || search_.moves.empty(); }

  // A symbol with over two places in a unit is extra in the one of them with over two candidates.
  bool find_extras() {
    int crowded = 0;
    for (int cell = 0; cell < layout_.cell_count(); ++cell) {
      crowded += size_of(position_.candidates(cell)) > 2;
    }
    search_.work.spend(layout_.cell_count());
    // Guards that lead to a move all see one cell, and in practice lie within a unit or two.
    if (crowded == 0 || crowded > 2 * layout_.size()) return false;
    search_.work.spend(6 * layout_.unit_count() * layout_.size());
    extras_.assign(layout_.cell_count(), 0);
    for (int unit = 0; unit < layout_.unit_count(); ++unit) {
      Mask crowded_places = 0;
      for (int place : Each(position_.open_places(unit))) {
        crowded_places |= Mask{size_of(position_.candidates(unit, place)) > 2} << place;
      }
      for (int symbol : Each(position_.missing_symbols(unit))) {
        const Mask places = position_.places(unit, symbol);
        if (size_of(places) == 2) continue;
        if (!(places & crowded_places)) return false;
        if (size_of(places & crowded_places) > 1) continue;
        extras_[layout_.cell(unit, first_of(places & crowded_places))] |= bit(symbol);
        all_extras_ |= bit(symbol);
      }
    }
    return all_extras_ != 0;
  }

  bool leaves_grave() {
    for (int cell = 0; cell < layout_.cell_count(); ++cell) {
      const Mask candidates = position_.candidates(cell);
      if (candidates && size_of(candidates & ~extras_[cell]) != 2) return false;
      if (extras_[cell]) guards_.push_back(cell);
    }
    for (int unit = 0; unit < layout_.unit_count(); ++unit) {
      for (int symbol : Each(position_.missing_symbols(unit))) {
        int count = 0;
        for (int place : Each(position_.places(unit, symbol))) {
          count += !has(extras_[layout_.cell(unit, place)], symbol);
        }
        if (count != 2) return false;
      }
    }
    return true;
  }

  // Type 4: of two guards that share a symbol's only places in a unit, one holds it and the other
  // an extra.
  void use_locked_guards(int unit) {
    const Mask shared =
        position_.candidates(guards_[0]) & position_.candidates(guards_[1]) & ~all_extras_;
    if (size_of(shared) != 1) return;
    Move& move = begin(kLockedGuards, 1);
    move.units.push_back(unit);
    move.helper_symbols = shared;
    for (Cell cell : guards_)
      move.strike(cell, position_.candidates(cell) & ~extras_[cell] & ~shared);
  }

  void use_naked_sets(int unit, Mask guards, int size) {
    for_each_guard_set(search_, unit, guards, all_extras_, size, [&](Mask places, Mask symbols) {
      if (!wants_more() || candidates_among(position_, unit, places) != symbols) return;
      Move& move = begin(kNakedSet, size);
      move.units.push_back(unit);
      move.helper_symbols = symbols;
      search_.list_cells(move.helper_cells, unit, places);
      for (int symbol : Each(symbols))
        search_.strike_places(move, unit, ~(places | guards), symbol);
      search_.moves.drop_last_if_idle();
    });
  }

  Move& begin(DeadlyForm form, int added_rating) {
    Move& move = search_.add_move();
    move.form = form;
    move.rating += added_rating;
    move.cells = move.guards = guards_;
    move.helper_symbols = all_extras_;
    std::vector<Link>& extras = move.chains.emplace_back();
    for (Cell cell : guards_) {
      for (int symbol : Each(extras_[cell])) {
        extras.push_back({{cell, uint8_t(symbol)}, true, Link::kAssumed});
      }
    }
    return move;
  }

  Search& search_;
  const Layout& layout_;
  const Position& position_;
  std::vector<Mask> extras_;
  Mask all_extras_ = 0;
  std::vector<Cell> guards_;
};

}  // namespace

void find_bug(Search& search) {
  BugFinder(search).find();
  drop_repeats(search);
}

}  // namespace sudoku::rating
