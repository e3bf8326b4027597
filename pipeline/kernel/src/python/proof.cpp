#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "fingerprint.hpp"
#include "python/batch.hpp"
#include "search/marked_search.hpp"
#include "simd/level.hpp"
#include "stop.hpp"

namespace sudoku {
namespace {

nb::tuple search(const Rulebook& rules, Grids puzzles, std::optional<Grids> regions,
                 std::optional<MarkArray> marks, int64_t limit, int64_t budget,
                 const std::string& level_name) {
  const Batch batch(rules, puzzles, regions, marks);
  if (limit < 1 || budget < 0) throw std::invalid_argument("the limit or the budget is too low");
  const Level& level = level_named(level_name);
  const size_t cells = rules.cell_count();
  auto solutions = zeros<int64_t>({batch.count()});
  auto decided = zeros<bool>({batch.count()});
  auto first = zeros<Symbol>({batch.count(), cells}),
       second = zeros<Symbol>({batch.count(), cells});
  const auto job = [&](size_t row, size_t count) {
    return SearchJob{batch.puzzle(row),
                     count,
                     limit,
                     budget,
                     solutions.data() + row,
                     decided.data() + row,
                     first.data() + row * cells,
                     second.data() + row * cells};
  };
  batch.for_each_layout([&](const Rules& layout, size_t start, size_t count) {
    if (!batch.has_marks()) return level.search(layout, job(start, count));
    for (size_t row = start; row < start + count; ++row) {
      throw_if_stopped();
      search_marked(layout, batch.marks(row), job(row, 1));
    }
  });
  return nb::make_tuple(solutions, decided, first, second);
}

Array<uint64_t> fingerprints(const Rulebook& rules, Grids puzzles, std::optional<Grids> regions,
                             std::optional<MarkArray> marks) {
  const Batch batch(rules, puzzles, regions, marks);
  auto hashes = zeros<uint64_t>({batch.count()});
  batch.for_each_layout([&](const Rules& layout, size_t first, size_t count) {
    for (size_t row = first; row < first + count; ++row) {
      hashes.data()[row] = fingerprint(layout, batch.puzzle(row), batch.marks(row));
    }
  });
  return hashes;
}

std::vector<std::string> level_names() {
  std::vector<std::string> names;
  for (const Level* level : supported_levels()) names.push_back(level->name);
  return names;
}

}  // namespace

void bind_proof(nb::module_& module) {
  module.def("search", search);
  module.def("fingerprints", fingerprints);
  module.def("levels", level_names);
}

}  // namespace sudoku
