#include "marked/web.hpp"

namespace sudoku::marked {

Web::Web(const Rules& rules)
    : rules_(rules),
      cells_(rules.cell_count()),
      bonds_(cells_ * cells_),
      ties_(cells_),
      marks_on_(cells_) {
  for (const Unit& unit : rules.units()) {
    for (Cell a : unit.cells) {
      for (Cell b : unit.cells) bonds_[a * cells_ + b] = a != b ? kSeen : 0;
    }
  }
}

void Web::weave(const Marks& marks) {
  for (Cell cell = 0; cell < cells_; ++cell) {
    for (const Tie& tie : ties_[cell]) bonds_[cell * cells_ + tie.other] &= ~kTied;
    ties_[cell].clear(), marks_on_[cell].clear();
  }
  for (int number = 0; number < std::ssize(marks.others); ++number) {
    const Mark& mark = marks.others[number];
    for (Cell cell : mark.cells) marks_on_[cell].push_back(number);
    mark.for_each_pair(
        [&](int a, int b) { tie(*mark.kind, mark.cells[a], mark.cells[b], number); });
  }
  for (const Ban* ban : marks.bans) {
    for (auto [a, b] : marks.pairs_under(*ban)) {
      // A unit already says that two of its cells differ.
      if (ban->kind.reads_values || !share_a_unit(a, b)) tie(ban->kind, a, b, Tie::kBan);
    }
  }
}

void Web::tie(const Kind& kind, Cell a, Cell b, int mark) {
  const bool differ = share_a_unit(a, b);
  ties_[a].push_back({&kind.table(false, differ), b, uint8_t(kind.code), mark});
  ties_[b].push_back({&kind.table(true, differ), a, uint8_t(kind.code), mark});
  bonds_[a * cells_ + b] |= kTied, bonds_[b * cells_ + a] |= kTied;
}

}  // namespace sudoku::marked
