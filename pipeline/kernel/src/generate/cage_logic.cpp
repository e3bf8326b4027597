#include "generate/cage_logic.hpp"

#include <utility>

namespace sudoku {

using namespace cages;

CageLogic::CageLogic(const Chart& chart, const Ladder& ladder, int ceiling)
    : chart_(chart),
      rules_(chart.rules()),
      zones_(chart),
      ceiling_(ceiling),
      basics_(ladder.technique("cage-pointing").rating),
      cage_of_(rules_.cell_count()),
      words_((rules_.unit_count() + 63) / 64),
      units_of_(rules_.cell_count() * words_),
      due_units_(words_) {
  const auto rating = [&](std::string_view name) { return ladder.technique(name).rating; };
  stages_ = {{rating("innies-and-outies"), {.fewest = 1, .most = 1, .widest = 1}},
             {rating("wide-innies-and-outies"), {1, 1}},
             {rating("cage-splitting"), {.fewest = 2, .most = kMaxCagedSize, .splits = true}},
             {rating("cage-permutations"), {0, 0}},
             {rating("innie-outie-pair"), {2, 2}},
             {rating("innie-outie-triple"), {3, 3}},
             {rating("innie-outie-quad"), {4, 4}}};
  for (Cell cell = 0; cell < rules_.cell_count(); ++cell) {
    for (Seat seat : rules_.seats(cell)) {
      units_of_[cell * words_ + seat.unit / 64] |= uint64_t{1} << seat.unit % 64;
    }
  }
}

CageLogic::Outcome CageLogic::solve(const Grid& clues, std::span<const Cage> cages) {
  cages_ = cages;
  options_.assign(rules_.cell_count(), rules_.all_symbols());
  parts_.resize(cages.size());
  is_permuted_.assign(cages.size(), false);
  due_cages_.assign((cages.size() + 63) / 64, 0);
  spare_ = rules_.cell_count() * (rules_.size() - 1);
  work_ = 20 * rules_.cell_count();
  for (size_t cage = 0; cage < cages.size(); ++cage) {
    for (Cell cell : cages[cage].cells) cage_of_[cell] = cage;
    due_cages_[cage / 64] |= uint64_t{1} << cage % 64;
  }
  for (Cell cell = 0; cell < rules_.cell_count(); ++cell) {
    if (clues[cell]) keep(cell, bit_of(clues[cell]));
  }
  int rating = basics_;
  for (bool moved = true; moved;) {
    settle();
    moved = false;
    is_counted_ = false;
    for (const Stage& stage : stages_) {
      if (!spare_ || stage.rating > ceiling_) break;
      if (!advance(stage)) continue;
      rating = std::max(rating, stage.rating);
      moved = true;
      break;
    }
  }
  return {spare_, rating, work_};
}

// Without a branch, since whether a cell loses anything cannot be foreseen.
inline void CageLogic::keep(Cell cell, Mask symbols) {
  const Mask lost = options_[cell] & ~symbols;
  const uint64_t if_lost = -uint64_t{lost != 0};
  options_[cell] &= symbols;
  spare_ -= size_of(lost);
  due_cages_[cage_of_[cell] / 64] |= uint64_t{1} << cage_of_[cell] % 64 & if_lost;
  for (int word = 0; word < words_; ++word) {
    due_units_[word] |= units_of_[cell * words_ + word] & if_lost;
  }
}

inline void CageLogic::keep(const CellList& cells, const Kept& kept) {
  for (int place = 0; place < cells.size(); ++place) keep(cells[place], kept[place]);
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
  if (!needed || part.cells.size() == 1) return;
  Mask once = 0, twice = 0;
  for (Cell cell : part.cells) twice |= once & options_[cell], once |= options_[cell];
  if (const Mask lone = needed & ~twice) {
    for (Cell cell : part.cells) keep(cell, options_[cell] & lone ? lone : once);
  }
  chart_.for_each_lock(part.cells, needed & twice, options_.data(), [&](UnitId unit, Mask locked) {
    for (Cell cell : rules_.units()[unit].cells) keep(cell, cage_of_[cell] == cage ? ~0u : ~locked);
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
  for (Cell cell : cells) {
    const Mask own = options_[cell];
    keep(cell, is_known(own) ? own : own & lone ? lone : ~known);
  }
}

bool CageLogic::advance(const Stage& stage) {
  const int before = spare_;
  Kept kept;
  if (!stage.tallies.most) {
    for (size_t cage = 0; cage < cages_.size(); ++cage) {
      if (std::exchange(is_permuted_[cage], true)) continue;
      keep_permutations(parts_[cage], options_.data(), kept);
      keep(parts_[cage].cells, kept);
      work_ += 10 << std::min(parts_[cage].cells.size(), kMostPermuted);
    }
    return spare_ < before;
  }
  if (!std::exchange(is_counted_, true)) {
    zones_.take(parts_, options_.data());
    work_ += 20 * rules_.cell_count();
  }
  for (const Tally& tally : zones_.tallies(stage.tallies)) {
    zones_.keep(tally, options_.data(), kept);
    keep(tally.part.cells, kept);
    work_ += 50 * tally.part.cells.size();
  }
  return spare_ < before;
}

}  // namespace sudoku
