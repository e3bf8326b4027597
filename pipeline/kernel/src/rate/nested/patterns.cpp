#include "rate/nested/patterns.hpp"

namespace sudoku::rating::nested {

Patterns::Patterns(const Web& web)
    : web_(web), layout_(web.layout()), square_(layout_.rules().squares().front()) {
  for (const Unit& unit : layout_.rules().units()) kinds_.push_back(unit.is_box ? kBox : kOther);
  for (UnitId column : square_.columns) kinds_[column] = kColumn;
  for (UnitId row : square_.rows) kinds_[row] = kRow;
}

bool Patterns::extend(const Setting& setting, Trace& trace, Progress& progress) {
  setting_ = &setting;
  rests_ = trace.state().rests.data();
  const auto add_all = [&](uint16_t& seen, auto find) {
    const auto news = trace.facts().subspan(seen);
    seen = trace.facts().size();
    setting.work.spend(10 + 8 * news.size());
    found_.clear();
    for (const Trace::Fact& fact : news) {
      if (!is_holding(fact.literal)) find(node_of(fact.literal));
    }
    if (found_.empty()) return false;
    std::ranges::sort(found_, {}, [](const auto& each) { return each.first; });
    sorted_.clear();
    for (auto& [order, finding] : found_) sorted_.push_back(std::move(finding));
    return trace.add(sorted_);
  };
  const auto in_units = [&](auto is_few, auto find) {
    return [=, this](Node node) {
      for (Share own : web_.shares(node).subspan(1)) {
        if (is_few(rests_[own.group])) (this->*find)(own.group, web_.candidate(node).symbol);
      }
    };
  };
  const auto is_several = [](unsigned places) { return places & (places - 1); };
  const auto is_pair = [](unsigned places) { return is_two(places); };
  return add_all(progress[0], in_units(is_several, &Patterns::find_locks)) ||
         add_all(progress[1], in_units(is_pair, &Patterns::find_hidden_pairs)) ||
         add_all(progress[2], [&](Node node) { find_naked_pairs(web_.candidate(node).cell); }) ||
         add_all(progress[3], in_units(is_pair, &Patterns::find_x_wings));
}

void Patterns::find_locks(Group group, int symbol) {
  const int base = web_.unit(group);
  for (Seat seat : layout_.seats(layout_.cell(base, first_of(rests_[group])))) {
    const int cover = seat.unit;
    const Places outside = ~layout_.shared(base, cover);
    if (rests_[group] & outside || cover == base) continue;
    strike(web_.group(cover, symbol), ~layout_.shared(cover, base));
    const bool points = kinds_[base] == kBox;
    keep({points ? kinds_[cover] : kOther + 1 + kinds_[base], base, cover, symbol},
         points ? "pointing" : "claiming", {{group, outside}});
  }
}

// Explainer leaves a unit with four open cells to the naked pair, whose grounds are others.
void Patterns::find_hidden_pairs(Group group, int symbol) {
  const int unit = web_.unit(group);
  if (web_.open_cells(unit) <= 4) return;
  for (int other = 0; other < layout_.size(); ++other) {
    const Group second = web_.group(unit, other);
    if (rests_[second] != rests_[group] || other == symbol) continue;
    const int pair = bit(symbol) | bit(other);
    for (int place : Each(rests_[group])) strike(layout_.cell(unit, place), ~pair);
    const Places rest = ~rests_[group];
    keep({kinds_[unit], unit, pair, 0}, "hidden-pair", {{group, rest}, {second, rest}});
  }
}

void Patterns::find_naked_pairs(Cell cell) {
  const Places pair = rests_[cell], rest = ~pair;
  if (!is_two(pair)) return;
  for (auto [unit, own] : layout_.seats(cell)) {
    if (web_.open_cells(unit) < 4) continue;
    for (int place : Each(rests_[web_.group(unit, first_of(pair))] & ~bit(own))) {
      const Cell other = layout_.cell(unit, place);
      if (rests_[other] != pair) continue;
      const int places = bit(own) | bit(place);
      for (int symbol : Each(pair)) strike(web_.group(unit, symbol), ~places);
      keep({kinds_[unit], unit, places, 0}, "naked-pair", {{cell, rest}, {other, rest}});
    }
  }
}

void Patterns::find_x_wings(Group group, int symbol) {
  const int base = web_.unit(group);
  const Kind kind = kinds_[base];
  if ((kind != kRow && kind != kColumn) || web_.lines_without(symbol) < 4) return;
  const std::vector<UnitId>& bases = kind == kRow ? square_.rows : square_.columns;
  const std::vector<UnitId>& covers = kind == kRow ? square_.columns : square_.rows;
  const int first_cover = covers[first_of(rests_[group])];
  const Mask own = layout_.shared(first_cover, base);
  for (int line : Each(rests_[web_.group(first_cover, symbol)] & ~own)) {
    const Group second = web_.group(bases[line], symbol);
    if (rests_[second] != rests_[group]) continue;
    const int lines = own | bit(line);
    for (int place : Each(rests_[group])) strike(web_.group(covers[place], symbol), ~lines);
    const Places rest = ~rests_[group];
    keep({kind, lines, symbol, 0}, "x-wing", {{group, rest}, {second, rest}});
  }
}

void Patterns::strike(Group group, Mask places) {
  for (int place : Each(rests_[group] & places)) strikes_.push_back(web_.member(group, place));
}

void Patterns::keep(Order order, std::string_view name, std::initializer_list<Share> grounds) {
  const auto is_the_same = [&](const auto& each) { return each.first == order; };
  if (!strikes_.empty() && std::ranges::none_of(found_, is_the_same)) {
    std::ranges::sort(strikes_);
    Finding& finding = found_.emplace_back(order, Finding{strikes_, grounds, {}, nullptr}).second;
    setting_->work.spend(150);
    if (setting_->explaining) {
      const auto move = std::make_shared<Move>();
      move->reset(setting_->ladder.technique(name));
      for (Share ground : grounds) {
        for (int place : Each(rests_[ground.group])) {
          const Cell cell = web_.candidate(web_.member(ground.group, place)).cell;
          if (std::ranges::count(move->cells, cell) == 0) move->cells.push_back(cell);
        }
      }
      std::ranges::sort(move->cells);
      finding.move = move;
    }
  }
  strikes_.clear();
}

}  // namespace sudoku::rating::nested
