// The candidates of a puzzle with marks, and all that its rules deduce from them without a guess.
#pragma once

#include <numeric>

#include "marks/combinations.hpp"
#include "search/narrowing.hpp"
#include "search/totals.hpp"

namespace sudoku::proof {

// The symbols that make `sum` with one of these.
inline Mask partners(Mask symbols, int sum) {
  Mask found = 0;
  for (; symbols && lowest(symbols) < sum; symbols &= symbols - 1) {
    if (sum - lowest(symbols) <= kMaxCagedSize) found |= bit_of(sum - lowest(symbols));
  }
  return found;
}

// Rules are numbered: the totals, the units, the marks with no table, and then for each cell its
// pairs. A rule is revised whenever one of its cells has lost a candidate.
class Propagation {
 public:
  Propagation(const Rules& rules, const Marks& marks)
      : rules_(rules),
        cells_(rules.cell_count()),
        totals_(totals_of(rules, marks)),
        cage_count_(marks.cages.size()),
        failures_(cells_, 1),
        open_(cells_, rules.all_symbols()) {
    for (const Mark& mark : marks.others) {
      if (!mark.kind->has_table()) narrowed_.push_back(&mark);
      mark.for_each_pair([&](int a, int b) { pair(*mark.kind, mark.cells[a], mark.cells[b]); });
    }
    for (const Ban* ban : marks.bans) {
      for (auto [a, b] : marks.pairs_under(*ban)) pair(ban->kind, a, b);
    }
    first_mark_ = totals_.size() + rules.unit_count();
    first_cell_ = first_mark_ + narrowed_.size();
    sort_pairs();
    const size_t rule_count = first_cell_ + (pairs_.empty() ? 0 : cells_);
    words_ = (rule_count + 63) / 64;
    rules_of_.resize(cells_ * words_), due_.resize(words_);
    for (size_t rule = 0; rule < rule_count; ++rule) {
      const Cell own = rule - first_cell_;
      due_[rule / 64] |= uint64_t{1} << rule % 64;
      for (Cell cell : rule < first_cell_ ? cells_of(rule) : std::span(&own, 1)) {
        rules_of_[cell * words_ + rule / 64] |= uint64_t{1} << rule % 64;
        ++failures_[cell];
      }
    }
    for (const Total& total : totals_) find_overlaps(total);
    first_overlap_.push_back(overlaps_.size());
  }

  const std::vector<Mask>& open() const { return open_; }
  // How often the cell's rules have failed, on top of how many they are.
  uint64_t failures(Cell cell) const { return failures_[cell]; }
  bool has_only_units_and_totals() const { return pairs_.empty() && narrowed_.empty(); }
  uint64_t work() const { return work_; }

  // Goes back to candidates from which nothing more followed.
  void restore(const Mask* open) {
    std::copy_n(open, cells_, open_.begin());
    std::ranges::fill(due_, 0);
    placed_.clear();
  }

  // False if the cell has nothing left.
  bool keep(Cell cell, Mask symbols) {
    const Mask left = open_[cell] & symbols;
    if (left == open_[cell]) return true;
    if (!left) return false;
    open_[cell] = left;
    for (int word = 0; word < words_; ++word) due_[word] |= rules_of_[cell * words_ + word];
    if (is_single(left)) placed_.push_back(cell);
    return true;
  }

  // Takes the rules in turn, round and round, so that changes gather before each is seen again.
  bool propagate() {
    for (bool busy = true; busy;) {
      busy = false;
      for (int word = 0; word < words_; ++word) {
        for (uint64_t round = due_[word]; round; round &= round - 1) {
          busy = true;
          const size_t rule = 64 * word + std::countr_zero(round);
          due_[word] &= ~(round & -round);
          if (!clear_peers() || !revise(rule)) return false;
        }
      }
    }
    return true;
  }

 private:
  // Two or more of a total's cells in one unit: their places in the total, and in the unit.
  struct Overlap {
    UnitId unit;
    Mask ours, theirs;
  };

  struct Pair {
    Cell from, to;
    const Table* table;
  };

