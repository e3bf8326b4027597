// Unique and hidden rectangles. Four open cells that meet every unit in pairs cannot come down to
// the same two symbols, which could then be exchanged. The clues alone must allow only one
// solution, so it does not matter if a corner has already lost one of the two.
#include "modern/patterns.hpp"
#include "rate/deadly.hpp"

namespace sudoku::rating {
namespace {

constexpr int kLargestSet = 6;

// The corners go round from one that has only the pair, and side n leads on from corner n.
struct Rectangle {
  std::array<Cell, 4> corners;
  std::array<UnitId, 4> sides;
  Mask pair;
};

// Whether the exchange would leave every unit whole: none may have one corner without a neighbour.
bool can_be_exchanged(const Layout& layout, const std::array<Cell, 4>& corners) {
  for (int corner = 0; corner < 4; ++corner) {
    for (Seat seat : layout.seats(corners[corner])) {
      const auto holds = [&](int on) {
        return layout.place_in(seat.unit, corners[(corner + on) % 4]) != 0;
      };
      if (holds(2) || holds(1) == holds(3)) return false;
    }
  }
  return true;
}

// Whether the candidates still allow one of the two ways to fill the corners with the pair.
bool could_be_deadly(const Position& position, const std::array<Cell, 4>& corners, Mask pair) {
  const auto across = [&](int corner) {
    return pair & position.candidates(corners[corner]) & position.candidates(corners[corner + 2]);
  };
  return across(0) && across(1) && (across(0) | across(1)) == pair;
}

template <class Found>
void for_each_rectangle(Search& search, Found found) {
  const Layout& layout = search.layout;
  const Position& position = search.position;
  const auto may_be_corner = [&](Cell cell, Mask pair) {
    const auto lacks_pair = [&](Seat seat) {
      return !(pair & ~position.missing_symbols(seat.unit));
    };
    return position.candidates(cell) & pair && std::ranges::all_of(layout.seats(cell), lacks_pair);
  };
  const auto other_corners = [&](int line, int own, Mask pair) {
    Mask places = 0;
    for (int place : Each(position.open_places(line) & ~bit(own))) {
      places |= Mask{may_be_corner(layout.cell(line, place), pair)} << place;
    }
    return places;
  };
  for (const auto& [rows, columns] : layout.rules().squares()) {
    for (int top = 0; top < layout.size(); ++top) {
      for (int left : Each(position.open_places(rows[top]))) {
        const Mask pair = position.candidates(rows[top], left);
        if (size_of(pair) != 2) continue;
        const Mask rights = other_corners(rows[top], left, pair);
        const Mask bottoms = other_corners(columns[left], top, pair);
        spend_beside_budget(search, 10 * (layout.size() + size_of(rights) * size_of(bottoms)));
        for (int right : Each(rights)) {
          for (int bottom : Each(bottoms)) {
            const std::array corners = {layout.cell(rows[top], left), layout.cell(rows[top], right),
                                        layout.cell(rows[bottom], right),
                                        layout.cell(rows[bottom], left)};
            if (!could_be_deadly(position, corners, pair) || !can_be_exchanged(layout, corners))
              continue;
            found(
                Rectangle{corners, {rows[top], columns[right], rows[bottom], columns[left]}, pair});
          }
        }
      }
    }
  }
}

class RectangleFinder {
 public:
  explicit RectangleFinder(Search& search)
      : search_(search),
        layout_(search.layout),
        position_(search.position),
        instances_(search, Instances::kByPattern) {}

  void find(void (RectangleFinder::*use)()) {
    for_each_rectangle(search_, [&](const Rectangle& rectangle) {
      rectangle_ = rectangle;
      guards_.clear();
      extras_ = 0;
      for (Cell cell : rectangle.corners) {
        const Mask extras = position_.candidates(cell) & ~rectangle.pair;
        if (extras) guards_.push_back(cell);
        extras_ |= extras;
      }
      (this->*use)();
    });
    instances_.finish();
  }

  void use_unique() {
    if (guards_.size() == 1) {
      // Type 1: the only guard holds neither of the pair.
      Move& move = begin(kOneGuard);
      move.strike(guards_[0], position_.candidates(guards_[0]) & rectangle_.pair);
      return offer(move);
    }
    if (size_of(extras_) == 1) {
      // Types 2 and 5: the only extra leaves every cell that sees all the guards.
      Move& move = begin(kOneExtra);
      move.helper_symbols = extras_;
      search_.strike_seen_by_all(move, guards_, first_of(extras_));
      offer(move);
    }
    if (guards_.size() != 2) return;
    if (guards_face_each_other()) return use_crossed_guards();
    for (Seat seat : layout_.seats(guards_[0])) {
      const Mask guards = guard_places(layout_, seat.unit, guards_);
      if (!guards) continue;
      use_naked_sets(seat.unit, guards);
      use_locked_guards(seat.unit, guards);
    }
  }

