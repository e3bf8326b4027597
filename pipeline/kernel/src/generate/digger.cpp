// Digging goes in three stages, and most attempts need only the first:
//   dig    take away each orbit of clues that the lanes' logic can recover;
//   climb  take away more, as long as the puzzle stays unique and not too hard; or go on
//          past that, and back off;
//   steer  put a few clues back, dig and climb again, and keep the result if it is no worse.
#include "generate/digger.hpp"

#include <climits>
#include <tuple>

#include "generate/judge.hpp"
#include "generate/parallel_dig.hpp"
#include "set/needs.hpp"

namespace sudoku {
namespace {

// The highest rating that a puzzle solved by each logic can have.
constexpr int kBoxSinglesRating = 12, kSinglesRating = 23, kLockedRating = 28, kPairsRating = 34;
constexpr int kNakedPairRating = 30;
constexpr int kUndecided = INT_MAX;  // The miss of a puzzle that could not be proved minimal.

class Digger {
 public:
  Digger(Lane& lane, const DigContext& context, Attempt& attempt)
      : lane_(lane),
        context_(context),
        aim_(*attempt.aim),
        attempt_(attempt),
        solution_(attempt.solution),
        puzzle_(attempt.puzzle),
        logic_(logic_for(context.rules, aim_)),
        judge_(context.grader, attempt) {}

  Task run() {
    puzzle_ = solution_;
    lane_.offer_clues(puzzle_.data());
    for (const Orbit& orbit : aim_.orbits) order_.push_back(&orbit);
    attempt_.random.shuffle(order_);
    bool is_dug = false;
    if (aim_.is_wish && !aim_.minimal && aim_.max_rating >= kBoxSinglesRating)
      is_dug = co_await settle_short_orbits();
    co_await shape(is_dug);

    if (miss_ > 0) co_await steer();
    attempt_.met_aim = miss_ == 0;
    attempt_.is_sound = attempt_.met_aim || !aim_.minimal;
    if (miss_ == kUndecided) puzzle_.clear();
    if (!puzzle_.empty()) attempt_.grade = judge_.grade(puzzle_);
    attempt_.work += lane_.steps() * context_.step_work;
    co_return attempt_.met_aim;
  }

 private:
  // A cell that is its own image can go more easily than an orbit, and would seldom be a clue. So
  // it is drawn by lot, at the rate of the others, and left as it is. Returns whether that
  // leaves nothing to dig.
  Task settle_short_orbits() {
    const size_t full = std::ranges::max(order_, {}, &Orbit::size)->size();
    const auto tail = std::stable_partition(order_.begin(), order_.end(),
                                            [&](auto o) { return o->size() == full; });
    if (tail == order_.end() || aim_.max_clues - aim_.min_clues + 1 < static_cast<int>(full))
      co_return false;
    const std::vector<const Orbit*> short_orbits(tail, order_.end());
    co_await dig(short_orbits);
    order_.resize(order_.size() - short_orbits.size());
    co_await dig(order_);
    const int clues = Judge::clue_count(puzzle_);
    for (const Orbit* orbit : short_orbits) {
      if (attempt_.random.below(puzzle_.size()) < clues || must_stay(*orbit)) show(*orbit);
    }
    co_return Judge::clue_count(puzzle_) == clues;
  }

  // The longer nothing changes, the more clues go back; in the end, a step backwards is taken.
  Task steer() {
    constexpr int kPatience = 12;
    Grid nearest = puzzle_;
    int least_miss = miss_, stale = 0;
    while (miss_ > 0 && steps_left() > 0) {
      const Grid before = puzzle_;
      const int miss_before = miss_;
      put_clues_back(1 + attempt_.random.below(4 + stale));
      co_await shape();
      if (miss_ > miss_before && stale < kPatience) {
        puzzle_ = before;
        miss_ = miss_before;
        lane_.offer_clues(puzzle_.data());
      }
      stale = puzzle_ == before ? stale + 1 : 0;
      if (miss_ < least_miss) std::tie(nearest, least_miss) = std::tie(puzzle_, miss_);
    }
    puzzle_ = nearest;
    miss_ = least_miss;
    co_return miss_ == 0;
  }

  Task shape(bool is_dug = false) {
    if (aim_.minimal) {
      co_await make_minimal();
      co_return true;
    }
    if (!is_dug && aim_.max_rating >= kBoxSinglesRating) co_await dig(order_);
    if (aim_.max_rating < kBoxSinglesRating || (!is_dug_enough() && pays_to_climb()))
      co_await climb();
    if (overshoots()) co_await back_off();
    if (Judge::clue_count(puzzle_) < aim_.min_clues && is_hard_enough()) pad();
    if (aim_.has_effort()) ease();
    miss_ = judge_.miss(puzzle_);
    if (!miss_ && aim_.few_enough_clues && context_.plain)
      miss_ = !has_other_plain_solution(*context_.plain, puzzle_, solution_, attempt_.work);
    co_return true;
  }

