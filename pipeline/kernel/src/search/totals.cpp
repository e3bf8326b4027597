#include "search/totals.hpp"

namespace sudoku::proof {
namespace {

constexpr int kLongestRun = 5;
constexpr int kMostLoose = 5;  // Cells that may repeat symbols say little in greater numbers.
constexpr int kNoCage = -1;

class Ledger {
 public:
  Ledger(const Rules& rules, const Marks& marks)
      : rules_(rules), cages_(marks.cages), home_(rules.cell_count(), kNoCage) {
    totals.reserve(4 * cages_.size());
    // Of cages that overlap, only the first takes part in the accounts.
    for (int number = 0; number < std::ssize(cages_); ++number) {
      const CellList& cells = cages_[number].cells;
      const int sum = cages_[number].sum;
      totals.push_back({cells, sum, true});
      const auto is_free = [&](Cell cell) { return home_[cell] == kNoCage; };
      if (sum == kNoSum || !std::ranges::all_of(cells, is_free)) continue;
      for (Cell cell : cells) home_[cell] = number;
    }
  }

  // Settles the accounts of the first unit, the first two, and so on. They share no cell.
  void run_through(std::span<const UnitId> units) {
    within_.assign(rules_.cell_count(), false);
    entered_.assign(cages_.size(), 0);
    cut_.clear(), free_.clear();
    left_ = 0;
    for (const UnitId& unit : units) {
      take_in(unit);
      settle(&unit == units.data());
    }
  }

  std::vector<Total> totals;

 private:
  void take_in(UnitId unit) {
    left_ += rules_.size() * (rules_.size() + 1) / 2;
    for (Cell cell : rules_.units()[unit].cells) {
      within_[cell] = true;
      if (home_[cell] == kNoCage) {
        free_.push_back(cell);
      } else if (!entered_[home_[cell]]++) {
        cut_.push_back(home_[cell]);
      }
    }
    std::erase_if(cut_, [&](int cage) {
      const bool is_whole = entered_[cage] == cages_[cage].cells.size();
      left_ -= is_whole * cages_[cage].sum;
      return is_whole;
    });
  }

  void settle(bool is_one_unit) {
    int inside = free_.size(), outside = 0, cut_sum = 0;
    for (int cage : cut_) {
      inside += entered_[cage];
      outside += cages_[cage].cells.size() - entered_[cage];
      cut_sum += cages_[cage].sum;
    }
    if (inside <= (is_one_unit ? rules_.size() - 1 : kMostLoose)) add(true, left_);
    if (outside <= kMostLoose && free_.empty()) add(false, cut_sum - left_);
  }

  void add(bool inside, int sum) {
    Total total{{}, std::max(sum, 0), true};
    for (Cell cell : free_) total.cells.push_back(cell);
    for (int cage : cut_) {
      for (Cell cell : cages_[cage].cells) {
        if (within_[cell] == inside) total.cells.push_back(cell);
      }
    }
    total.cells.sort();
    const auto is_same = [&](const Total& t) { return t.sum == sum && t.cells == total.cells; };
    if (total.cells.empty() ? !sum : std::ranges::any_of(totals, is_same)) return;
    for (int a = 0; a < total.cells.size(); ++a) {
      for (int b = 0; total.distinct && b < a; ++b) {
        total.distinct = must_differ(total.cells[a], total.cells[b]);
      }
    }
    totals.push_back(total);
  }

  bool must_differ(Cell a, Cell b) const {
    return rules_.share_a_unit(a, b) || (home_[a] == home_[b] && home_[a] != kNoCage);
  }

  const Rules& rules_;
  const std::vector<Cage>& cages_;
  std::vector<int> home_;

  std::vector<uint8_t> within_, entered_;
  std::vector<int> cut_;    // Cages that lie partly in the run.
  std::vector<Cell> free_;  // Its cells that have no cage.
  int left_ = 0;            // Its sum, less that of its whole cages.
};

}  // namespace

std::vector<Total> totals_of(const Rules& rules, const Marks& marks) {
  if (marks.cages.empty()) return {};
  Ledger ledger(rules, marks);
  std::vector<bool> is_line(rules.unit_count());
  for (const Square& square : rules.squares()) {
    for (std::span<const UnitId> lines : {std::span(square.rows), std::span(square.columns)}) {
      for (size_t first = 0; first < lines.size(); ++first) {
        is_line[lines[first]] = true;
        ledger.run_through(
            lines.subspan(first, std::min<size_t>(kLongestRun, lines.size() - first)));
      }
    }
  }
  for (UnitId unit = 0; unit < rules.unit_count(); ++unit) {
    if (!is_line[unit]) ledger.run_through({&unit, 1});
  }
  return std::move(ledger.totals);
}

}  // namespace sudoku::proof
