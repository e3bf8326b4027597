#include "cages/chart.hpp"

namespace sudoku::cages {

Chart::Chart(const Rules& rules)
    : rules_(rules),
      neighbours_(rules.cell_count()),
      lies_in_(rules.cell_count() * rules.unit_count()) {
  for (Cell cell = 0; cell < rules.cell_count(); ++cell) {
    for (Seat seat : rules.seats(cell)) lies_in_[cell * rules.unit_count() + seat.unit] = true;
  }
  for (const Square& square : rules.squares()) {
    for (int line = 0; line < rules.size(); ++line) {
      for (UnitId unit : {square.rows[line], square.columns[line]}) {
        const std::vector<Cell>& cells = rules.units()[unit].cells;
        for (int place = 1; place < rules.size(); ++place) {
          const Cell a = cells[place - 1], b = cells[place];
          if (neighbours_[a].has(b) || std::max(neighbours_[a].size(), neighbours_[b].size()) == 4)
            continue;
          neighbours_[a].push_back(b);
          neighbours_[b].push_back(a);
        }
      }
    }
  }
}

}  // namespace sudoku::cages
