#include "cut/cage_logic.hpp"

#include <utility>

namespace sudoku {

using namespace cages;

CageLogic::CageLogic(const Chart& chart, const Ladder& ladder)
    : chart_(chart),
      rules_(chart.rules()),
      zones_(chart),
      basics_(ladder.technique("cage-pointing").rating),
      cage_of_(rules_.cell_count()),
      words_((rules_.unit_count() + 63) / 64),
      units_of_(rules_.cell_count() * words_),
      due_units_(words_) {
  const auto rating = [&](std::string_view name) { return ladder.technique(name).rating; };
  const auto by_tallies = [&](std::string_view name, Wanted wanted) {
    return Stage{rating(name), &CageLogic::use_tallies, wanted};
  };
  stages_ = {by_tallies("innies-and-outies", {.fewest = 1, .most = 1, .widest = 1}),
             by_tallies("wide-innies-and-outies", {1, 1}),
             by_tallies("cage-splitting", {.fewest = 2, .most = kMaxCagedSize, .splits = true}),
             {rating("cage-permutations"), &CageLogic::use_permutations},
             by_tallies("innie-outie-pair", {2, 2}),
             by_tallies("innie-outie-triple", {3, 3}),
             by_tallies("innie-outie-quad", {4, 4})};
  for (Cell cell = 0; cell < rules_.cell_count(); ++cell) {
    for (Seat seat : rules_.seats(cell)) {
      units_of_[cell * words_ + seat.unit / 64] |= uint64_t{1} << seat.unit % 64;
    }
  }
}

CageLogic::Outcome CageLogic::solve(const Grid& clues, std::span<const Cage> cages, int ceiling) {
  cages_ = cages;
  options_.assign(rules_.cell_count(), rules_.all_symbols());
  parts_.resize(cages.size());
  pointed_.assign(cages.size(), 0);
  is_permuted_.assign(cages.size(), false);
  due_cages_.assign((cages.size() + 63) / 64, 0);
  spare_ = rules_.cell_count() * (rules_.size() - 1);
  work_ = 20 * rules_.cell_count();
  for (size_t cage = 0; cage < cages.size(); ++cage) {
    for (Cell cell : cages[cage].cells) cage_of_[cell] = cage;
    due_cages_[cage / 64] |= uint64_t{1} << cage % 64;
  }
  for (Cell cell = 0; cell < rules_.cell_count(); ++cell) {
    if (clues[cell]) keep({&cell, 1}, [&](int, Mask) { return bit_of(clues[cell]); });
  }
  int rating = basics_;
  for (bool moved = true; moved;) {
    settle();
    moved = false;
    is_counted_ = false;
    for (const Stage& stage : stages_) {
      if (!spare_ || stage.rating > ceiling) break;
      const int before = spare_;
      (this->*stage.use)(stage);
      if (spare_ == before) continue;
      rating = std::max(rating, stage.rating);
      moved = true;
      break;
    }
  }
  return {spare_, rating, work_};
}

// Whether a cell loses anything cannot be foreseen, so the losers are listed without a branch.
template <class Keeps>
inline void CageLogic::keep(std::span<const Cell> cells, Keeps keeps) {
  uint16_t* const options = options_.data();
  Mask losers = 0;
  int lost_count = 0;
  for (size_t place = 0; place < cells.size(); ++place) {
    const Mask own = options[cells[place]], lost = own & ~keeps(place, own);
    options[cells[place]] = own ^ lost;
    lost_count += size_of(lost);
    losers |= Mask{lost != 0} << place;
  }
  spare_ -= lost_count;
  for (int place : Each(losers)) {
    const Cell cell = cells[place];
    due_cages_[cage_of_[cell] / 64] |= uint64_t{1} << cage_of_[cell] % 64;
    for (int word = 0; word < words_; ++word) due_units_[word] |= units_of_[cell * words_ + word];
  }
}

inline void CageLogic::keep(const CellList& cells, const Kept& kept) {
  keep({cells.begin(), cells.end()}, [&](int place, Mask) { return kept[place]; });
}

void CageLogic::settle() {
  const auto revise_all = [&](std::vector<uint64_t>& due, auto revise) {
    bool any = false;
    for (size_t word = 0; word < due.size(); ++word) {
      for (uint64_t round = due[word]; round; round &= round - 1) {
        due[word] &= ~(round & -round);
        revise(64 * word + std::countr_zero(round));
        any = true;
      }
    }
    return any;
  };
  for (bool busy = true; busy;) {
    busy = revise_all(due_cages_, [&](int cage) { revise_cage(cage); });
    busy |= revise_all(due_units_, [&](int unit) { revise_unit(unit); });
  }
}

void CageLogic::revise_cage(int cage) {
  Part& part = parts_[cage];
  find_open_part(cages_[cage], options_.data(), part);
  is_permuted_[cage] = part.cells.size() <= 2;
  work_ += 55;
  if (part.cells.empty()) return;
  Kept kept;
  const Mask needed = keep_combinations(part, options_.data(), kept);
  keep(part.cells, kept);
  // A second look finds nothing new unless a cell has become known.
  Mask once = 0, twice = 0;
  bool is_due = false;
  for (Cell cell : part.cells) {
    twice |= once & options_[cell], once |= options_[cell];
    is_due |= is_known(options_[cell]);
  }
  due_cages_[cage / 64] &= ~(uint64_t{!is_due} << cage % 64);
  if (!needed || part.cells.size() == 1) return;
  if (const Mask lone = needed & ~twice) {
    keep({part.cells.begin(), part.cells.end()},
         [&](int, Mask own) { return own & lone ? lone : own; });
  }
  // The same lock would strike the same candidates.
  Mask fresh = needed & twice;
  if (part.cells.size() == 2) fresh &= ~std::exchange(pointed_[cage], fresh);
  chart_.for_each_lock(part.cells, fresh, options_.data(), [&](UnitId unit, Mask locked) {
    const std::vector<Cell>& cells = rules_.units()[unit].cells;
    keep(cells,
         [&](int place, Mask own) { return cage_of_[cells[place]] == cage ? own : ~locked; });
  });
}

void CageLogic::revise_unit(UnitId unit) {
  const std::vector<Cell>& cells = rules_.units()[unit].cells;
  Mask once = 0, twice = 0, known = 0;
  for (Cell cell : cells) {
    const Mask own = options_[cell];
    twice |= once & own;
    once |= own;
    known |= is_known(own) ? own : 0;
  }
  work_ += 40;
  const Mask lone = ~twice & ~known & once;
  if (!(lone | (known & twice))) return;
  bool is_due = false;
  keep(cells, [&](int, Mask own) {
    const Mask if_open = own & lone ? lone : ~known;
    const Mask kept = own & (if_open | -Mask{is_known(own)});
    is_due |= (kept != own) & is_known(kept);
    return kept;
  });
  due_units_[unit / 64] &= ~(uint64_t{!is_due} << unit % 64);
}

void CageLogic::use_permutations(const Stage&) {
  for (size_t cage = 0; cage < cages_.size(); ++cage) {
    if (std::exchange(is_permuted_[cage], true)) continue;
    Kept kept;
    keep_permutations(parts_[cage], options_.data(), kept);
    keep(parts_[cage].cells, kept);
    work_ += 10 << std::min(parts_[cage].cells.size(), kMostPermuted);
  }
}

void CageLogic::use_tallies(const Stage& stage) {
  if (!std::exchange(is_counted_, true)) {
    zones_.take(parts_, options_.data());
    work_ += 20 * rules_.cell_count();
  }
  for (const Tally& tally : zones_.tallies(stage.tallies)) {
    Kept kept;
    zones_.keep(tally, options_.data(), kept);
    keep(tally.part.cells, kept);
    work_ += 50 * tally.part.cells.size();
  }
}

}  // namespace sudoku
