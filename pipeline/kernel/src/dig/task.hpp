// Coroutines let an attempt be written as plain steps, though it pauses at every trial while the
// lanes work on dozens of attempts together.
#pragma once

#include <coroutine>
#include <functional>
#include <utility>

#include "dig/lanes.hpp"

namespace sudoku {

// A step of an attempt. It starts when awaited, and tells its caller whether it succeeded.
class [[nodiscard]] Task {
 public:
  struct promise_type;
  using Handle = std::coroutine_handle<promise_type>;

  struct ReturnToCaller : std::suspend_always {
    std::coroutine_handle<> await_suspend(Handle done) noexcept { return done.promise().caller; }
  };

  struct promise_type {
    std::coroutine_handle<> caller = std::noop_coroutine();
    bool succeeded = false;

    Task get_return_object() { return Task(Handle::from_promise(*this)); }
    std::suspend_always initial_suspend() { return {}; }
    ReturnToCaller final_suspend() noexcept { return {}; }
    void return_value(bool value) { succeeded = value; }
    void unhandled_exception() { throw; }
  };

  Task(Task&& other) noexcept : handle_(std::exchange(other.handle_, nullptr)) {}
  ~Task() {
    if (handle_) handle_.destroy();
  }

  void begin() { handle_.resume(); }
  bool await_ready() { return false; }
  Handle await_suspend(std::coroutine_handle<> caller) {
    handle_.promise().caller = caller;
    return handle_;
  }
  bool await_resume() { return handle_.promise().succeeded; }

 private:
  explicit Task(Handle handle) : handle_(handle) {}
  Handle handle_;
};

// One lane, as the attempt that has it sees it. `co_await lane.run(trial)` gives the Ending.
class Lane {
 public:
  Lane(Lanes& lanes, int number) : lanes_(lanes), number_(number) {}

  void offer(int cell, Mask candidates) { lanes_.offer(number_, cell, candidates); }
  void offer_clues(const Symbol* puzzle) { lanes_.offer_clues(number_, puzzle); }
  void read_solution(Symbol* grid) { lanes_.read_solution(number_, grid); }
  int spare_candidates() { return lanes_.spare_candidates(number_); }
  bool is_solved(std::span<const Cell> cells) { return lanes_.is_solved(number_, cells); }
  // Trials and guesses since the lane took this attempt.
  uint64_t steps() const { return steps_; }

  struct Running : std::suspend_always {
    Lane& lane;
    void await_suspend(std::coroutine_handle<> waiting) { lane.waiting_ = waiting; }
    Ending await_resume() {
      lane.steps_ += 1 + lane.lanes_.guesses_made(lane.number_);
      return lane.lanes_.ending(lane.number_);
    }
  };

  Running run(const Trial& trial) {
    lanes_.start(number_, trial);
    return {{}, *this};
  }

  void start_afresh() {
    lanes_.forget(number_);
    steps_ = 0;
  }
  void resume() { waiting_.resume(); }

 private:
  Lanes& lanes_;
  int number_;
  uint64_t steps_ = 0;
  std::coroutine_handle<> waiting_;
};

using Work = std::function<Task(Lane&, size_t item)>;

// Does the work for items 0 to count - 1, each in the first lane that falls free.
void run_in_lanes(Lanes& lanes, size_t count, const Work& work);

}  // namespace sudoku