  std::span<const Cell> cells_of(size_t rule) const {
    if (rule >= first_mark_) return narrowed_[rule - first_mark_]->cells;
    if (rule >= totals_.size()) return rules_.units()[rule - totals_.size()].cells;
    return {totals_[rule].cells.begin(), totals_[rule].cells.end()};
  }

  void pair(const Kind& kind, Cell a, Cell b) {
    const bool differ = rules_.share_a_unit(a, b);
    pairs_.push_back({a, b, &kind.table(false, differ)});
    pairs_.push_back({b, a, &kind.table(true, differ)});
  }

  void sort_pairs() {
    if (pairs_.empty()) return;
    first_pair_.resize(cells_ + 1);
    for (const Pair& pair : pairs_) ++first_pair_[pair.from];
    std::partial_sum(first_pair_.begin(), first_pair_.end(), first_pair_.begin());
    for (const Pair& pair : std::vector(pairs_)) pairs_[--first_pair_[pair.from]] = pair;
  }

  void find_overlaps(const Total& total) {
    const size_t first = first_overlap_.emplace_back(overlaps_.size());
    for (int place = 0; total.distinct && place < total.cells.size(); ++place) {
      for (Seat seat : rules_.seats(total.cells[place])) {
        size_t at = first;
        while (at < overlaps_.size() && overlaps_[at].unit != seat.unit) ++at;
        if (at == overlaps_.size()) overlaps_.push_back({seat.unit, 0, 0});
        overlaps_[at].ours |= Mask{1} << place;
        overlaps_[at].theirs |= Mask{1} << seat.place;
      }
    }
    const auto is_lone = [](const Overlap& overlap) { return is_single(overlap.ours); };
    overlaps_.erase(std::remove_if(overlaps_.begin() + first, overlaps_.end(), is_lone),
                    overlaps_.end());
  }

  bool revise(size_t rule) {
    work_ += 30 + words_;
    if (rule >= first_cell_) return revise_pairs(rule - first_cell_);
    const bool holds = rule < totals_.size() ? revise_total(rule)
                       : rule < first_mark_  ? revise_unit(cells_of(rule))
                                             : revise_mark(*narrowed_[rule - first_mark_]);
    return holds || fail(cells_of(rule));
  }

  bool revise_pairs(Cell cell) {
    for (int at = first_pair_[cell]; at < first_pair_[cell + 1]; ++at) {
      const auto [from, to, table] = pairs_[at];
      if (!keep(to, table->with(open_[cell]))) return fail(std::array{from, to});
    }
    return true;
  }

  bool revise_mark(const Mark& mark) {
    std::array<Mask, kMaxMarkCells> left;
    const size_t count = mark.cells.size();
    work_ += 20 * count;
    for (size_t at = 0; at < count; ++at) left[at] = open_[mark.cells[at]];
    narrow(mark, {left.data(), count});
    for (size_t at = 0; at < count; ++at) {
      if (!keep(mark.cells[at], left[at])) return false;
    }
    return true;
  }

  bool fail(std::span<const Cell> cells) {
    for (Cell cell : cells) ++failures_[cell];
    return false;
  }

  bool clear_peers() {
    while (!placed_.empty()) {
      const Cell cell = placed_.back();
      placed_.pop_back();
      const Mask symbol = open_[cell];
      for (Seat seat : rules_.seats(cell)) {
        const std::vector<Cell>& unit = rules_.units()[seat.unit].cells;
        for (Cell peer : unit) {
          if (open_[peer] & symbol && peer != cell && !keep(peer, ~symbol)) return fail(unit);
        }
      }
    }
    return true;
  }

  bool revise_unit(std::span<const Cell> cells) {
    Mask once = 0, twice = 0, placed = 0;
    for (Cell cell : cells) {
      twice |= once & open_[cell];
      once |= open_[cell];
      placed |= is_single(open_[cell]) ? open_[cell] : 0;
    }
    return once == rules_.all_symbols() && place_hidden(cells, once & ~twice & ~placed);
  }

  // Each of these symbols is needed, and has one place among the cells.
  bool place_hidden(std::span<const Cell> cells, Mask symbols) {
    if (!symbols) return true;
    for (Cell cell : cells) {
      const Mask only_here = open_[cell] & symbols;
      if (only_here && !(is_single(only_here) && keep(cell, only_here))) return false;
    }
    return true;
  }