  Task dig(const std::vector<const Orbit*>& orbits) {
    if (context_.own_lanes && !aim_.few_enough_clues && !aim_.fills_units) {
      dig_in_parallel(*context_.own_lanes, context_.rules, logic_, orbits, solution_, puzzle_);
      lane_.offer_clues(puzzle_.data());
      attempt_.work += orbits.size() * context_.step_work;
      co_return true;
    }
    int clues = aim_.few_enough_clues ? Judge::clue_count(puzzle_) : INT_MAX;
    for (const Orbit* orbit : orbits) {
      if (!is_shown(*orbit) || must_stay(*orbit)) continue;
      hide(*orbit);
      const Recovery recovery{logic_, *orbit};
      const bool is_recovered = co_await lane_.recover(recovery, solution_.data());
      if (!is_recovered) {
        show(*orbit);
      } else if ((clues -= orbit->size()) <= aim_.few_enough_clues && is_dug_enough()) {
        break;
      }
    }
    co_return true;
  }

  Task climb() {
    // Extreme puzzles are slow to rate and cannot be overshot, so they are rated once, at the end.
    const bool has_ceiling = aim_.max_rating < kNoCeiling && !overshoots();
    const bool blind = (aim_.min_rating >= kExtremeRating && !has_ceiling) || overshoots();
    for (const Orbit* orbit : order_) {
      if (!is_shown(*orbit) || must_stay(*orbit)) continue;
      // Lanes for box singles cannot search, but a rating that low proves uniqueness by itself.
      bool unique = logic_ == Logic::kBoxSingles;
      if (!unique) unique = co_await can_go(*orbit, aim_.climb_guesses);
      if (!unique) continue;
      hide(*orbit);
      if (has_ceiling && judge_.is_too_hard(puzzle_)) {
        show(*orbit);
      } else if (!blind && (aim_.max_rating >= kSinglesRating || aim_.is_wish) && is_dug_enough()) {
        break;
      }
    }
    co_return true;
  }

  // A clue that comes back needs no proof, so this meets many more puzzles than climbing does.
  Task back_off() {
    while (judge_.is_too_hard(puzzle_)) {
      const Trial trial{.logic = logic_};
      co_await lane_.run(trial);
      const Orbit* next = nullptr;
      int least_miss = INT_MAX;
      for (const Orbit* orbit : order_) {
        if (lane_.is_solved(*orbit)) continue;
        show(*orbit);
        if (is_hard_enough()) co_return true;
        const int miss = judge_.is_too_hard(puzzle_) ? 0 : judge_.grade_miss(puzzle_);
        if (miss < least_miss) next = orbit, least_miss = miss;
        hide(*orbit);
      }
      if (!next) break;
      show(*next);
    }
    co_return false;
  }

  // A narrow range above the lanes' logic is sooner met from above, and so is a course.
  bool overshoots() const {
    constexpr int kNarrow = 15;
    const int floor = std::max(aim_.min_rating, aim_.required_rating);
    if (aim_.course) return true;
    return aim_.is_wish && floor > kNakedPairRating && aim_.max_rating <= floor + kNarrow;
  }

  Task make_minimal() {
    undecided_ = false;
    for (const Orbit* orbit : order_) {
      if (!is_shown(*orbit)) continue;
      const bool spare = co_await can_go(*orbit, steps_left());
      if (spare) hide(*orbit);
      if (undecided_) break;
    }
    // An orbit may have to stay although one of its clues could go.
    int spare_clues = 0;
    for (const Orbit* orbit : order_) {
      for (size_t i = 0; !undecided_ && orbit->size() > 1 && is_shown(*orbit) && i < orbit->size();
           ++i) {
        const bool spare = co_await can_go(std::span(*orbit).subspan(i, 1), steps_left());
        spare_clues += spare;
      }
    }
    miss_ = undecided_    ? kUndecided
            : spare_clues ? (spare_clues + kMaxCells) * Judge::kPerClue
                          : judge_.miss(puzzle_);
    co_return true;
  }

  // Whether the puzzle stays unique without these clues: forbid each its symbol in turn, and look
  // for any solution. One is most likely found near the known solution.
  Task can_go(std::span<const Cell> clues, int guesses) {
    const Trial trial{
        .logic = logic_, .guesses = guesses, .hint = solution_.data(), .random = &attempt_.random};
    const Mask all = context_.rules.all_symbols();
    Ending ending = Ending::kNoSolution;
    for (size_t i = 0; i < clues.size() && ending == Ending::kNoSolution; ++i) {
      lane_.offer(clues[i], all & ~bit_of(solution_[clues[i]]));
      ending = co_await lane_.run(trial);
      lane_.offer(clues[i], all);
    }
    for (Cell cell : clues) lane_.offer(cell, bit_of(solution_[cell]));
    undecided_ |= ending == Ending::kOutOfGuesses;
    co_return ending == Ending::kNoSolution;
  }

