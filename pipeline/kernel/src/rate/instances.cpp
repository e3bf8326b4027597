#include "rate/instances.hpp"

namespace sudoku::rating {

void Instances::offer(int size) {
  if (draft_.is_idle() || !wants(size)) return;
  const size_t place =
      search_.every ? places_.try_emplace(key(draft_), kept_.size()).first->second : 0;
  if (place == kept_.size()) {
    kept_.push_back({size, draft_});
  } else if (std::pair(size, -std::ssize(draft_.strikes)) < kept_[place].rank()) {
    kept_[place].size = size;
    kept_[place].move = draft_;
  }
  if (!search_.every) largest_ = size;
  if (kept_.size() < 2 * kMost) return;
  keep_simplest();
  largest_ = kept_.back().size - 1;
  places_.clear();
  for (size_t index = 0; index < kMost; ++index) places_[key(kept_[index].move)] = index;
}

std::vector<Move> Instances::kept() const {
  std::vector<Move> moves;
  for (const Instance& instance : kept_) moves.push_back(instance.move);
  return moves;
}

void Instances::finish() {
  keep_simplest();
  for (Instance& instance : kept_) search_.add_move() = std::move(instance.move);
}

Instances::Key Instances::key(const Move& move) const {
  // Results count down from -1, and cells up from 0.
  Key key;
  const auto add = [&](Candidate c) { key.push_back(~(c.cell * kMaxSize + c.symbol)); };
  for (Candidate struck : move.strikes) add(struck);
  if (move.placement) add(*move.placement);
  if (identity_ == kByPattern) {
    key.insert(key.end(), move.cells.begin(), move.cells.end());
    key.insert(key.end(), move.helper_cells.begin(), move.helper_cells.end());
  }
  std::ranges::sort(key);
  key.push_back(move.placement.has_value());
  return key;
}

void Instances::keep_simplest() {
  std::ranges::stable_sort(kept_, {}, &Instance::rank);
  if (kept_.size() > kMost) kept_.resize(kMost);
}

void drop_repeats(Search& search) {
  if (!search.every) return;
  Instances instances(search, Instances::kByPattern);
  for (const Move& move : search.moves.all()) {
    instances.begin() = move;
    instances.offer(move.rating);
  }
  search.moves.clear();
  instances.finish();
}

}  // namespace sudoku::rating
