#include <nanobind/stl/pair.h>
#include <nanobind/stl/vector.h>

#include "python/batch.hpp"
#include "stop.hpp"

namespace sudoku {

void bind_generation(nb::module_& module);
void bind_proof(nb::module_& module);
void bind_rating(nb::module_& module);

namespace {

struct StopSwitch {
  StopFlag flag = std::make_shared<std::atomic<bool>>(false);
};

void make_rules(Rules* rules, int size, int cell_count,
                std::vector<std::pair<std::vector<Cell>, bool>> listed,
                std::vector<std::pair<std::vector<UnitId>, std::vector<UnitId>>> lines) {
  std::vector<Unit> units;
  for (auto& [cells, is_box] : listed) units.push_back({std::move(cells), is_box});
  std::vector<Square> squares;
  for (auto& [rows, columns] : lines) squares.push_back({std::move(rows), std::move(columns)});
  new (rules) Rules(size, cell_count, std::move(units), std::move(squares));
}

}  // namespace
}  // namespace sudoku

NB_MODULE(_native, module) {
  using namespace sudoku;
  // Python caches rules for the life of the process, which is no leak.
  nb::set_leak_warnings(false);
  nb::class_<Rules>(module, "Rules").def("__init__", make_rules);
  bind_generation(module);
  bind_proof(module);
  module.def("check_stop", throw_if_stopped);
  nb::exception<Stopped>(module, "StoppedError");
  nb::class_<StopSwitch>(module, "StopSwitch")
      .def(nb::init<>())
      .def("watch", [](StopSwitch& self) { watched_flag = self.flag; })
      .def("stop", [](StopSwitch& self) { self.flag->store(true); });
  bind_rating(module);
}
