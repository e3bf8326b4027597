// A position's marks other than cages, and its bans, as their techniques read them.
#pragma once

#include <optional>

#include "marked/deductions.hpp"
#include "rate/position.hpp"

namespace sudoku::rating {

class Marked {
 public:
  explicit Marked(const Rules& rules) : rules_(rules) {}

  // The marks must outlast the solve.
  void start(const Marks& marks) {
    marks_ = &marks;
    survey_ = 0;
  }
  bool empty() const { return marks_->are_only_cages(); }
  const std::vector<Mark>& marks() const { return marks_->others; }

  // Brings all that follows up to date, after a survey of cells.
  Marked& survey(const Position& position);

  const marked::Web& web() const { return *web_; }
  const std::vector<Mask>& options() const { return options_; }
  bool cell_changed_after(Cell cell, uint32_t survey) const { return cell_surveys_[cell] > survey; }
  bool mark_changed_after(int mark, uint32_t survey) const { return mark_surveys_[mark] > survey; }

 private:
  const Rules& rules_;
  const Marks* marks_ = nullptr;
  std::optional<marked::Web> web_;  // Built when needed: plain puzzles do not pay for it.
  std::vector<Mask> options_;
  std::vector<uint32_t> cell_surveys_, mark_surveys_;
  uint32_t survey_ = 0;
};

}  // namespace sudoku::rating
