// A position's cages, as the killer techniques read them.
#pragma once

#include <optional>

#include "cages/zones.hpp"
#include "rate/position.hpp"

namespace sudoku::rating {

class Caged {
 public:
  explicit Caged(const Rules& rules) : rules_(rules) {}

  // The marks must outlast the solve.
  void start(const Marks& marks) {
    cages_ = marks.cages;
    survey_ = count_survey_ = 0;
    options_.clear();
  }
  bool empty() const { return cages_.empty(); }
  int number(int cage) const { return cages_[cage].number; }

  // Brings all that follows up to date, after a survey of cells.
  Caged& survey(const Position& position);

  const cages::Chart& chart() const { return *chart_; }
  const std::vector<uint16_t>& options() const { return options_; }
  const std::vector<cages::Part>& parts() const { return parts_; }
  bool changed_after(int cage, uint32_t survey) const { return cage_surveys_[cage] > survey; }
  cages::Zones& zones();

 private:
  const Rules& rules_;
  std::optional<cages::Chart> chart_;  // Built when needed: plain puzzles do not pay for them.
  std::optional<cages::Zones> zones_;
  std::span<const Cage> cages_;
  std::vector<uint16_t> options_, changed_;
  std::vector<cages::Part> parts_;
  std::vector<uint32_t> cage_surveys_;
  uint32_t survey_ = 0, count_survey_ = 0;
};

}  // namespace sudoku::rating