  // Adds clues that leave the rating on target, up to a count drawn from the aim's range. Those
  // that would lower it come last, or nearly every puzzle with many clues would be easy.
  void pad() {
    const int spread = std::min<int>(aim_.max_clues - aim_.min_clues, puzzle_.size() / 8);
    const int wanted = aim_.min_clues + attempt_.random.below(spread + 1);
    attempt_.random.shuffle(order_);
    for (int floor : {std::min(judge_.grade(puzzle_).rating, kPairsRating), 0}) {
      for (const Orbit* orbit : order_) {
        const int clues = Judge::clue_count(puzzle_);
        if (clues >= wanted) return;
        if (is_shown(*orbit) || clues + std::ssize(*orbit) > aim_.max_clues) continue;
        show(*orbit);
        if (!is_hard_enough() || judge_.grade(puzzle_).rating < floor) hide(*orbit);
      }
    }
  }

  // Adds clues while the puzzle takes too much effort, and there is room for them.
  void ease() {
    for (const Orbit* orbit : order_) {
      if (!is_hard_enough() || judge_.grade(puzzle_).effort <= aim_.max_effort) return;
      if (is_shown(*orbit) || Judge::clue_count(puzzle_) + std::ssize(*orbit) > aim_.max_clues)
        continue;
      show(*orbit);
      if (!is_hard_enough()) hide(*orbit);
    }
  }

  // The clues that come back go last in the order, so that others get the first chance to go.
  void put_clues_back(int wanted) {
    attempt_.random.shuffle(order_);
    for (size_t i = 0, end = order_.size(); wanted && i < end; ++i) {
      if (is_shown(*order_[i])) continue;
      show(*order_[i]);
      std::swap(order_[i], order_[--end]);
      --wanted;
    }
  }

  int steps_left() const {
    const uint64_t spent = attempt_.spent() + lane_.steps() * context_.step_work;
    return spent < aim_.allowance
               ? std::min<uint64_t>((aim_.allowance - spent) / context_.step_work, 1 << 30)
               : 0;
  }

  bool is_dug_enough() { return Judge::clue_count(puzzle_) <= aim_.max_clues && is_hard_enough(); }

  // Whether the grade is on target, but perhaps for too much effort.
  bool is_hard_enough() {
    if (!aim_.rated) return true;
    Grade grade = judge_.grade(puzzle_);
    grade.effort = std::min(grade.effort, aim_.max_effort);
    return !is_too_hard(grade, aim_) && !miss_of(grade, aim_);
  }

  // Whether a unit that must have a clue has none outside the orbit.
  bool must_stay(const Orbit& orbit) const {
    const auto is_other_clue = [&](Cell cell) {
      return puzzle_[cell] && !std::ranges::count(orbit, cell);
    };
    const auto needs_it = [&](Seat seat) {
      return std::ranges::none_of(context_.rules.units()[seat.unit].cells, is_other_clue);
    };
    return aim_.fills_units && std::ranges::any_of(orbit, [&](Cell cell) {
             return std::ranges::any_of(context_.rules.seats(cell), needs_it);
           });
  }

  // A search across several grids is slow, and digging afresh soon meets what the lanes can solve.
  bool pays_to_climb() const {
    return context_.rules.squares().size() == 1 || aim_.min_rating > kLockedRating ||
           !aim_.required.empty() || Judge::clue_count(puzzle_) > aim_.max_clues;
  }

  bool is_shown(const Orbit& orbit) const { return puzzle_[orbit[0]]; }

  void show(const Orbit& orbit) {
    for (Cell cell : orbit) lane_.offer(cell, bit_of(puzzle_[cell] = solution_[cell]));
  }

  void hide(const Orbit& orbit) {
    for (Cell cell : orbit) {
      puzzle_[cell] = 0;
      lane_.offer(cell, context_.rules.all_symbols());
    }
  }

  Lane& lane_;
  const DigContext& context_;
  const Aim& aim_;
  Attempt& attempt_;
  const Grid& solution_;
  Grid& puzzle_;
  const Logic logic_;
  Judge judge_;
  std::vector<const Orbit*> order_;
  int miss_ = 0;
  bool undecided_ = false;
};

}  // namespace

Logic logic_for(const Rules& rules, const Aim& aim) {
  // Locked candidates save guesses, which pays only in the long searches of large grids.
  if (aim.minimal) return rules.size() > 12 ? Logic::kLockedCandidates : Logic::kSingles;
  if (!aim.pattern.empty()) return Logic::kLockedCandidates;
  if (aim.max_rating >= kPairsRating) return Logic::kPairs;
  if (aim.max_rating >= kLockedRating) return Logic::kLockedCandidates;
  if (aim.max_rating >= kSinglesRating || aim.max_rating < kBoxSinglesRating)
    return Logic::kSingles;
  return Logic::kBoxSingles;
}

Task dig_puzzle(Lane& lane, const DigContext& context, Attempt& attempt) {
  Digger digger(lane, context, attempt);
  co_return co_await digger.run();
}

}  // namespace sudoku
