#include "dig/cuts.hpp"

#include <algorithm>
#include <bit>

namespace sudoku {
namespace {

constexpr int kUnshared = -1;

struct OpenCut {
  Mask covered = 0;
  // The places of each piece, and its side: twice its crossing's number, plus 0 or 1 for the unit.
  std::vector<std::pair<Mask, int>> pieces;

  // In pieces as long as the first, since cuts of equal pieces are the quicker to read.
  void add_the_rest(Mask all_places) {
    const int length = std::popcount(pieces.front().first);
    for (Mask rest = all_places & ~covered; rest;) {
      const Mask before = rest;
      for (int n = 0; n < length; ++n) rest &= rest - 1;
      pieces.emplace_back(before ^ rest, kUnshared);
    }
  }
};

std::vector<std::vector<OpenCut>> cuts_of_each_unit(const Rules& rules) {
  std::vector<std::vector<OpenCut>> cuts(rules.unit_count());
  for (size_t side = 0; side < 2 * rules.crossings().size(); ++side) {
    const Crossing& crossing = rules.crossings()[side / 2];
    std::vector<OpenCut>& open = cuts[crossing.units[side % 2]];
    const Mask places = crossing.places[side % 2];
    const auto roomy = std::ranges::find_if(open, [&](auto& c) { return !(c.covered & places); });
    OpenCut& cut = roomy == open.end() ? open.emplace_back() : *roomy;
    cut.covered |= places;
    cut.pieces.emplace_back(places, side);
  }
  return cuts;
}

}  // namespace

Cuts::Cuts(const Rules& rules) {
  std::vector<int> sides, piece_of_side(2 * rules.crossings().size());
  const Unit* unit = rules.units().data();
  for (std::vector<OpenCut>& cuts : cuts_of_each_unit(rules)) {
    for (OpenCut& cut : cuts) {
      cut.add_the_rest(rules.all_symbols());
      piece_counts.push_back(cut.pieces.size());
      for (auto [places, side] : cut.pieces) {
        if (side != kUnshared) piece_of_side[side] = pieces.size();
        sides.push_back(side);
        pieces.push_back({std::popcount(places), 0});
        for (; places; places &= places - 1) cells.push_back(unit->cells[std::countr_zero(places)]);
      }
    }
    ++unit;
  }
  for (size_t n = 0; n < pieces.size(); ++n)
    pieces[n].twin = sides[n] == kUnshared ? pieces.size() : piece_of_side[sides[n] ^ 1];
}

}  // namespace sudoku
