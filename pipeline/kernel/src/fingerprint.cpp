// Colour refinement. Cells start as clue or blank. In each round a unit, and the group of clues
// with one symbol, take the sum of their cells' colours, and each cell takes a new colour from its
// own, its units' and its group's. Sums ignore order, so no numbering shows in the result.
// A cage acts as a unit that starts from its sum. Sums read the symbols' values, so where there is
// one, a clue's value is part of its first colour.
#include "fingerprint.hpp"

#include "random.hpp"

namespace sudoku {

uint64_t fingerprint(const Rules& rules, const Symbol* puzzle, const Marks& marks) {
  constexpr int kRounds = 4;
  constexpr uint64_t kBlank = 1, kClue = 2, kUnit = 3, kGroup = 4, kCage = 5;
  const int cells = rules.cell_count();
  std::array<uint64_t, kMaxCells> colour, around;
  const uint64_t value_weight = marks.read_values() ? 1 << 8 : 0;
  for (int cell = 0; cell < cells; ++cell) {
    colour[cell] = mix(puzzle[cell] ? kClue + value_weight * puzzle[cell] : kBlank);
  }
  const auto pool = [&](const auto& members, uint64_t sum) {
    for (Cell cell : members) sum += colour[cell];
    sum = mix(sum);
    for (Cell cell : members) around[cell] += sum;
  };

  for (int round = 0; round < kRounds; ++round) {
    std::array<uint64_t, kMaxSize + 1> group{};
    for (int cell = 0; cell < cells; ++cell) group[puzzle[cell]] += colour[cell];
    for (int symbol = 1; symbol <= rules.size(); ++symbol)
      group[symbol] = mix(group[symbol] + kGroup);
    group[0] = 0;
    for (int cell = 0; cell < cells; ++cell) around[cell] = group[puzzle[cell]];
    for (const Unit& unit : rules.units()) pool(unit.cells, kUnit);
    for (const Cage& cage : marks.cages) pool(cage.cells, mix(kCage + (uint64_t(cage.sum) << 8)));
    for (int cell = 0; cell < cells; ++cell) colour[cell] = mix(colour[cell] + around[cell]);
  }

  uint64_t sum = 0;
  for (int cell = 0; cell < cells; ++cell) sum += colour[cell];
  return mix(sum);
}

}  // namespace sudoku
