// The digger's machine: lanes that each run trials on a puzzle of their own.
//
// What happens in a lane never depends on the other lanes or on how many there are. That is why
// every vector level, and every size of job, makes the same puzzles.
#pragma once

#include "marks/legend.hpp"
#include "random.hpp"
#include "simd/lane_set.hpp"

namespace sudoku {

// The deductions that a trial may use; each level includes those before it.
enum class Logic : uint8_t { kBoxSingles, kSingles, kLockedCandidates, kPairs };

struct Trial {
  Logic logic;
  // If there are any, the trial succeeds as soon as these cells are solved.
  std::span<const Cell> goals = {};
  int guesses = 0;
  // Guess after every sweep, without waiting for the deductions to run out.
  bool hasty = false;
  // A guess takes this grid's symbol where it can, and otherwise a random one.
  const Symbol* hint = nullptr;
  bool must_differ_from_hint = false;
  Random* random = nullptr;
};

enum class Ending : uint8_t { kSolved, kNoSolution, kOutOfGuesses };

class Lanes {
 public:
  virtual ~Lanes() = default;
  virtual int count() const = 0;

  // For every lane, from now on. It is only for trials that guess.
  virtual void impose(const Ban& ban) = 0;
  // Sets the candidates with which a cell starts each trial.
  virtual void offer(int lane, int cell, Mask candidates) = 0;
  virtual void offer_clues(int lane, const Symbol* puzzle) = 0;
  // Drops what the lane has learnt about where guesses go wrong.
  virtual void forget(int lane) = 0;

  virtual void start(int lane, const Trial& trial) = 0;
  // Works until some trials end, and returns their lanes; none if no trial is running.
  virtual LaneSet run() = 0;

  // How a lane's last trial ended, and its board then.
  virtual Ending ending(int lane) const = 0;
  virtual int guesses_made(int lane) const = 0;
  virtual void read_solution(int lane, Symbol* grid) = 0;
  virtual int spare_candidates(int lane) = 0;
  virtual bool is_solved(int lane, std::span<const Cell> cells) = 0;
};

}  // namespace sudoku
