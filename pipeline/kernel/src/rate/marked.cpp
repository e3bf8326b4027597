#include "rate/marked.hpp"

#include <utility>

namespace sudoku::rating {

Marked& Marked::survey(const Position& position) {
  if (survey_ == position.survey()) return *this;
  if (!std::exchange(survey_, position.survey())) {
    if (!web_) web_.emplace(rules_);
    web_->weave(*marks_);
    options_.assign(rules_.cell_count(), 0);
    cell_surveys_.resize(rules_.cell_count()), mark_surveys_.resize(marks().size());
  }
  for (Cell cell = 0; cell < rules_.cell_count(); ++cell) {
    const Mask now = position.options(cell);
    if (std::exchange(options_[cell], now) == now) continue;
    cell_surveys_[cell] = survey_;
    for (int mark : web_->marks_on(cell)) mark_surveys_[mark] = survey_;
  }
  return *this;
}

}  // namespace sudoku::rating
