#include "generate/generate.hpp"

#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <numeric>

#include "python/grades.hpp"

namespace sudoku {
namespace {

using Range = std::pair<int, int>;

void check_aim(const Rules& rules, const Ladder& ladder, const Aim& aim) {
  std::vector<int> orbits_of(rules.cell_count());
  const auto inside = [&](Cell cell) { return cell < rules.cell_count(); };
  bool sound = std::ranges::all_of(aim.pattern, inside) && 0 <= aim.min_clues &&
               aim.min_clues <= aim.max_clues && aim.max_clues <= rules.cell_count();
  for (int rating : {aim.min_rating, aim.max_rating, aim.required_rating})
    sound &= 0 <= rating && rating <= kNoCeiling;
  for (int technique : aim.required)
    sound &= 0 <= technique && technique < ladder.technique_count();
  for (const Orbit& orbit : aim.orbits) {
    sound &= !orbit.empty();
    for (Cell cell : orbit) sound &= inside(cell) && ++orbits_of[cell];
  }
  if (const CageAim& cages = aim.cages; cages.largest) {
    std::vector<Cell> cells(rules.cell_count());
    std::iota(cells.begin(), cells.end(), 0);
    sound &= 1 <= cages.smallest && cages.smallest <= cages.largest &&
             cages.largest <= rules.size() && rules.size() <= kMaxCagedSize &&
             std::ranges::is_permutation(cages.images, cells);
  }
  if (!sound || std::ranges::count(orbits_of, 1) != rules.cell_count()) {
    throw std::invalid_argument("the aim does not fit the grid");
  }
}

void make_aim(Aim* aim, std::vector<Orbit> orbits, std::vector<Cell> pattern, Range rating,
              Range clues, std::vector<int> required, int required_rating, bool minimal, bool rated,
              uint64_t allowance, int few_enough_clues, Range cage_size, int cage_growth,
              std::vector<Cell> images) {
  new (aim) Aim{std::move(orbits),
                std::move(pattern),
                rating.first,
                rating.second,
                clues.first,
                clues.second,
                std::move(required),
                required_rating,
                minimal,
                rated,
                allowance,
                few_enough_clues,
                {cage_size.first, cage_size.second, cage_growth, std::move(images)}};
}

Array<int16_t> mark_array(const std::vector<Attempt>& attempts, int largest) {
  size_t most = 0;
  for (const Attempt& attempt : attempts) most = std::max(most, attempt.marks.cages.size());
  const size_t width = kMarkHead + largest;
  auto marks = zeros<int16_t>({attempts.size(), most, width});
  int16_t* record = marks.data();
  for (const Attempt& attempt : attempts) {
    for (size_t number = 0; number < most; ++number, record += width) {
      std::fill(record + 1, record + width, -1);
      if (number >= attempt.marks.cages.size()) continue;
      const Cage& cage = attempt.marks.cages[number];
      record[0] = Cage::kCode, record[1] = cage.sum;
      std::ranges::copy(cage.cells, record + kMarkHead);
    }
  }
  return marks;
}

nb::tuple make_attempts(const Rules& rules, const Rules& fill_rules, bool jigsaw,
                        const Ladder& ladder, const Aim& aim, uint64_t key, uint64_t first,
                        size_t count, const std::string& level_name) {
  check_aim(rules, ladder, aim);
  if (fill_rules.size() != rules.size() || fill_rules.cell_count() != rules.cell_count())
    throw std::invalid_argument("the two rules differ in size");
  if (jigsaw && rules.squares().size() > 1) throw std::invalid_argument("a jigsaw is one grid");
  if (count > 1'000'000) throw std::invalid_argument("a call makes a million attempts at most");
  const Level& level = level_named(level_name);
  const size_t cells = rules.cell_count();
  auto met_aim = zeros<bool>({count});
  auto work = zeros<uint64_t>({count});
  auto puzzles = zeros<Symbol>({count, cells}), solutions = zeros<Symbol>({count, cells});
  auto regions = zeros<Symbol>({count, jigsaw ? cells : 0});
  GradeArrays grades(ladder, count);
  std::vector<Attempt> attempts;
  {
    nb::gil_scoped_release release;
    size_t row = 0;
    attempts = generate(level, {rules, fill_rules, jigsaw, ladder, aim, key}, first, count);
    for (const Attempt& attempt : attempts) {
      met_aim.data()[row] = attempt.met_aim;
      work.data()[row] = attempt.work;
      std::ranges::copy(attempt.puzzle, puzzles.data() + row * cells);
      std::ranges::copy(attempt.solution, solutions.data() + row * cells);
      std::ranges::copy(attempt.regions, regions.data() + row * regions.shape(1));
      grades.set(row++, attempt.grade);
    }
  }
  std::optional<Array<int16_t>> marks;
  if (aim.cages.largest) marks = mark_array(attempts, aim.cages.largest);
  return nb::make_tuple(met_aim, work, solutions, nb::make_tuple(puzzles, regions, marks),
                        grades.to_tuple());
}

}  // namespace

void bind_generation(nb::module_& module) {
  using namespace nb::literals;
  nb::class_<Aim>(module, "Aim")
      .def("__init__", make_aim, "orbits"_a, "pattern"_a, "tenths"_a, "clues"_a, "required"_a,
           "required_tenths"_a, "minimal"_a, "rated"_a, "allowance"_a, "few_enough_clues"_a,
           "cage_size"_a, "cage_growth"_a, "images"_a);
  module.def("generate", make_attempts);
}

}  // namespace sudoku
