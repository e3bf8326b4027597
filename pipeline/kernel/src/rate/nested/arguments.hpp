// Arguments from traces: one ends in a contradiction, or all cases reach the same conclusion.
#pragma once

#include "rate/nested/trace.hpp"

namespace sudoku::rating::nested {

struct Claim {
  Argument argument;
  Literal result;
  int source;  // The literal that is refuted, the node that is taken both ways, or the group.
  int size;    // Of all its proofs and inner chains.
};

class Arguments {
 public:
  explicit Arguments(const Web& web) : web_(web), traces_(2 * web.node_count()) {}

  // The trace of an assumption. The caller follows those that it then offers.
  Trace& operator[](int literal) { return traces_[literal]; }

  // Only the easiest argument may be wanted, or else the easiest against each node.
  void start(const State& state, Work& work, bool only_easiest);
  // Within each kind, equals go by the order in which they are offered.
  void offer_contradiction(Literal assumed);
  void offer_either_way(Node node);
  void offer_cases(Group group);
  bool agree(Literal first, Literal second);

  const std::optional<Claim>& easiest() const { return easiest_; }
  // name(argument) is the technique of their moves.
  Findings findings(const Setting& setting, std::string_view (*name)(Argument));
  std::vector<Literal> assumptions(const Claim& chosen) const;
  Move move(const Claim& chosen, Technique technique, bool with_chains);

 private:
  using Rank = std::pair<int, Argument>;
  // A literal, in the trace of an assumption.
  struct End {
    Literal assumed, literal;
  };
  using Ends = std::span<const End>;

  std::vector<Literal> goals(const Claim& chosen) const;
  bool find_common(std::span<const Literal> assumptions);
  void offer_common(std::span<const Literal> assumptions, Argument argument, int source);
  void offer(Ends ends, Claim offered);
  bool could_win(const Claim& offered) const;

  const Web& web_;
  const State* state_;
  Work* work_;
  bool only_easiest_;
  std::vector<Trace> traces_;
  std::vector<uint8_t> common_;
  std::vector<Weight> weights_;
  std::optional<Claim> easiest_;
  Contest<Rank, Claim> contest_;
};

}  // namespace sudoku::rating::nested
