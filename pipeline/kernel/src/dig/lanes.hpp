// The digger's machines: lanes that each run trials on a puzzle of their own.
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

// Whether logic alone can fill these cells again, in a puzzle whose solution is known.
struct Recovery {
  Logic logic;
  std::span<const Cell> cells;
};

// A look for a solution, which may guess.
struct Trial {
  Logic logic;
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

  // Sets the candidates with which a cell, or each cell, starts what the lane runs.
  virtual void offer(int lane, int cell, Mask candidates) = 0;
  virtual void offer_all(int lane, const Mask* candidates) = 0;

  // Works until some lanes end, and returns them; none if no lane is running.
  virtual LaneSet run() = 0;
};

class RecoveryLanes : public Lanes {
 public:
  virtual void set_solution(int lane, const Symbol* solution) = 0;
  virtual void start(int lane, const Recovery& recovery) = 0;
  virtual bool has_recovered(int lane) const = 0;
};

class TrialLanes : public Lanes {
 public:
  // For every lane, from now on.
  virtual void impose(const Ban& ban) = 0;
  // For each unit, how often guesses have gone wrong there. An attempt takes that from lane to
  // lane.
  virtual void read_faults(int lane, Mask* faults) = 0;
  virtual void write_faults(int lane, const Mask* faults) = 0;

  virtual void start(int lane, const Trial& trial) = 0;

  // How a lane's last trial ended, and its board then.
  virtual Ending ending(int lane) const = 0;
  virtual int guesses_made(int lane) const = 0;
  virtual void read_solution(int lane, Symbol* grid) = 0;
  virtual int spare_candidates(int lane) = 0;
  virtual bool is_solved(int lane, std::span<const Cell> cells) = 0;
};

// The candidates of each cell of a puzzle, before any deduction.
inline void candidates_of(const Rules& rules, const Symbol* puzzle, Mask* candidates) {
  Mask of_symbol[kMaxSize + 1] = {rules.all_symbols()};
  for (int symbol = 1; symbol <= rules.size(); ++symbol) of_symbol[symbol] = bit_of(symbol);
  for (int cell = 0, n = rules.cell_count(); cell < n; ++cell)
    candidates[cell] = of_symbol[puzzle[cell]];
}

}  // namespace sudoku
