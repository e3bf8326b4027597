// Lays marks that are true of a solution, more than a puzzle will need, and varies them.
#pragma once

#include "cut/tiling.hpp"
#include "generate/generate.hpp"
#include "set/lines.hpp"

namespace sudoku {

class Placer {
 public:
  // Where a mark comes from.
  struct Origin {
    static constexpr int kFixed = -1, kNever = -1;

    int rule;       // The number of a placing; or, after those, of a ban; or kFixed.
    int group;      // Marks that can be left out only together have the same. Or kNever.
    int spot = -1;  // Its place outside the board.
  };

  Placer(const Order& order, const cages::Chart& chart, Attempt& attempt);

  // Cages too are among the `others`. The variant's fixed marks come first.
  const Marks& marks() const { return now_.marks; }
  const std::vector<Origin>& origins() const { return now_.origins; }

  // All afresh, and with the solution's symbols exchanged where the rules allow. False if it fails.
  bool lay();
  // A small change near the cell, if there can be any.
  bool vary(Cell cell);
  void undo();

 private:
  struct State {
    Marks marks;
    std::vector<Origin> origins;
  };

  bool lay_on_solution();
  void lift_bans();
  bool add_any(std::span<const Kind* const> kinds, std::vector<Cell> cells, Origin origin);
  void lay_cages(int rule);
  void lay_on_sites(int rule, int most, std::optional<Cell> through = {});
  int lay_line(int rule, std::optional<Cell> near = {});
  bool is_free(const Placing& placing, const Placing::Site& site) const;
  Cell beside(Cell cell);
  uint8_t edge(Cell cell, Cell other) const;
  void add(Mark mark, Origin origin);
  void reserve(const Mark& mark, Origin origin);
  void reserve_all();
  template <class Goes>
  void remove(int rule, Goes goes);

  int next_group() { return kMaxCells + groups_++; }
  const Kind& kind_of(int rule) const { return order_.legend.kind(placings_[rule].codes[0]); }
  bool is_cut(int rule) const { return kind_of(rule).primitive == Primitive::kCage; }
  bool is_line(int rule) const { return placings_[rule].sites.empty() && !is_cut(rule); }

  const Order& order_;
  const std::vector<Placing>& placings_;
  const Rules& rules_;
  Attempt& attempt_;
  Grid& solution_;
  Random& random_;
  const bool can_relabel_;
  Tiling tiling_;
  Lines lines_;
  State now_, before_;
  Grid solution_before_;
  bool was_recut_ = false;
  int groups_ = 0;
  std::vector<uint8_t> edges_taken_;  // For each cell, a bit for each way.
};

}  // namespace sudoku