  // Hidden rectangle: both lines through the far corner have one of the pair only in the
  // rectangle, so that corner is not the other.
  void use_hidden() {
    const Cell far = rectangle_.corners[2];
    if (!is_guard(1) || !is_guard(3)) return;
    for (int symbol : Each(rectangle_.pair)) {
      if (!is_confined(1, symbol) || !is_confined(2, symbol)) continue;
      Move& move = begin({});
      move.cells = {rectangle_.corners[0], rectangle_.corners[1], rectangle_.corners[3], far};
      move.strike(far, position_.candidates(far) & rectangle_.pair & ~bit(symbol));
      add_sides(move, {2, 1}, symbol);
      offer(move);
    }
  }

 private:
  bool is_guard(int corner) const {
    return position_.candidates(rectangle_.corners[corner]) & ~rectangle_.pair;
  }
  bool guards_face_each_other() const { return is_guard(1) && is_guard(3); }

  // Whether the side's line has the symbol only in its corners.
  bool is_confined(int side, int symbol) const {
    const std::array ends = {rectangle_.corners[side], rectangle_.corners[(side + 1) % 4]};
    const int line = rectangle_.sides[side];
    return !(position_.places(line, symbol) & ~guard_places(layout_, line, ends));
  }

  // Type 3. A set that lies in two units leaves both.
  void use_naked_sets(int unit, Mask guards) {
    const int largest = std::min(kLargestSet, size_of(position_.open_places(unit)) - 1);
    for (int size = std::max(2, size_of(extras_)); size <= largest; ++size) {
      for_each_guard_set(search_, unit, guards, extras_, size, [&](Mask places, Mask symbols) {
        Move& move = begin(kNakedSet);
        move.rating += std::min(size - 1, 3);
        move.helper_symbols = symbols;
        search_.list_cells(move.helper_cells, unit, places);
        for (Seat seat : layout_.seats(guards_[0])) {
          if ((places | guards) & ~layout_.shared(unit, seat.unit)) continue;
          const Mask own = guard_places(layout_, seat.unit, guards_) |
                           guard_places(layout_, seat.unit, move.helper_cells);
          move.units.push_back(seat.unit);
          for (int symbol : Each(symbols)) search_.strike_places(move, seat.unit, ~own, symbol);
        }
        offer(move);
      });
    }
  }

  // Type 4: if a unit has one of the pair only in the two guards, neither holds the other.
  void use_locked_guards(int unit, Mask guards) {
    for (int symbol : Each(rectangle_.pair)) {
      if (position_.places(unit, symbol) & ~guards) continue;
      Move& move = begin(kLockedGuards);
      move.units = {UnitId(unit)};
      move.helper_symbols = bit(symbol);
      strike_from_guards(move, rectangle_.pair & ~bit(symbol));
      offer(move);
    }
  }

  // Type 6: if two parallel sides have one of the pair only in the rectangle, neither guard is it.
  void use_crossed_guards() {
    for (int symbol : Each(rectangle_.pair)) {
      for (int side : {0, 1}) {
        if (!is_confined(side, symbol) || !is_confined(side + 2, symbol)) continue;
        Move& move = begin(kCrossedGuards);
        add_sides(move, {side, side + 2}, symbol);
        strike_from_guards(move, bit(symbol));
        offer(move);
      }
    }
  }

  void strike_from_guards(Move& move, Mask symbols) const {
    for (Cell cell : guards_) move.strike(cell, position_.candidates(cell) & symbols);
  }

  void add_sides(Move& move, std::array<int, 2> sides, int symbol) const {
    move.helper_symbols = bit(symbol);
    for (int side : sides) {
      move.units.push_back(rectangle_.sides[side]);
      const auto link = link_in(search_, rectangle_.sides[side], symbol);
      if (link) add_chain(layout_, move, {&*link, 1});
    }
  }

  Move& begin(DeadlyForm form) {
    Move& move = instances_.begin();
    move.form = form;
    move.cells.assign(rectangle_.corners.begin(), rectangle_.corners.end());
    move.guards = guards_;
    move.symbols = rectangle_.pair;
    return move;
  }

  // The types come in their customary order, and smaller sets first.
  void offer(const Move& move) {
    instances_.offer(kLargestSet * move.form + move.helper_cells.size());
  }

  Search& search_;
  const Layout& layout_;
  const Position& position_;
  Instances instances_;
  Rectangle rectangle_ = {};
  std::vector<Cell> guards_;
  Mask extras_ = 0;
};

}  // namespace

void find_unique_rectangle(Search& search) {
  RectangleFinder(search).find(&RectangleFinder::use_unique);
}

void find_hidden_rectangle(Search& search) {
  RectangleFinder(search).find(&RectangleFinder::use_hidden);
}

}  // namespace sudoku::rating
