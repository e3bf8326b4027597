#include "generate/generate.hpp"

#include <nanobind/stl/array.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <numeric>

#include "python/grades.hpp"

namespace sudoku {
namespace {

using Range = std::pair<int, int>;

bool fits(const Rulebook& rules, const Aim& aim, const Placing& placing) {
  bool sound = !placing.codes.empty() && !aim.marks.around.empty();
  for (int code : placing.codes) {
    const Kind& kind = rules.legend.kind(code);
    for (const auto& [cells, spot] : placing.sites) {
      sound = sound && kind.takes(cells.size()) && std::ranges::max(cells) < rules.cell_count();
    }
    if (kind.primitive == Primitive::kCage) {
      sound &= aim.cages.largest > 0;
    } else if (placing.sites.empty()) {
      sound &= 1 < placing.shortest && placing.shortest <= placing.longest &&
               kind.takes(placing.longest);
    }
  }
  return sound;
}

void check_aim(const Rulebook& rules, const Ladder& ladder, const Aim& aim) {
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
    sound &= std::ranges::count(rules.legend.kinds, Primitive::kCage, &Kind::primitive) &&
             1 <= cages.smallest && cages.smallest <= cages.largest &&
             cages.largest <= rules.size() && rules.size() <= kMaxCagedSize &&
             std::ranges::is_permutation(cages.images, cells);
  }
  const MarkAim& marks = aim.marks;
  sound &= marks.around.empty() ? rules.legend.bans.empty()
                                : std::ssize(marks.around) == rules.cell_count();
  sound &= marks.tightening >= 0 && marks.fewest_usual <= marks.most_usual;
  for (const std::array<int, 8>& cells : marks.around) {
    for (int cell : cells) sound &= MarkAim::kOff <= cell && cell < rules.cell_count();
  }
  for (const Placing& placing : marks.placings) sound &= fits(rules, aim, placing);
  if (!sound || std::ranges::count(orbits_of, 1) != rules.cell_count()) {
    throw std::invalid_argument("the aim does not fit the grid");
  }
}

void make_aim(Aim* aim, std::vector<Orbit> orbits, std::vector<Cell> pattern, Range rating,
              Range clues, std::vector<int> required, int required_rating, bool minimal, bool rated,
              uint64_t allowance, int few_enough_clues, Range cage_size, int cage_growth,
              std::vector<Cell> images, MarkAim marks) {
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
                {cage_size.first, cage_size.second, cage_growth, std::move(images)},
                std::move(marks)};
}

Array<int16_t> mark_array(const Legend& legend, const std::vector<Attempt>& attempts) {
  const auto cage = std::ranges::find(legend.kinds, Primitive::kCage, &Kind::primitive);
  const auto for_each_mark = [&](const Marks& marks, auto visit) {
    for (const Cage& each : marks.cages) visit(cage->code, each.sum, each.cells);
    for (const Mark& each : marks.others) visit(each.kind->code, each.value, each.cells);
  };
  size_t most = 0, longest = 1;
  for (const Attempt& attempt : attempts) {
    most = std::max(most, attempt.marks.cages.size() + attempt.marks.others.size());
    for_each_mark(attempt.marks, [&](int, int, const auto& cells) {
      longest = std::max<size_t>(longest, cells.size());
    });
  }
  const size_t width = kMarkHead + longest;
  auto marks = zeros<int16_t>({attempts.size(), most, width});
  for (size_t at = 0; at < marks.size(); at += width)
    std::fill_n(marks.data() + at + 1, width - 1, -1);
  for (size_t row = 0; row < attempts.size(); ++row) {
    int16_t* record = marks.data() + row * most * width;
    for_each_mark(attempts[row].marks, [&](int code, int value, const auto& cells) {
      record[0] = code, record[1] = value;
      std::ranges::copy(cells, record + kMarkHead);
      record += width;
    });
  }
  return marks;
}

nb::tuple make_attempts(const Rulebook& rules, const Rulebook& fill_rules, const MarkArray& fixed,
                        bool jigsaw, const Ladder& ladder, const Aim& aim, uint64_t key,
                        uint64_t first, size_t count, const std::string& level_name) {
  check_aim(rules, ladder, aim);
  if (fill_rules.size() != rules.size() || fill_rules.cell_count() != rules.cell_count())
    throw std::invalid_argument("the two rules differ in size");
  if (jigsaw && rules.squares().size() > 1) throw std::invalid_argument("a jigsaw is one grid");
  if (count > 1'000'000) throw std::invalid_argument("a call makes a million attempts at most");
  if (fixed.shape(0) != 1) throw std::invalid_argument("give the fixed marks as one puzzle's");
  const std::vector<Mark> fixed_marks = read_marks(rules, fixed, 0);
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
    attempts =
        generate(level, {rules, fill_rules, rules.legend, fixed_marks, jigsaw, ladder, aim, key},
                 first, count);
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
  if (!rules.legend.kinds.empty()) marks = mark_array(rules.legend, attempts);
  return nb::make_tuple(met_aim, work, solutions, nb::make_tuple(puzzles, regions, marks),
                        grades.to_tuple());
}

}  // namespace

void bind_generation(nb::module_& module) {
  using namespace nb::literals;
  nb::class_<Placing>(module, "Placing")
      .def(nb::init<std::vector<int>, std::vector<Placing::Site>, int, int, int, bool, bool>());
  nb::class_<MarkAim>(module, "MarkAim")
      .def(nb::init<std::vector<Placing>, std::vector<std::array<int, 8>>, int, int, int>());
  nb::class_<Aim>(module, "Aim")
      .def("__init__", make_aim, "orbits"_a, "pattern"_a, "tenths"_a, "clues"_a, "required"_a,
           "required_tenths"_a, "minimal"_a, "rated"_a, "allowance"_a, "few_enough_clues"_a,
           "cage_size"_a, "cage_growth"_a, "images"_a, "marks"_a);
  module.def("generate", make_attempts);
}

}  // namespace sudoku
