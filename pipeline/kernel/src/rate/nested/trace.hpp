// What follows from one assumption, in the order in which Explainer finds it. The order decides
// what each fact rests on, and so the size of every proof.
#pragma once

#include "rate/nested/finding.hpp"

namespace sudoku::rating::nested {

class Trace {
 public:
  struct Fact {
    enum Kind : uint16_t { kAssumed, kSeen, kLastLeft, kFound };

    Literal literal;
    Kind kind;
    uint16_t parent;  // The index of the fact that set it off, unless it is assumed or found.
    uint16_t cause;   // The group in which it is the last left, or the number of its finding.
  };

  // In a static trace, no link builds on the links before it.
  void start(const Web& web, const State& base, Literal assumed, bool is_dynamic);
  // Adds those that have grounds in this trace, and goes on by singles. False if there were none.
  bool add(const Findings& findings);

  const State& state() const { return state_; }
  // After a clash, the last contradicts an earlier one and is no part of the state.
  std::span<const Fact> facts() const { return {facts_.data(), size_t(count_)}; }
  bool has_clash() const { return has_clash_; }

  // Works out the proofs of all facts so far, which the rest need.
  void measure() {
    if (measured_ < count_) measure_all();
  }
  // The number of statements in a proof, without those of inner chains.
  int size(Literal literal) const { return proofs_[indexes_[literal]].size; }
  int inner_size(Literal literal) const { return proofs_[indexes_[literal]].inner_size; }
  void list_inner_chains(Literal literal, std::vector<Weight>& weights) const;
  // Gives a finding the grounds and the identity of a proof.
  void describe(Literal literal, Finding& finding) const;
  std::vector<Link> links(std::span<const Literal> ends) const;

 private:
  struct Found {
    uint32_t first_ground, ground_end;
    Weight weight;
    std::shared_ptr<const Move> move;
  };
  struct Proof {
    int row;  // Of `ancestors_`. It lacks the fact itself if that is only seen.
    int size, inner_size;
  };

  template <bool kDynamic>
  void follow();
  void follow_holding(int index);
  void measure_all();
  template <class Visit>
  void for_each_ground(const Fact& fact, Visit visit) const;
  template <class Visit>
  void for_each_inner_chain(int index, Visit visit) const;

  const Web* web_;
  const State* base_;
  State state_;
  std::vector<Fact> facts_;
  int count_, followed_, measured_;
  bool has_clash_;
  std::vector<Found> found_;
  std::vector<Node> grounds_;

  std::vector<uint16_t> indexes_;  // Of each literal among the facts.
  std::vector<Proof> proofs_;
  BitRows ancestors_;  // Sets of facts.
};

}  // namespace sudoku::rating::nested
