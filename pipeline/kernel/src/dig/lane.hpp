// An attempt's place in the machines. Recoveries and trials have a machine each, and an attempt
// queues for the one that it needs next. More attempts are under way than there are lanes, so one
// machine or the other is always full.
#pragma once

#include <functional>

#include "dig/lanes.hpp"
#include "dig/task.hpp"

namespace sudoku {

class Bay;

class Lane {
 public:
  Lane(const Rules& rules, Bay& trials, Bay& recoveries);

  void offer(int cell, Mask candidates);
  void offer_clues(const Symbol* puzzle);

  template <class Result, Result (Lane::*kFinish)()>
  struct Running : std::suspend_always {
    Lane& lane;
    void await_suspend(std::coroutine_handle<> waiting) { lane.waiting_ = waiting; }
    Result await_resume() { return (lane.*kFinish)(); }
  };

  // `co_await` gives the Ending.
  auto run(const Trial& trial) {
    trial_ = trial;
    start_in(trials_);
    return Running<Ending, &Lane::finish_trial>{{}, *this};
  }

  // `co_await` gives whether it succeeded. An attempt has one solution throughout.
  auto recover(const Recovery& recovery, const Symbol* solution) {
    recovery_ = recovery, solution_ = solution;
    start_in(recoveries_);
    return Running<bool, &Lane::finish_recovery>{{}, *this};
  }

  // Of the board on which a trial has just ended.
  void read_solution(Symbol* grid) { trial_lanes().read_solution(number_, grid); }
  int spare_candidates() { return trial_lanes().spare_candidates(number_); }
  bool is_solved(std::span<const Cell> cells) { return trial_lanes().is_solved(number_, cells); }

  // Recoveries, trials and guesses since it started afresh.
  uint64_t steps() const { return steps_; }
  // Gives up its place, and all that it has learnt about where guesses go wrong.
  void start_afresh();

 private:
  friend class Bay;

  TrialLanes& trial_lanes();
  RecoveryLanes& recovery_lanes();
  void start_in(Bay& bay);
  void enter(Bay& bay, int number);
  void leave();
  Ending finish_trial();
  bool finish_recovery();

  const Rules& rules_;
  Bay &trials_, &recoveries_;
  Bay* bay_ = nullptr;  // Where it has a lane.
  int number_ = 0;
  std::vector<Mask> offered_, faults_;
  Trial trial_;
  Recovery recovery_;
  const Symbol* solution_;
  uint64_t steps_ = 0;
  std::coroutine_handle<> waiting_;
};

using Work = std::function<Task(Lane&, size_t item)>;

// Does the work for items 0 to count - 1. Work that never recovers needs no lanes for that.
void run_in_lanes(const Rules& rules, TrialLanes& trials, RecoveryLanes* recoveries, size_t count,
                  const Work& work);

}  // namespace sudoku
