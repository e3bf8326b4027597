#include "dig/lane.hpp"

#include <algorithm>
#include <deque>

namespace sudoku {

// A machine, the attempts in its lanes, and those that wait for one.
class Bay {
 public:
  explicit Bay(Lanes* lanes)
      : lanes(lanes), free_(lanes ? ~LaneSet{0} >> (32 - lanes->count()) : 0) {}

  void queue(Lane& lane) { waiting_.push_back(&lane); }
  void vacate(int number) { free_ |= LaneSet{1} << number, --busy_; }

  // Lets in those that wait, and returns how many lanes are then at work.
  int fill() {
    for (; free_ && !waiting_.empty(); free_ &= free_ - 1, waiting_.pop_front(), ++busy_) {
      const int number = std::countr_zero(free_);
      (seated_[number] = waiting_.front())->enter(*this, number);
    }
    return busy_;
  }

  void run() {
    for (int number : each_lane(lanes->run())) seated_[number]->waiting_.resume();
  }

  Lanes* const lanes;

 private:
  LaneSet free_;
  int busy_ = 0;
  std::array<Lane*, 32> seated_;
  std::deque<Lane*> waiting_;
};

Lane::Lane(const Rules& rules, Bay& trials, Bay& recoveries)
    : rules_(rules),
      trials_(trials),
      recoveries_(recoveries),
      offered_(rules.cell_count()),
      faults_(rules.unit_count()) {}

TrialLanes& Lane::trial_lanes() { return static_cast<TrialLanes&>(*trials_.lanes); }
RecoveryLanes& Lane::recovery_lanes() { return static_cast<RecoveryLanes&>(*recoveries_.lanes); }

void Lane::offer(int cell, Mask candidates) {
  offered_[cell] = candidates;
  if (bay_) bay_->lanes->offer(number_, cell, candidates);
}

void Lane::offer_clues(const Symbol* puzzle) {
  candidates_of(rules_, puzzle, offered_.data());
  if (bay_) bay_->lanes->offer_all(number_, offered_.data());
}

void Lane::start_afresh() {
  leave();
  std::ranges::fill(faults_, 0);
  steps_ = 0;
}

void Lane::start_in(Bay& bay) {
  if (bay_ != &bay) {
    leave();
    bay.queue(*this);
  } else if (bay_ == &trials_) {
    trial_lanes().start(number_, trial_);
  } else {
    recovery_lanes().start(number_, recovery_);
  }
}

void Lane::enter(Bay& bay, int number) {
  bay_ = &bay, number_ = number;
  bay.lanes->offer_all(number, offered_.data());
  bay_ == &trials_ ? trial_lanes().write_faults(number, faults_.data())
                   : recovery_lanes().set_solution(number, solution_);
  start_in(bay);
}

void Lane::leave() {
  if (bay_ == &trials_) trial_lanes().read_faults(number_, faults_.data());
  if (bay_) std::exchange(bay_, nullptr)->vacate(number_);
}

Ending Lane::finish_trial() {
  steps_ += 1 + trial_lanes().guesses_made(number_);
  return trial_lanes().ending(number_);
}

bool Lane::finish_recovery() {
  ++steps_;
  return recovery_lanes().has_recovered(number_);
}

namespace {

Task take_items(Lane& lane, size_t& next, size_t count, const Work& work) {
  while (next < count) {
    co_await work(lane, next++);
    lane.start_afresh();
  }
  co_return true;
}

}  // namespace

void run_in_lanes(const Rules& rules, TrialLanes& trials, RecoveryLanes* recoveries, size_t count,
                  const Work& work) {
  // Two for each lane would keep a machine full. With a third, each keeps the cache for a while.
  const size_t under_way = std::min<size_t>(count, trials.count() * (recoveries ? 3 : 1));
  Bay for_trials(&trials), for_recoveries(recoveries);
  std::vector<Lane> lanes(under_way, Lane(rules, for_trials, for_recoveries));
  std::vector<Task> tasks;
  size_t next = 0;
  for (Lane& lane : lanes) tasks.emplace_back(take_items(lane, next, count, work)).begin();
  for (Bay *running = &for_trials, *resting = &for_recoveries;; running->run()) {
    if (running->fill() == trials.count()) continue;
    if (resting->fill() > running->fill()) std::swap(running, resting);
    if (!running->fill()) return;
  }
}

}  // namespace sudoku
