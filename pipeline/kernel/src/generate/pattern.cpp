// With the clues' places fixed, only their symbols can change. Each step frees a few clues, finds
// another solution for the rest, and keeps it if logic leaves no more candidates open than before.
#include "generate/digger.hpp"
#include "generate/judge.hpp"

namespace sudoku {
namespace {

constexpr int kAmbiguous = Judge::kPerClue;  // Worse than any miss of the rating.
constexpr int kGuesses = 200;

Grid clues_in(const Aim& aim, const Grid& solution) {
  Grid puzzle(solution.size());
  for (Cell cell : aim.pattern) puzzle[cell] = solution[cell];
  return puzzle;
}

Task measure(Lane& lane, const Aim& aim, Judge& judge, Random& random, const Grid& solution,
             int& miss) {
  const Grid puzzle = clues_in(aim, solution);
  lane.offer_clues(puzzle.data());
  Trial trial{.logic = Logic::kLockedCandidates, .hint = solution.data(), .random = &random};
  co_await lane.run(trial);
  const int open = lane.spare_candidates();
  Ending other_solution = Ending::kNoSolution;
  if (open) {
    trial.logic = Logic::kSingles;
    trial.guesses = kGuesses;
    trial.must_differ_from_hint = true;
    other_solution = co_await lane.run(trial);
  }
  miss = other_solution == Ending::kNoSolution ? judge.grade_miss(puzzle) : kAmbiguous + open;
  co_return true;
}

Task vary(Lane& lane, const Rules& rules, const Aim& aim, Random& random, Grid& solution) {
  const std::vector<Cell>& pattern = aim.pattern;
  lane.offer_clues(clues_in(aim, solution).data());
  const Mask all = rules.all_symbols();
  for (int freed = random.below(3); freed; --freed)
    lane.offer(pattern[random.below(pattern.size())], all);
  const Cell changed = pattern[random.below(pattern.size())];
  lane.offer(changed, all & ~bit_of(solution[changed]));
  const Trial trial{.logic = Logic::kSingles, .guesses = kGuesses, .random = &random};
  const Ending ending = co_await lane.run(trial);
  if (ending == Ending::kSolved) lane.read_solution(solution.data());
  co_return ending == Ending::kSolved;
}

}  // namespace

Task fit_pattern(Lane& lane, const DigContext& context, Attempt& attempt) {
  const Aim& aim = *attempt.aim;
  Judge judge(context.grader, attempt);
  int miss = 0;
  co_await measure(lane, aim, judge, attempt.random, attempt.solution, miss);
  while (miss > 0 && attempt.spent() + lane.steps() * context.step_work < aim.allowance) {
    Grid varied = attempt.solution;
    const bool found = co_await vary(lane, context.rules, aim, attempt.random, varied);
    if (!found) continue;
    int varied_miss = 0;
    co_await measure(lane, aim, judge, attempt.random, varied, varied_miss);
    // Now and then a small step back leads out of a dead end.
    const int slack = miss > kAmbiguous && attempt.random.below(8) == 0 ? context.rules.size() : 0;
    if (varied_miss > miss + slack) continue;
    attempt.solution = std::move(varied);
    miss = varied_miss;
  }
  attempt.met_aim = miss == 0;
  attempt.is_sound = miss < kAmbiguous;
  if (attempt.is_sound) {
    attempt.puzzle = clues_in(aim, attempt.solution);
    attempt.grade = judge.grade(attempt.puzzle);
  }
  attempt.work += lane.steps() * context.step_work;
  co_return attempt.met_aim;
}

}  // namespace sudoku
