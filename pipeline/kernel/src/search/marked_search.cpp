#include "search/marked_search.hpp"

#include <bit>
#include <numeric>

#include "marks/combinations.hpp"
#include "search/totals.hpp"
#include "stop.hpp"

namespace sudoku {
namespace {

using proof::Total;

bool is_single(Mask symbols) { return !(symbols & (symbols - 1)); }
int lowest(Mask symbols) { return std::countr_zero(symbols) + 1; }
int highest(Mask symbols) { return std::bit_width(symbols); }

// The symbols that make `sum` with one of these.
Mask partners(Mask symbols, int sum) {
  Mask found = 0;
  for (; symbols && lowest(symbols) < sum; symbols &= symbols - 1) {
    if (sum - lowest(symbols) <= kMaxCagedSize) found |= bit_of(sum - lowest(symbols));
  }
  return found;
}

// Rules are numbered with the totals first, and then the units. A rule is revised whenever one of
// its cells has lost a candidate. The search guesses where the rules have failed most often.
class MarkedSearch {
 public:
  MarkedSearch(const Rules& rules, const Marks& marks, const SearchJob& job)
      : rules_(rules),
        job_(job),
        cells_(rules.cell_count()),
        totals_(proof::totals_of(rules, marks)),
        cage_count_(marks.cages.size()),
        words_((totals_.size() + rules.unit_count() + 63) / 64),
        rules_of_(cells_ * words_),
        due_(words_),
        failures_(cells_, 1),
        open_(cells_, rules.all_symbols()) {
    for (size_t rule = 0; rule < totals_.size() + rules.unit_count(); ++rule) {
      due_[rule / 64] |= uint64_t{1} << rule % 64;
      for (Cell cell : cells_of(rule)) {
        rules_of_[cell * words_ + rule / 64] |= uint64_t{1} << rule % 64;
        ++failures_[cell];
      }
    }
    for (const Total& total : totals_) find_overlaps(total);
    first_overlap_.push_back(overlaps_.size());
  }

  void run() {
    bool sound = true;
    for (Cell cell = 0; cell < cells_; ++cell) {
      if (job_.puzzles[cell]) sound &= keep(cell, bit_of(job_.puzzles[cell]));
    }
    for (int64_t guesses = 0;;) {
      const int cell = sound && propagate() ? choose() : kDeadEnd;
      if (cell == kSolved && record() >= job_.limit) break;
      if (cell >= 0) {
        if (++guesses > job_.budget) return;
        if (guesses % 256 == 0) throw_if_stopped();
        sound = guess(cell);
      } else if (guessed_.empty()) {
        break;
      } else {
        sound = take_back();
      }
    }
    *job_.decided = true;
  }

 private:
  static constexpr int kSolved = -1, kDeadEnd = -2;

  // Two or more of a total's cells in one unit: their places in the total, and in the unit.
  struct Overlap {
    UnitId unit;
    Mask ours, theirs;
  };

  std::span<const Cell> cells_of(size_t rule) const {
    if (rule >= totals_.size()) return rules_.units()[rule - totals_.size()].cells;
    return {totals_[rule].cells.begin(), totals_[rule].cells.end()};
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

  bool guess(Cell cell) {
    guessed_.push_back(cell);
    saved_.insert(saved_.end(), open_.begin(), open_.end());
    return keep(cell, open_[cell] & -open_[cell]);
  }

  bool take_back() {
    const Cell cell = guessed_.back();
    guessed_.pop_back();
    std::copy(saved_.end() - cells_, saved_.end(), open_.begin());
    saved_.resize(saved_.size() - cells_);
    std::ranges::fill(due_, 0);
    placed_.clear();
    return keep(cell, open_[cell] & (open_[cell] - 1));
  }

  int choose() const {
    int best = kSolved;
    uint64_t best_failures = 0, best_count = 1;
    for (Cell cell = 0; cell < cells_; ++cell) {
      const uint64_t count = std::popcount(open_[cell]);
      if (count > 1 && failures_[cell] * best_count > best_failures * count) {
        best = cell, best_failures = failures_[cell], best_count = count;
      }
    }
    return best;
  }

  int64_t record() {
    if (++*job_.solutions <= 2) {
      std::ranges::transform(open_, *job_.solutions == 1 ? job_.first : job_.second, lowest);
    }
    return *job_.solutions;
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
          if (!clear_peers()) return false;
          if (!(rule < totals_.size() ? revise_total(rule) : revise_unit(cells_of(rule)))) {
            return fail(cells_of(rule));
          }
        }
      }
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
      const int most = std::min(lowest(open_[cell]) + spare, kMaxCagedSize);
      const int least = std::max(highest(open_[cell]) - lack, 1);
      if (!keep(cell, 2 * bit_of(most) - bit_of(least))) return false;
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
  const SearchJob& job_;
  const Combinations& combinations_ = Combinations::table();
  const int cells_;
  const std::vector<Total> totals_;
  const size_t cage_count_;
  std::vector<Overlap> overlaps_;
  std::vector<size_t> first_overlap_;

  const int words_;                       // Of a set of rules.
  std::vector<uint64_t> rules_of_, due_;  // A set for each cell; and those to be revised.
  std::vector<uint64_t> failures_;
  std::vector<uint16_t> open_, saved_;  // Each cell's candidates: now, and before each guess.
  std::vector<Cell> placed_, guessed_;
};

}  // namespace

void search_marked(const Rules& rules, const Marks& marks, const SearchJob& job) {
  MarkedSearch(rules, marks, job).run();
}

int count_marked(const Rules& rules, const Marks& marks, const Symbol* clues, int guesses) {
  int64_t solutions = 0;
  bool decided = false;
  std::vector<Symbol> found(rules.cell_count());
  search_marked(rules, marks,
                {clues, 1, 2, guesses, &solutions, &decided, found.data(), found.data()});
  return decided ? solutions : -1;
}

}  // namespace sudoku
