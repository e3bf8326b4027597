#include "set/placer.hpp"

#include <numeric>

namespace sudoku {

Placer::Placer(const Order& order, const cages::Chart& chart, Attempt& attempt)
    : order_(order),
      placings_(order.aim.marks.placings),
      rules_(chart.rules()),
      attempt_(attempt),
      solution_(attempt.solution),
      random_(attempt.random),
      can_relabel_(!order.standing_marks().read_values()),
      tiling_(chart, order.aim, solution_, random_),
      lines_(order.aim.marks, solution_, random_) {}

bool Placer::lay() {
  if (can_relabel_) {
    Grid names(rules_.size());
    std::iota(names.begin(), names.end(), 1);
    random_.shuffle(names);
    for (Symbol& symbol : solution_) symbol = names[symbol - 1];
  }
  return lay_on_solution();
}

bool Placer::lay_on_solution() {
  now_ = {Marks(order_.legend), {}};
  reserve_all();
  for (const Mark& mark : order_.fixed_marks) add(mark, {Origin::kFixed, Origin::kNever});
  lift_bans();
  // The rules take turns, so that each gets its share of the room for lines.
  std::vector<int> covered(placings_.size());
  for (bool grew = true; std::exchange(grew, false);) {
    for (int rule = 0; rule < std::ssize(placings_); ++rule) {
      if (!is_line(rule) || covered[rule] >= placings_[rule].amount) continue;
      const int length = lay_line(rule);
      covered[rule] += length ? length : placings_[rule].amount;
      grew = true;
    }
  }
  for (int rule = 0; rule < std::ssize(placings_); ++rule) {
    if (!is_cut(rule)) {
      lay_on_sites(rule, placings_[rule].amount);
    } else if (attempt_.work += 100 * solution_.size(); tiling_.cut()) {
      lay_cages(rule);
    } else {
      return false;
    }
  }
  return true;
}

bool Placer::vary(Cell cell) {
  before_ = now_, solution_before_ = solution_;
  was_recut_ = false;
  attempt_.work += 30 * solution_.size();
  std::vector<int> movable;
  for (int rule = 0; rule < std::ssize(placings_); ++rule) {
    const Placing& placing = placings_[rule];
    if (placing.sites.empty() || placing.amount < std::ssize(placing.sites))
      movable.push_back(rule);
  }
  if (movable.empty()) {
    const Symbol own = solution_[cell], other = 1 + random_.below(rules_.size());
    if (!can_relabel_ || own == other) return false;
    for (Symbol& symbol : solution_)
      symbol = symbol == own ? other : symbol == other ? own : symbol;
    return lay_on_solution();
  }
  const int rule = movable[random_.below(movable.size())];
  if (is_cut(rule)) {
    if (!(was_recut_ = tiling_.recut(cell, 2 + random_.below(3)))) return false;
    remove(rule, [](const Mark&) { return true; });
    lay_cages(rule);
    return true;
  }
  const Cell cleared = is_line(rule) ? beside(cell) : random_.below(solution_.size());
  remove(rule, [&](const Mark& mark) { return std::ranges::count(mark.cells, cleared); });
  const size_t left = now_.origins.size();
  if (is_line(rule)) {
    for (int tries = 0; tries < 2; ++tries) lay_line(rule, cell);
  } else {
    lay_on_sites(rule, 1, cell);
  }
  if (now_.origins.size() > left) return true;
  undo();
  return false;
}

void Placer::undo() {
  now_ = before_, solution_ = solution_before_;
  if (was_recut_) tiling_.undo();
}

// Where a ban can be lifted and the solution goes against it, a mark must show. A ban that fewer
// kinds lift comes first, so that one mark serves two.
void Placer::lift_bans() {
  const std::vector<const Ban*>& bans = now_.marks.bans;
  for (size_t kinds = 1; kinds <= order_.legend.kinds.size(); ++kinds) {
    for (size_t number = 0; number < bans.size(); ++number) {
      if (bans[number]->lifted_by.size() != kinds) continue;
      attempt_.work += 30 * bans[number]->pairs.size();
      for (const auto& pair : now_.marks.pairs_under(*bans[number])) {
        if (value_in(solution_, bans[number]->kind, pair, 2)) continue;
        const Origin origin{int(placings_.size() + number), Origin::kNever};
        add_any(bans[number]->lifted_by, {pair.begin(), pair.end()}, origin);
      }
    }
  }
}

// A mark of one of the kinds that hold on these cells, if any does.
bool Placer::add_any(std::span<const Kind* const> kinds, std::vector<Cell> cells, Origin origin) {
  const int start = random_.below(kinds.size());
  for (size_t n = 0; n < kinds.size(); ++n) {
    const Kind* kind = kinds[(start + n) % kinds.size()];
    for (int way = 0; way <= (kind->order == CellOrder::kFixed); ++way) {
      if (const std::optional<int> value = value_in(solution_, *kind, cells, cells.size())) {
        add({kind, std::move(cells), *value}, origin);
        return true;
      }
      if (kind->order == CellOrder::kFixed) std::ranges::reverse(cells);
    }
  }
  return false;
}

// A cage and its images make a group, which their lowest cell names.
void Placer::lay_cages(int rule) {
  for (const Cage& cage : tiling_.cages()) {
    Cell lowest = cage.cells[0];
    for (Cell first : cage.cells) {
      for (Cell cell = first; (cell = order_.aim.cages.images[cell]) != first;)
        lowest = std::min(lowest, cell);
    }
    add({&kind_of(rule), {cage.cells.begin(), cage.cells.end()}, cage.sum}, {rule, lowest});
  }
}

void Placer::lay_on_sites(int rule, int most, std::optional<Cell> through) {
  const Placing& placing = placings_[rule];
  std::vector<const Kind*> kinds;
  for (int code : placing.codes) kinds.push_back(&order_.legend.kind(code));
  std::vector<const Placing::Site*> sites;
  for (const Placing::Site& site : placing.sites) {
    if (!through || std::ranges::count(site.first, *through)) sites.push_back(&site);
  }
  random_.shuffle(sites);
  attempt_.work += 80 * sites.size();
  for (const Placing::Site* site : sites) {
    if (most == 0 || !is_free(placing, *site)) continue;
    most -= add_any(kinds, site->first,
                    {rule, placing.is_pruned ? next_group() : Origin::kNever, site->second});
  }
}

bool Placer::is_free(const Placing& placing, const Placing::Site& site) const {
  const std::vector<Cell>& cells = site.first;
  const int spot = site.second;
  if (spot >= 0) return !std::ranges::count(now_.origins, spot, &Origin::spot);
  if (cells.size() == 1) return lines_.is_free(cells[0]);
  const auto is_box_of_both = [&](Seat seat) {
    return rules_.units()[seat.unit].is_box &&
           std::ranges::count(rules_.seats(cells[1]), seat.unit, &Seat::unit);
  };
  return !(edges_taken_[cells[0]] & edge(cells[0], cells[1])) &&
         (!placing.is_within_boxes || std::ranges::any_of(rules_.seats(cells[0]), is_box_of_both));
}

// Returns its length, or 0. The longer it tries, the shorter a line it will take.
int Placer::lay_line(int rule, std::optional<Cell> near) {
  const Placing& placing = placings_[rule];
  const int tries_each = near ? 3 : 12 * rules_.squares().size();
  for (int length = placing.shortest + random_.below(placing.longest - placing.shortest + 1);
       length >= placing.shortest; --length) {
    for (int tries = 0; tries < tries_each * (length == placing.shortest ? 3 : 1); ++tries) {
      const Cell first = near ? beside(beside(*near)) : random_.below(solution_.size());
      std::vector<Cell> cells = lines_.grow(kind_of(rule), first, length);
      attempt_.work += 30 + lines_.take_work();
      if (cells.empty()) continue;
      const int value = *value_in(solution_, kind_of(rule), cells, length);
      add({&kind_of(rule), std::move(cells), value}, {rule, next_group()});
      return length;
    }
  }
  return 0;
}

// The cell, or one that touches it.
Cell Placer::beside(Cell cell) {
  const int way = random_.below(9), next = way < 8 ? order_.aim.marks.around[cell][way] : cell;
  return next == MarkAim::kOff ? cell : next;
}

uint8_t Placer::edge(Cell cell, Cell other) const {
  const std::array<int, 8>& around = order_.aim.marks.around[cell];
  return 1 << (std::ranges::find(around, other) - around.begin());
}

void Placer::add(Mark mark, Origin origin) {
  reserve(mark, origin);
  now_.marks.others.push_back(std::move(mark));
  now_.origins.push_back(origin);
}

// Two cells that a table relates take their edge. Other marks that lie on the board take their
// cells.
void Placer::reserve(const Mark& mark, Origin origin) {
  const std::vector<Cell>& cells = mark.cells;
  const Primitive primitive = mark.kind->primitive;
  if (primitive == Primitive::kCage || primitive == Primitive::kSum ||
      primitive == Primitive::kSandwich)
    return;
  const bool is_laid_line =
      0 <= origin.rule && origin.rule < std::ssize(placings_) && is_line(origin.rule);
  if (cells.size() != 2 || is_laid_line) return lines_.reserve(cells);
  edges_taken_[cells[0]] |= edge(cells[0], cells[1]);
  edges_taken_[cells[1]] |= edge(cells[1], cells[0]);
}

void Placer::reserve_all() {
  lines_.clear();
  edges_taken_.assign(solution_.size(), 0);
  for (size_t number = 0; number < now_.origins.size(); ++number) {
    reserve(now_.marks.others[number], now_.origins[number]);
  }
}

template <class Goes>
void Placer::remove(int rule, Goes goes) {
  std::vector<Mark>& marks = now_.marks.others;
  for (size_t number = marks.size(); number--;) {
    if (now_.origins[number].rule != rule || !goes(marks[number])) continue;
    marks.erase(marks.begin() + number), now_.origins.erase(now_.origins.begin() + number);
  }
  reserve_all();
}

}  // namespace sudoku
