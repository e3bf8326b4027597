#include "rate/nested/statics.hpp"

namespace sudoku::rating::nested {
namespace {

// The rows of `sets_`.
enum { kOpen, kPartnered, kSelfRefuting, kScratch, kSetCount };

// Explainer adds tenths in floating point, and the rounding orders chains of one rating.
constexpr auto kAdded = [] {
  std::array<double, length_rating(1 << 20) + 1> added = {};
  for (size_t tenths = 1; tenths < added.size(); ++tenths) added[tenths] = added[tenths - 1] + 0.1;
  return added;
}();

}  // namespace

void Statics::survey(const State& state, Work& work) {
  state_ = &state;
  work_ = &work;
  const int nodes = web_.node_count();
  sets_.reset(kSetCount, nodes);
  partners_.clear();
  first_partner_.assign(nodes + 1, 0);
  for (int node = 0; node < nodes; ++node) {
    if (state.is_open(node)) {
      sets_[kOpen].add(node);
      for (Share own : web_.shares(node)) {
        const unsigned others = state.rests[own.group] & ~own.places;
        if (!is_one(others)) continue;
        partners_.push_back({web_.member(own.group, first_of(others)), own.group});
        sets_[kPartnered].add(node);
      }
    }
    first_partner_[node + 1] = partners_.size();
  }
  refuted_ = web_.peer_sets();
  is_closed_.assign(nodes, false);
  // Chains pass only through nodes that have partners, so those spare the others most of the work.
  sets_[kPartnered].for_each_in(sets_[kOpen], [&](int node) { close(node); });
  sets_[kOpen].for_each_in(sets_[kOpen], [&](int node) {
    if (!is_closed_[node]) close(node);
    if (refuted_[node].has(node)) sets_[kSelfRefuting].add(node);
  });
  work.spend(60 * nodes);
}

void Statics::close(int node) {
  const BitRow refuted = refuted_[node], waiting = sets_[kScratch];
  waiting.assign(sets_[kPartnered]);
  for (int at = 0; at < refuted.length;) {
    const uint64_t word = refuted.words[at] & waiting.words[at];
    if (!word) {
      ++at;
      continue;
    }
    waiting.words[at] ^= word & -word;
    for (Partner partner : partners(64 * at + std::countr_zero(word))) {
      const BitRow theirs = refuted_[partner.node];
      const uint64_t is_closed = -uint64_t{is_closed_[partner.node]};
      for (int each = 0; each < refuted.length; ++each) {
        refuted.words[each] |= theirs.words[each];
        waiting.words[each] &= ~(theirs.words[each] & is_closed);
      }
    }
    at = 0;
  }
  is_closed_[node] = true;
}

bool Statics::agree(Group group) {
  const BitRow common = sets_[kScratch];
  common.assign(sets_[kOpen]);
  for (int place : Each(state_->rests[group])) common.keep(refuted_[web_.member(group, place)]);
  return common.count() > 0;
}

// Whatever a chain or a cycle strikes refutes itself, so the survey says where to look.
Findings Statics::find(const Setting& setting) {
  const BitRow doomed = sets_[kSelfRefuting];
  if (doomed.count() == 0) return {};
  contest_.start(web_.node_count());
  dead_ends_.resize(2 * web_.node_count());
  for (int node = 0; node < web_.node_count(); ++node) {
    dead_ends_[holds(node)] = dead_ends_[fails(node)] = !sets_[kPartnered].has(node);
  }
  for (Links links : {Links::kOneSymbol, Links::kAll}) {
    doomed.for_each_in(doomed, [&](int node) { find_chain(holds(node), links); });
    sets_[kPartnered].for_each_in(sets_[kOpen], [&](int node) {
      const auto is_doomed = [&](Partner partner) { return doomed.has(partner.node); };
      if (std::ranges::all_of(partners(node), is_doomed)) find_chain(fails(node), links);
    });
  }
  sets_[kPartnered].for_each_in(sets_[kOpen], [&](int node) { find_cycles(node); });
  return contest_.findings([&](const Rank&, const Chain& chain, Finding& finding) {
    describe(setting, chain, finding);
  });
}

Statics::Rank Statics::rank(int length, Links links, int source, Shape shape) {
  const double lowest = links == Links::kAll ? 7.0 : shape == kCycle ? 6.5 : 6.6;
  return {lowest + kAdded[length_rating(length)],
          uint64_t(length) << 32 | int(links) << 24 | source << 8 | shape};
}

// Breadth first, while could_win(length) holds. visit(step) sees each link that leads to the
// source's node, and ends the search by returning true.
template <class CouldWin, class Visit>
void Statics::search(Literal source, Links links, CouldWin could_win, Visit visit) {
  const Node own = node_of(source);
  is_done_ = dead_ends_;
  is_done_[source] = true;
  queue_ = {{source, 0, 0, 1}};
  const auto reach = [&](Step step) {
    if (node_of(step.literal) == own && visit(step)) return true;
    if (!is_done_[step.literal]) queue_.push_back(step);
    is_done_[step.literal] = true;
    return false;
  };
  bool has_ended = false;
  for (uint16_t next = 0, length = 0; next < queue_.size() && !has_ended; ++next) {
    const Step current = queue_[next];
    if (length <= current.length && !could_win(length = current.length + 1)) break;
    const Node node = node_of(current.literal);
    if (is_holding(current.literal)) {
      for (Node peer : web_.peers(node)) {
        if (links == Links::kOneSymbol && web_.candidate(peer).cell == web_.candidate(node).cell) {
          continue;
        }
        if ((has_ended = reach({fails(peer), 0, next, length}))) break;
      }
    } else {
      for (auto [partner, group] : partners(node)) {
        if (links == (web_.is_cell(group) ? Links::kOneSymbol : Links::kPairCells)) continue;
        if ((has_ended = reach({holds(partner), group, next, length}))) break;
      }
    }
  }
  work_->spend(60 + 20 * queue_.size());
}

Statics::Chain Statics::chain_to(Step last, Links links, bool is_cycle) const {
  Chain chain{std::vector<Step>(last.length), links, is_cycle};
  for (Step step = last;; step = queue_[step.previous]) {
    chain.steps[step.length - 1] = step;
    if (step.length == 1) return chain;
  }
}

void Statics::find_chain(Literal source, Links links) {
  const Literal result = opposite(source);
  const Shape shape = is_holding(source) ? kFromHolding : kFromFailing;
  const auto could_win = [&](int length) {
    const Rank own = rank(length, links, node_of(source), shape);
    bool could = false;
    web_.for_each_strike(*state_, result, [&](Node node) {
      could |= sets_[kSelfRefuting].has(node) && contest_.could_win(node, own);
    });
    return could;
  };
  if (!could_win(4)) return;
  search(source, links, could_win, [&](Step step) {
    if (step.literal != result) return false;
    contest_.enter(rank(step.length, links, node_of(source), shape), chain_to(step, links, false));
    web_.for_each_strike(*state_, result, [&](Node node) { contest_.claim(node); });
    return true;
  });
}

// What a cycle strikes both leads to its source and is refuted by it.
void Statics::find_cycles(Node source) {
  targets_.clear();
  refuted_[source].for_each_in(sets_[kSelfRefuting], [&](int node) {
    if (refuted_[node].has(partners(source).front().node)) targets_.push_back(node);
  });
  if (targets_.empty()) return;
  for (Links links : {Links::kOneSymbol, Links::kPairCells, Links::kAll}) {
    if (links == Links::kPairCells && !web_.is_cell(partners(source).front().group)) continue;
    const auto could_win = [&](int length) {
      const Rank own = rank(std::max(length - 1, 4), links, source, kCycle);
      return std::ranges::any_of(targets_, [&](Node at) { return contest_.could_win(at, own); });
    };
    // Each failing is followed only once, though any way to the last one closes another cycle.
    search(holds(source), links, could_win, [](Step) { return false; });
    for (uint16_t index = 1; index < queue_.size(); ++index) {
      const Step last = queue_[index];
      if (!is_holding(last.literal)) continue;
      const BitRow seen = web_.peer_sets()[node_of(last.literal)];
      const auto is_seen = [&](Partner partner) { return seen.has(partner.node); };
      if (std::ranges::none_of(partners(source), is_seen)) continue;
      for (Node peer : web_.peers(node_of(last.literal))) {
        const auto strong = std::ranges::find_if(partners(peer), [&](Partner partner) {
          return partner.node == source &&
                 links != (web_.is_cell(partner.group) ? Links::kOneSymbol : Links::kPairCells);
        });
        if (strong == partners(peer).end()) continue;
        try_cycle({fails(peer), strong->group, index, uint16_t(last.length + 1)}, links);
      }
    }
  }
}

// The last step is a failing, and its group leads back to the source.
void Statics::try_cycle(Step last, Links links) {
  const Literal source = queue_.front().literal;
  const Rank own = rank(last.length, links, node_of(source), kCycle);
  std::array<Node, Web::kMostCells * Web::kMostSymbols> struck;
  int count = 0;
  for (Node target : targets_) {
    if (!contest_.could_win(target, own)) continue;
    const Cell cell = web_.candidate(target).cell;
    std::array<bool, 2> sees_half = {};
    bool is_outside = true;
    for (Step step = last; is_outside; step = queue_[step.previous]) {
      if (step.literal == last.literal && step.length < last.length) return;
      is_outside = web_.candidate(node_of(step.literal)).cell != cell;
      sees_half[is_holding(step.literal)] |= web_.peer_sets()[target].has(node_of(step.literal));
      if (step.length == 1) break;
    }
    if (is_outside && sees_half[0] && sees_half[1]) struck[count++] = target;
  }
  work_->spend(20 + 2 * targets_.size() * last.length);
  if (count == 0) return;
  Chain chain = chain_to(last, links, true);
  chain.steps.push_back({source, last.group, 0, 0});
  contest_.enter(own, std::move(chain));
  for (Node node : std::span(struck).first(count)) contest_.claim(node);
}

// Explainer reads a cycle both ways round, so that it rests on its weak links too.
void Statics::describe(const Setting& setting, const Chain& chain, Finding& finding) const {
  const std::vector<Step>& steps = chain.steps;
  const auto group_of = [&](size_t at) {
    const Literal literal = steps[at].literal;
    return is_holding(literal) ? steps[at].group
                               : web_.between(node_of(steps[at - 1].literal), node_of(literal));
  };
  finding.weight.size = steps.size() - chain.is_cycle;
  finding.grounds.reserve(steps.size());
  for (size_t at = 1; at < steps.size(); ++at) {
    finding.weight.mix(steps[at].literal);
    if (chain.is_cycle || is_holding(steps[at].literal)) finding.rest_on(group_of(at));
  }
  if (!setting.explaining) return;
  constexpr std::array kCycles = {"x-cycle", "y-cycle", "mixed-cycle"};
  const auto move = std::make_shared<Move>();
  move->reset(setting.ladder.technique(chain.is_cycle               ? kCycles[int(chain.links)]
                                       : chain.links == Links::kAll ? "mixed-chain"
                                                                    : "x-chain"));
  move->rating += length_rating(finding.weight.size);
  std::vector<Link>& links = move->chains.emplace_back();
  for (size_t at = 0; at < steps.size(); ++at) {
    links.push_back(web_.link(steps[at].literal, at ? web_.cause(group_of(at)) : Link::kAssumed));
  }
  if (!chain.is_cycle) web_.conclude(*move, steps.back().literal);
  finding.move = move;
}

}  // namespace sudoku::rating::nested
