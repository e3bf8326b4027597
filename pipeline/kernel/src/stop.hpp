// Lets one thread end the long call of another, and Ctrl-C end that of the main thread.
#pragma once

#include <atomic>
#include <memory>
#include <stdexcept>

namespace sudoku {

struct Stopped : std::runtime_error {
  Stopped() : std::runtime_error("the call was stopped") {}
};

// Owned through a shared pointer, so that it outlives every thread that watches it.
using StopFlag = std::shared_ptr<std::atomic<bool>>;

struct Watch {
  StopFlag flag;
  unsigned looks = 0;
};

inline thread_local Watch watch;

// For threads that watch no flag. The bindings supply one that throws on a signal.
inline void (*throw_if_interrupted)() = [] {};

// Every loop that can run for more than a few milliseconds calls this now and then.
inline void throw_if_stopped() {
  Watch& own = watch;
  if (own.flag) {
    if (own.flag->load(std::memory_order_relaxed)) throw Stopped();
  } else if (++own.looks % 8 == 0) {
    throw_if_interrupted();
  }
}

}  // namespace sudoku
