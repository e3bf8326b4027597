// Coroutines let an attempt be written as plain steps, though it pauses at every trial while the
// lanes work on dozens of attempts together.
#pragma once

#include <coroutine>
#include <utility>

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

}  // namespace sudoku
