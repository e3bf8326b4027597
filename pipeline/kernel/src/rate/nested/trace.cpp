#include "rate/nested/trace.hpp"

#include <bitset>
#include <utility>

namespace sudoku::rating::nested {
namespace {

constexpr int kByInnerChains = 0;  // A row among the ancestors, for the facts that those prove.

}  // namespace

void Trace::start(const Web& web, const State& base, Literal assumed, bool is_dynamic) {
  web_ = &web;
  base_ = &base;
  state_ = base;
  facts_.resize(web.node_count() + 1);
  found_.clear();
  grounds_.clear();
  facts_[0] = {assumed, Fact::kAssumed, 0, 0};
  count_ = 1;
  followed_ = measured_ = 0;
  has_clash_ = false;
  state_.truths[node_of(assumed)] = is_holding(assumed) ? State::kHolds : State::kFails;
  if (is_holding(assumed)) follow_holding(0);
  is_dynamic ? follow<true>() : follow<false>();
}

// Whether a peer is still open is hard to predict, so each is written, and kept only if it is.
inline void Trace::follow_holding(int index) {
  uint8_t* const truths = state_.truths.data();
  Fact* next = facts_.data() + count_;
  for (Node peer : web_->peers(node_of(facts_[index].literal))) {
    const uint8_t truth = truths[peer];
    *next = {fails(peer), Fact::kSeen, uint16_t(index), 0};
    if (truth == State::kHolds) [[unlikely]] {
      ++next;
      has_clash_ = true;
      break;
    }
    next += truth == State::kOpen;
    truths[peer] = truth | (truth == State::kOpen);
  }
  count_ = next - facts_.data();
}

// Failings wait their turn, and what holds is followed at once.
template <bool kDynamic>
void Trace::follow() {
  const Web& web = *web_;
  Places* const rests = state_.rests.data();
  for (int index = followed_; index < count_; ++index) {
    const Literal literal = facts_[index].literal;
    if (is_holding(literal)) continue;
    const int first_new = count_;
    for (Share own : web.shares(node_of(literal))) {
      const unsigned rest = rests[own.group] & ~own.places;
      if (kDynamic) rests[own.group] = rest;
      if (rest & (rest - 1) || !rest) continue;
      const Node last = web.member(own.group, first_of(rest));
      uint8_t& truth = state_.truths[last];
      if (truth == State::kHolds) continue;
      facts_[count_++] = {holds(last), Fact::kLastLeft, uint16_t(index), own.group};
      if ((has_clash_ = truth == State::kFails)) return;
      truth = State::kHolds;
    }
    for (int holding = first_new, end = count_; holding < end; ++holding) {
      follow_holding(holding);
      if (has_clash_) return;
    }
  }
  followed_ = count_;
}

bool Trace::add(const Findings& findings) {
  const int before = count_;
  for (const Finding& finding : findings) {
    const uint32_t first = grounds_.size();
    for (auto [group, places] : finding.grounds) {
      for (int place : Each(base_->rests[group] & ~state_.rests[group] & places)) {
        grounds_.push_back(web_->member(group, place));
      }
    }
    if (grounds_.size() == first) continue;
    for (Node node : finding.strikes) {
      if (!state_.is_open(node)) continue;
      state_.truths[node] = State::kFails;
      facts_[count_++] = {fails(node), Fact::kFound, 0, uint16_t(found_.size())};
    }
    found_.push_back({first, uint32_t(grounds_.size()), finding.weight, finding.move});
  }
  if (count_ == before) return false;
  follow<true>();
  return true;
}

// Calls visit(index) for the facts that one rests on, starting with that which set it off.
template <class Visit>
void Trace::for_each_ground(const Fact& fact, Visit visit) const {
  if (fact.kind == Fact::kFound) {
    const Found& found = found_[fact.cause];
    for (uint32_t at = found.first_ground; at < found.ground_end; ++at) {
      visit(indexes_[fails(grounds_[at])]);
    }
    return;
  }
  if (fact.kind != Fact::kAssumed) visit(fact.parent);
  if (fact.kind != Fact::kLastLeft) return;
  for (int place : Each(base_->rests[fact.cause])) {
    const Node node = web_->member(fact.cause, place);
    if (node != node_of(fact.literal) && indexes_[fails(node)] != fact.parent) {
      visit(indexes_[fails(node)]);
    }
  }
}

// The facts of one finding follow each other.
template <class Visit>
void Trace::for_each_inner_chain(int index, Visit visit) const {
  int last = -1;
  ancestors_[proofs_[index].row].for_each_in(ancestors_[kByInnerChains], [&](int fact) {
    if (std::exchange(last, facts_[fact].cause) != facts_[fact].cause) visit(found_[last].weight);
  });
}

// Most facts are seen by one that holds, and share its row.
void Trace::measure_all() {
  measured_ = count_;
  indexes_.resize(2 * web_->node_count());
  proofs_.resize(facts_.size());
  int rows = 1;
  for (const Fact& fact : facts()) rows += fact.kind != Fact::kSeen;
  ancestors_.reset(rows, count_);
  rows = 1;
  for (int index = 0; index < count_; ++index) {
    const Fact& fact = facts_[index];
    Proof& proof = proofs_[index];
    indexes_[fact.literal] = index;
    if (fact.kind == Fact::kSeen) {
      proof = proofs_[fact.parent];
      ++proof.size;
      continue;
    }
    const BitRow row = ancestors_[rows];
    row.add(index);
    for_each_ground(fact, [&](int ground) {
      row.add(ground);
      row.add_all(ancestors_[proofs_[ground].row]);
    });
    proof = {rows++, row.count(), 0};
    if (found_.empty()) continue;
    if (fact.kind == Fact::kFound && found_[fact.cause].weight.size) {
      ancestors_[kByInnerChains].add(index);
    }
    for_each_inner_chain(index, [&](Weight weight) { proof.inner_size += weight.size; });
  }
}

void Trace::list_inner_chains(Literal literal, std::vector<Weight>& weights) const {
  for_each_inner_chain(indexes_[literal], [&](Weight weight) { weights.push_back(weight); });
}

// Breadth first from the end, which is how Explainer compares two chains.
void Trace::describe(Literal literal, Finding& finding) const {
  constexpr int kMostFacts = Web::kMostCells * Web::kMostSymbols + 1;
  std::bitset<kMostFacts> queued;
  std::array<uint16_t, kMostFacts + 1> queue;
  queue[0] = indexes_[literal];
  for (int next = 0, end = 1; next < end; ++next) {
    const Fact& fact = facts_[queue[next]];
    finding.weight.mix(fact.literal);
    if (fact.kind == Fact::kLastLeft) finding.rest_on(fact.cause);
    for_each_ground(fact, [&](int ground) {
      queue[end] = ground;
      end += !queued[ground];
      queued[ground] = true;
    });
  }
  finding.weight.mix(-1);
}

std::vector<Link> Trace::links(std::span<const Literal> ends) const {
  std::vector<Link> links;
  for (int index = 0; index < count_; ++index) {
    const auto rests_on_it = [&](Literal end) {
      return indexes_[end] == index || ancestors_[proofs_[indexes_[end]].row].has(index);
    };
    if (std::ranges::none_of(ends, rests_on_it)) continue;
    const Fact& fact = facts_[index];
    Link& link = links.emplace_back(web_->link(fact.literal, Link::kAssumed));
    if (fact.kind == Fact::kSeen) {
      const Node seer = node_of(facts_[fact.parent].literal);
      link.cause = web_->cause(web_->between(seer, node_of(fact.literal)));
    } else if (fact.kind == Fact::kLastLeft) {
      link.cause = web_->cause(fact.cause);
    } else if (fact.kind == Fact::kFound) {
      const std::shared_ptr<const Move>& move = found_[fact.cause].move;
      link.cause = Link::kByPattern;
      link.pattern = move->technique;
      link.pattern_cells = move->cells;
      if (!move->chains.empty()) link.inner = move;
    }
  }
  return links;
}

}  // namespace sudoku::rating::nested
