#include "rate/caged.hpp"

#include <utility>

namespace sudoku::rating {

Caged& Caged::survey(const Position& position) {
  if (std::exchange(survey_, position.survey()) == position.survey()) return *this;
  if (!chart_) zones_.emplace(chart_.emplace(rules_));
  const int cells = rules_.cell_count();
  options_.resize(cells), changed_.resize(cells);
  parts_.resize(cages_.size()), cage_surveys_.resize(cages_.size());
  for (int cell = 0; cell < cells; ++cell) {
    const uint16_t now = position.options(cell);
    changed_[cell] = now ^ std::exchange(options_[cell], now);
  }
  for (size_t cage = 0; cage < cages_.size(); ++cage) {
    Mask changes = cages_[cage].cells.empty();
    for (Cell cell : cages_[cage].cells) changes |= changed_[cell];
    if (!changes) continue;
    cages::find_open_part(cages_[cage], options_.data(), parts_[cage]);
    cage_surveys_[cage] = survey_;
  }
  return *this;
}

cages::Zones& Caged::zones() {
  if (std::exchange(count_survey_, survey_) != survey_) zones_->take(parts_, options_.data());
  return *zones_;
}

}  // namespace sudoku::rating
