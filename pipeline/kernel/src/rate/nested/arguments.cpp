#include "rate/nested/arguments.hpp"

#include "rate/vectors.hpp"

namespace sudoku::rating::nested {

void Arguments::start(const State& state, Work& work, bool only_easiest) {
  state_ = &state;
  work_ = &work;
  only_easiest_ = only_easiest;
  easiest_.reset();
  contest_.start(web_.node_count());
  common_.resize(state.truths.size());
}

void Arguments::offer_contradiction(Literal assumed) {
  Trace& trace = traces_[assumed];
  if (!trace.has_clash()) return;
  trace.measure();
  work_->spend(10 * trace.facts().size());
  const Node clash = node_of(trace.facts().back().literal);
  offer(std::array{End{assumed, holds(clash)}, End{assumed, fails(clash)}},
        {kContradiction, opposite(assumed), assumed, 0});
}

void Arguments::offer_either_way(Node node) {
  offer_common(std::array{holds(node), fails(node)}, kEitherWay, node);
}

void Arguments::offer_cases(Group group) {
  std::array<Literal, Web::kMostSymbols> cases;
  size_t count = 0;
  for (int place : Each(state_->rests[group])) cases[count++] = holds(web_.member(group, place));
  offer_common({cases.data(), count}, web_.is_cell(group) ? kEachCandidate : kEachPlace, group);
}

bool Arguments::agree(Literal first, Literal second) {
  return find_common(std::array{first, second});
}

bool Arguments::find_common(std::span<const Literal> assumptions) {
  using Truths = uint8_t __attribute__((vector_size(16)));
  std::array<const uint8_t*, Web::kMostSymbols> truths;
  const size_t cases = assumptions.size(), length = common_.size();
  for (size_t each = 0; each < cases; ++each) {
    truths[each] = traces_[assumptions[each]].state().truths.data();
  }
  uint8_t* const common = common_.data();
  Truths found = {};
  for (size_t at = 0; at < length; at += sizeof(Truths)) {
    Truths shared = Truths{} + uint8_t{State::kFails | State::kHolds};
    for (size_t each = 0; each < cases; ++each) {
      Truths own;
      std::memcpy(&own, truths[each] + at, sizeof own);
      shared &= own;
    }
    store_vector(common + at, shared);
    found |= shared;
  }
  work_->spend(10 + cases * length / 16);
  return any(found);
}

void Arguments::offer_common(std::span<const Literal> assumptions, Argument argument, int source) {
  if (!find_common(assumptions)) return;
  std::array<End, Web::kMostSymbols> ends;
  for (Literal assumed : assumptions) traces_[assumed].measure();
  const Trace& first = traces_[assumptions.front()];
  const auto facts = first.facts().first(first.facts().size() - first.has_clash());
  work_->spend(6 * facts.size() * assumptions.size());
  for (uint8_t truth : {State::kHolds, State::kFails}) {
    for (const Trace::Fact& fact : facts) {
      if (common_[node_of(fact.literal)] != truth) continue;
      for (size_t at = 0; at < assumptions.size(); ++at) ends[at] = {assumptions[at], fact.literal};
      offer({ends.data(), assumptions.size()}, {argument, fact.literal, source, 0});
    }
  }
}

bool Arguments::could_win(const Claim& offered) const {
  const Rank rank{offered.size, offered.argument};
  if (only_easiest_ && easiest_ && rank >= Rank{easiest_->size, easiest_->argument}) return false;
  bool could = false;
  web_.for_each_strike(*state_, offered.result,
                       [&](Node node) { could |= contest_.could_win(node, rank); });
  return could;
}

void Arguments::offer(Ends ends, Claim offered) {
  int outer = 0, inner = 0;
  for (End end : ends) {
    outer += traces_[end.assumed].size(end.literal);
    inner = std::max(inner, traces_[end.assumed].inner_size(end.literal));
  }
  offered.size = outer + inner;
  if (!could_win(offered)) return;
  if (inner) {
    weights_.clear();
    for (End end : ends) traces_[end.assumed].list_inner_chains(end.literal, weights_);
    std::ranges::sort(weights_, {}, &Weight::identity);
    const auto repeats = std::unique(weights_.begin(), weights_.end(),
                                     [](Weight a, Weight b) { return a.identity == b.identity; });
    offered.size = outer;
    for (Weight weight : std::span(weights_.begin(), repeats)) offered.size += weight.size;
    if (!could_win(offered)) return;
  }
  if (only_easiest_) {
    easiest_ = offered;
    return;
  }
  contest_.enter({offered.size, offered.argument}, offered);
  web_.for_each_strike(*state_, offered.result, [&](Node node) { contest_.claim(node); });
}

std::vector<Literal> Arguments::assumptions(const Claim& chosen) const {
  if (chosen.argument == kContradiction) return {Literal(chosen.source)};
  if (chosen.argument == kEitherWay) return {holds(chosen.source), fails(chosen.source)};
  std::vector<Literal> cases;
  for (int place : Each(state_->rests[chosen.source])) {
    cases.push_back(holds(web_.member(chosen.source, place)));
  }
  return cases;
}

// What the trace of an assumption must show.
std::vector<Literal> Arguments::goals(const Claim& chosen) const {
  if (chosen.argument != kContradiction) return {chosen.result};
  const Node clash = node_of(traces_[chosen.source].facts().back().literal);
  return {holds(clash), fails(clash)};
}

Findings Arguments::findings(const Setting& setting, std::string_view (*name)(Argument)) {
  return contest_.findings([&](Rank, const Claim& chosen, Finding& finding) {
    finding.weight.size = chosen.size;
    finding.grounds.reserve(chosen.size / 2);
    if (chosen.argument == kEachCandidate || chosen.argument == kEachPlace) {
      finding.rest_on(chosen.source);
    }
    const std::vector<Literal> ends = goals(chosen);
    for (Literal assumed : assumptions(chosen)) {
      for (Literal end : ends) traces_[assumed].describe(end, finding);
    }
    work_->spend(200 + 15 * chosen.size);
    if (!setting.explaining) return;
    const Technique technique = setting.ladder.technique(name(chosen.argument));
    finding.move = std::make_shared<Move>(move(chosen, technique, true));
  });
}

Move Arguments::move(const Claim& chosen, Technique technique, bool with_chains) {
  Move move;
  move.reset(technique);
  move.rating += length_rating(chosen.size);
  move.form = chosen.argument;
  if (chosen.argument == kEachPlace) move.units.push_back(web_.unit(chosen.source));
  web_.conclude(move, chosen.result);
  if (!with_chains) return move;
  for (Literal assumed : assumptions(chosen)) {
    traces_[assumed].measure();
    move.chains.push_back(traces_[assumed].links(goals(chosen)));
  }
  return move;
}

}  // namespace sudoku::rating::nested