  bool revise_total(size_t rule) {
    const Total& total = totals_[rule];
    CellList blanks;
    Mask placed = 0;
    int sum = total.sum;
    for (Cell cell : total.cells) {
      if (!is_single(open_[cell])) {
        blanks.push_back(cell);
      } else if (total.distinct && placed & open_[cell]) {
        return false;
      } else {
        placed |= open_[cell];
        sum -= lowest(open_[cell]);
      }
    }
    for (Cell cell : blanks) {
      if (rule < cage_count_ && !keep(cell, ~placed)) return false;
    }
    if (total.sum == kNoSum) return true;
    if (blanks.empty()) return !sum;
    if (blanks.size() == 1) return keep(blanks[0], partners(1, sum + 1));
    if (blanks.size() == 2) {
      const Mask half = total.distinct && sum % 2 == 0 ? partners(1, sum / 2 + 1) : 0;
      if (!keep(blanks[0], partners(open_[blanks[1]], sum) & ~half) ||
          !keep(blanks[1], partners(open_[blanks[0]], sum))) {
        return false;
      }
    }
    return total.distinct ? revise_distinct(rule, blanks, sum, placed) : revise_loose(blanks, sum);
  }

  bool revise_loose(const CellList& blanks, int sum) {
    int spare = sum, lack = -sum;
    for (Cell cell : blanks) spare -= lowest(open_[cell]), lack += highest(open_[cell]);
    if (spare < 0 || lack < 0) return false;
    for (Cell cell : blanks) {
      const Mask own = open_[cell];
      if (!keep(cell, between(highest(own) - lack, lowest(own) + spare))) return false;
    }
    return true;
  }

  bool revise_distinct(size_t rule, const CellList& blanks, int sum, Mask placed) {
    if (blanks.size() > 2 && !revise_loose(blanks, sum)) return false;
    Mask once = 0, twice = 0, usable = 0, needed = ~Mask{0};
    for (Cell cell : blanks) twice |= once & open_[cell], once |= open_[cell];
    once &= ~placed;
    for (Mask set : combinations_.of(blanks.size(), sum)) {
      if (set > once) break;
      if (set & ~once) continue;
      bool fits = true;
      for (Cell cell : blanks) fits &= (open_[cell] & set) != 0;
      if (fits) usable |= set, needed &= set;
    }
    for (Cell cell : blanks) {
      if (!keep(cell, usable)) return false;
    }
    return !needed ||
           (place_hidden({blanks.begin(), blanks.end()}, needed & ~twice) && point(rule, needed));
  }

  // A needed symbol whose places in the total all lie in one unit goes nowhere else in that unit.
  bool point(size_t rule, Mask needed) {
    const CellList& cells = totals_[rule].cells;
    for (size_t at = first_overlap_[rule]; at < first_overlap_[rule + 1]; ++at) {
      const auto [unit, ours, theirs] = overlaps_[at];
      Mask locked = needed;
      for (int place = 0; place < cells.size(); ++place) {
        if (!(ours >> place & 1)) locked &= ~open_[cells[place]];
      }
      for (Mask rest = locked ? rules_.all_symbols() & ~theirs : 0; rest; rest &= rest - 1) {
        if (!keep(rules_.units()[unit].cells[std::countr_zero(rest)], ~locked)) return false;
      }
    }
    return true;
  }

  const Rules& rules_;
  const Combinations& combinations_ = Combinations::table();
  const int cells_;
  const std::vector<Total> totals_;
  const size_t cage_count_;
  std::vector<Overlap> overlaps_;
  std::vector<size_t> first_overlap_;
  std::vector<const Mark*> narrowed_;
  std::vector<Pair> pairs_;
  std::vector<int> first_pair_;
  size_t first_mark_, first_cell_;

  int words_;                             // Of a set of rules.
  std::vector<uint64_t> rules_of_, due_;  // A set for each cell; and those to be revised.
  std::vector<uint64_t> failures_;
  std::vector<Mask> open_;  // Each cell's candidates.
  std::vector<Cell> placed_;
  uint64_t work_ = 100 * cells_;
};

}  // namespace sudoku::proof
