// The patterns that a trace may use: locks, hidden pairs, naked pairs and X-wings.
#pragma once

#include "rate/nested/trace.hpp"

namespace sudoku::rating::nested {

class Patterns {
 public:
  // For each kind, how many facts of a trace it has seen. A new pattern needs a later one.
  using Progress = std::array<uint16_t, 4>;

  explicit Patterns(const Web& web);

  // Adds all patterns of the first kind that has any; false if none has.
  bool extend(const Setting& setting, Trace& trace, Progress& progress);

 private:
  using Order = std::array<int, 4>;

  void find_locks(Group group, int symbol);
  void find_hidden_pairs(Group group, int symbol);
  void find_naked_pairs(Cell cell);
  void find_x_wings(Group group, int symbol);
  void strike(Group group, Mask places);
  // Keeps what has been struck since the last pattern, if anything.
  void keep(Order order, std::string_view name, std::initializer_list<Share> grounds);

  // Explainer goes through boxes, then columns, then rows.
  enum Kind { kBox, kColumn, kRow, kOther };

  const Web& web_;
  const Layout& layout_;
  const Square& square_;
  std::vector<Kind> kinds_;
  const Setting* setting_;
  const Places* rests_;
  std::vector<Node> strikes_;
  std::vector<std::pair<Order, Finding>> found_;
  Findings sorted_;
};

}  // namespace sudoku::rating::nested
