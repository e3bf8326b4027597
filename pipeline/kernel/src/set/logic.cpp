#include "set/logic.hpp"

namespace sudoku {

using namespace marked;

constexpr int kGlancingRating = 14;

MarkLogic::MarkLogic(const Rules& rules, const Ladder& ladder)
    : rules_(rules), web_(rules), peers_(rules.cell_count()), crossings_(rules.unit_count()) {
  for (Cell cell = 0; cell < rules.cell_count(); ++cell) {
    for (Cell other = 0; other < rules.cell_count(); ++other) {
      if (web_.share_a_unit(cell, other)) peers_[cell].push_back(other);
    }
  }
  for (const auto& [units, places] : rules.crossings()) {
    crossings_[units[0]].push_back({units, places});
    crossings_[units[1]].push_back({{units[1], units[0]}, {places[1], places[0]}});
  }
  const auto add_stage = [&](const Rung* rung, void (MarkLogic::*revise)(int), bool is_on_marks) {
    if (rung) stages_.push_back({rung->technique.rating, revise, is_on_marks});
  };
  add_stage(ladder.rung_with("mark-pointing"), &MarkLogic::point, true);
  add_stage(ladder.rung_with("mark-permutations"), &MarkLogic::permute, true);
  add_stage(ladder.rung_with("cornering"), &MarkLogic::corner, false);
  add_stage(ladder.rung_with("claiming"), &MarkLogic::lock, false);
  add_stage(ladder.rung_with("naked-set", 2), &MarkLogic::find_naked_pairs, false);
  add_stage(ladder.rung_with("hidden-set", 2), &MarkLogic::find_hidden_pairs, false);
}

int MarkLogic::reach(int ceiling) const {
  int reach = kGlancingRating;
  for (const Stage& stage : stages_)
    reach = stage.rating <= ceiling ? std::max(reach, stage.rating) : reach;
  return reach;
}

void MarkLogic::take(const Marks& marks, const Grid& solution) {
  marks_ = marks.others.data(), mark_count_ = marks.others.size(), solution_ = solution.data();
  web_.weave(marks);
  work_ += 40 * rules_.cell_count();
}

void MarkLogic::start(int ceiling) {
  ceiling_ = ceiling;
  options_.assign(rules_.cell_count(), rules_.all_symbols());
  spare_ = rules_.cell_count() * (rules_.size() - 1);
  is_on_.assign(1 + mark_count_, false);
  is_on_[0] = true;
  changed_.reset(rules_.cell_count());
  due_units_.reset(rules_.unit_count()), due_marks_.reset(mark_count_);
  for (Stage& stage : stages_)
    stage.due.reset(stage.is_on_marks ? mark_count_ : rules_.unit_count());
}

void MarkLogic::add_mark(int number) {
  is_on_[1 + number] = true;
  for (Cell cell : marks_[number].cells) changed_.add(cell);
}

void MarkLogic::save() {
  saved_options_.insert(saved_options_.end(), options_.begin(), options_.end());
  saved_marks_.insert(saved_marks_.end(), is_on_.begin(), is_on_.end());
  saved_spares_.push_back(spare_);
  work_ += rules_.cell_count();
}

void MarkLogic::restore() {
  std::copy(saved_options_.end() - options_.size(), saved_options_.end(), options_.begin());
  std::copy(saved_marks_.end() - is_on_.size(), saved_marks_.end(), is_on_.begin());
  spare_ = saved_spares_.back();
  forget_saved();
  changed_.clear(), due_units_.clear(), due_marks_.clear();
  for (Stage& stage : stages_) stage.due.clear();
}

void MarkLogic::forget_saved() {
  saved_options_.resize(saved_options_.size() - options_.size());
  saved_marks_.resize(saved_marks_.size() - is_on_.size());
  saved_spares_.pop_back();
}

bool MarkLogic::solve() {
  for (int before = -1; spare_ && spare_ != before;) {
    settle();
    before = spare_;
    for (Stage& stage : stages_) {
      if (!spare_ || spare_ != before) break;
      if (stage.rating > ceiling_) continue;
      stage.due.drain([&](int number) {
        if (!stage.is_on_marks || is_on_[1 + number]) (this->*stage.revise)(number);
      });
    }
  }
  return !spare_;
}

void MarkLogic::settle() {
  for (int before = -1; spare_ && spare_ != before;) {
    do {
      before = spare_;
      changed_.drain([&](Cell cell) { spread(cell); });
    } while (spare_ && spare_ != before);
    for (Stage& stage : stages_) stage.due.add(stage.is_on_marks ? due_marks_ : due_units_);
    due_units_.drain([&](int unit) { find_hidden_singles(unit); });
    if (spare_ == before) due_marks_.drain([&](int number) { glance(number); });
  }
}

void MarkLogic::spread(Cell cell) {
  const Mask own = options_[cell];
  work_ += 25 + 4 * web_.ties(cell).size();
  if (is_known(own)) {
    work_ += 3 * peers_[cell].size();
    // Whether a peer loses the symbol cannot be foreseen, so there is no branch.
    for (Cell peer : peers_[cell]) {
      const bool loses = options_[peer] & own;
      options_[peer] &= ~own;
      spare_ -= loses;
      changed_.add(peer, loses);
    }
  }
  for (const Tie& tie : web_.ties(cell)) {
    if (counts(tie)) keep(tie.other, tie.table->with(own));
  }
  for (Seat seat : rules_.seats(cell)) due_units_.add(seat.unit);
  for (int mark : web_.marks_on(cell)) due_marks_.add(mark);
}

void MarkLogic::keep(const Mark& mark, const Held& held) {
  for (int at = 0; at < held.size(); ++at) keep(mark.cells[at], held[at]);
}

void MarkLogic::strike(UnitId unit, Mask places, Mask symbols) {
  for (int place : Each(places & rules_.all_symbols()))
    keep(rules_.units()[unit].cells[place], ~symbols);
}

void MarkLogic::find_hidden_singles(int unit) {
  const std::vector<Cell>& cells = rules_.units()[unit].cells;
  work_ += 3 * cells.size();
  Mask once = 0, twice = 0, known = 0;
  for (Cell cell : cells) {
    const Mask own = options_[cell];
    twice |= once & own, once |= own, known |= is_known(own) ? own : 0;
  }
  const Mask lone = once & ~twice & ~known;
  if (!lone) return;
  for (Cell cell : cells) {
    if (options_[cell] & lone) keep(cell, lone);
  }
}

// The ties do the work of a mark that has a table.
void MarkLogic::glance(int number) {
  const Mark& mark = marks_[number];
  if (!is_on_[1 + number] || mark.kind->has_table()) return;
  work_ += 20 * mark.cells.size();
  Held held(mark, options_.data());
  keep_at_a_glance(web_, mark, held);
  keep(mark, held);
}

void MarkLogic::point(int number) {
  if (!can_point(marks_[number])) return;
  work_ += 70 * marks_[number].cells.size();
  for_each_need(web_, marks_[number], options_.data(), solution_,
                [&](UnitId unit, Mask places, Mask symbols) { strike(unit, ~places, symbols); });
}

void MarkLogic::permute(int number) {
  const Mark& mark = marks_[number];
  if (!has_depth(mark)) return;
  work_ += 200 * mark.cells.size();
  Held held(mark, options_.data());
  keep_thoroughly(web_, mark, held);
  keep(mark, held);
}

void MarkLogic::corner(int unit) {
  work_ += 40 * rules_.size();
  web_.for_each_cornering(
      unit, options_.data(), [&](const Tie& tie) { return counts(tie); },
      [&](int, Mask, Cell cell, Mask lost) { keep(cell, ~lost); });
}

void MarkLogic::lock(int unit) {
  const std::vector<Cell>& cells = rules_.units()[unit].cells;
  work_ += 3 * cells.size() * crossings_[unit].size();
  for (const auto& [units, places] : crossings_[unit]) {
    Mask inside = 0, outside = 0;
    for (size_t place = 0; place < cells.size(); ++place) {
      const Mask own = options_[cells[place]];
      const bool is_inside = has(places[0], place) && !is_known(own);
      inside |= is_inside ? own : 0, outside |= is_inside ? 0 : own;
    }
    if (inside & ~outside) strike(units[1], ~places[1], inside & ~outside);
  }
}

void MarkLogic::find_naked_pairs(int unit) {
  const std::vector<Cell>& cells = rules_.units()[unit].cells;
  work_ += 6 * cells.size();
  for (size_t a = 0; a < cells.size(); ++a) {
    const Mask pair = options_[cells[a]];
    for (size_t b = 0; b < a && size_of(pair) == 2; ++b) {
      if (options_[cells[b]] == pair) strike(unit, ~(bit(a) | bit(b)), pair);
    }
  }
}

void MarkLogic::find_hidden_pairs(int unit) {
  const std::vector<Cell>& cells = rules_.units()[unit].cells;
  work_ += 6 * cells.size();
  Mask once = 0, twice = 0, thrice = 0;
  for (Cell cell : cells)
    thrice |= twice & options_[cell], twice |= once & options_[cell], once |= options_[cell];
  const Mask paired = twice & ~thrice;
  for (size_t a = 0; a < cells.size(); ++a) {
    for (size_t b = 0; b < a && size_of(options_[cells[a]] & paired) >= 2; ++b) {
      const Mask pair = options_[cells[a]] & options_[cells[b]] & paired;
      if (size_of(pair) == 2) keep(cells[a], pair), keep(cells[b], pair);
    }
  }
}

}  // namespace sudoku
