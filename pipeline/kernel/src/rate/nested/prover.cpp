// Dynamic chains whose links may be patterns or whole chains, as Explainer nests them:
//
//   level 1   locks, pairs and X-wings
//   level 2   those, then single chains and cycles
//   level 3   those, then cell and region forcing chains
//   level 4   the patterns, then dynamic chains
//   level 5   those, then chains of level 2
#include <unordered_map>

#include "rate/nested/arguments.hpp"
#include "rate/nested/patterns.hpp"
#include "rate/nested/statics.hpp"

namespace sudoku::rating {
namespace nested {
namespace {

enum Inner : char { kSingle, kForcing, kDynamic, kNested };

std::span<const Inner> inner_chains(int level) {
  static constexpr Inner kAll[] = {kSingle, kForcing, kDynamic, kNested};
  return level < 4 ? std::span(kAll).first(level - 1) : std::span(kAll).subspan(2, level - 3);
}

class Prover final : public Memory {
 public:
  explicit Prover(const Position& position)
      : web_(position),
        patterns_(web_),
        statics_(web_),
        outer_(web_),
        middle_(web_),
        inner_(web_) {}

  // Numbers for candidates that have gone slow everything down, and what was found with more
  // cells open may not be found now.
  bool suits(const Position& position) const { return open_cells_ == count_open_cells(position); }

  void find(Search& search) {
    open_cells_ = count_open_cells(search.position);
    const State state = web_.enter(search.position);
    const int level = search.rung.size;
    argue({web_, search.ladder, search.work, false}, outer_, state, level, true);
    if (!outer_.easiest()) return;
    const Claim chosen = *outer_.easiest();
    if (search.explaining) {
      Work uncounted{.limit = UINT64_MAX};
      for (Literal assumed : outer_.assumptions(chosen)) {
        follow({web_, search.ladder, uncounted, true}, outer_[assumed], state, assumed, level);
      }
    }
    search.add_move() = outer_.move(chosen, search.rung.technique, search.explaining);
  }

 private:
  static constexpr size_t kMostRemembered = 100'000;

  static int count_open_cells(const Position& position) {
    int count = 0;
    for (int cell = 0; cell < position.layout().cell_count(); ++cell) {
      count += position.candidates(cell) != 0;
    }
    return count;
  }

  void argue(const Setting& setting, Arguments& arguments, const State& state, int level,
             bool only_easiest) {
    arguments.start(state, setting.work, only_easiest);
    for_each_open(state, [&](Node node) {
      for (Literal assumed : {holds(node), fails(node)}) {
        follow(setting, arguments[assumed], state, assumed, level);
        arguments.offer_contradiction(assumed);
      }
      if (size_of(state.rests[web_.candidate(node).cell]) > 2) arguments.offer_either_way(node);
    });
    for_each_group(state, [&](Group group) { arguments.offer_cases(group); });
  }

  void follow(const Setting& setting, Trace& trace, const State& state, Literal assumed,
              int level) {
    trace.start(web_, state, assumed, true);
    Patterns::Progress progress = {};
    const auto extends = [&](Inner kind) { return extend(setting, trace, kind); };
    while (!trace.has_clash() && (patterns_.extend(setting, trace, progress) ||
                                  std::ranges::any_of(inner_chains(level), extends))) {
    }
    setting.work.spend(60 + 12 * trace.facts().size());
  }

  // Many traces come to the same state: those of two partners, and one on two levels or in two
  // steps.
  bool extend(const Setting& setting, Trace& trace, Inner kind) {
    if (setting.explaining) return trace.add(find_inner(setting, trace.state(), kind));
    std::string key(web_.node_count() / 8 + 2, 0);
    key.back() = kind;
    for (int node = 0; node < web_.node_count(); ++node) {
      key[node / 8] |= trace.state().is_open(node) << node % 8;
    }
    setting.work.spend(2 * web_.node_count());
    auto known = known_.find(key);
    if (known == known_.end()) {
      Findings findings = find_inner(setting, trace.state(), kind);
      if ((remembered_ += 1 + findings.size()) > kMostRemembered) {
        known_.clear();
        remembered_ = 0;
      }
      known = known_.emplace(std::move(key), std::move(findings)).first;
    }
    return trace.add(known->second);
  }

  Findings find_inner(const Setting& setting, State state, Inner kind) {
    for (uint8_t& truth : state.truths) truth = truth ? State::kSettled : State::kOpen;
    if (kind == kForcing) return find_forcing_chains(setting, state);
    if (kind == kDynamic) return find_dynamic_chains(setting, state);
    if (kind == kNested) {
      argue(setting, middle_, state, 2, false);
      return middle_.findings(setting,
                              [](Argument) -> std::string_view { return "nested-chains"; });
    }
    statics_.survey(state, setting.work);
    return statics_.find(setting);
  }

  Findings find_forcing_chains(const Setting& setting, const State& state) {
    statics_.survey(state, setting.work);
    inner_.start(state, setting.work, false);
    std::vector<bool> is_followed(web_.node_count());
    for_each_group(state, [&](Group group) {
      // The scale passes over a unit whose first place for the symbol has only two candidates.
      const Node first = web_.member(group, first_of(state.rests[group]));
      if (size_of(state.rests[web_.candidate(first).cell]) < 3 || !statics_.agree(group)) return;
      for (int place : Each(state.rests[group])) {
        const Node node = web_.member(group, place);
        if (!is_followed[node]) follow_singles(setting, state, holds(node), false);
        is_followed[node] = true;
      }
      inner_.offer_cases(group);
    });
    return inner_.findings(setting, [](Argument argument) -> std::string_view {
      return argument == kEachPlace ? "region-forcing-chains" : "cell-forcing-chains";
    });
  }

  Findings find_dynamic_chains(const Setting& setting, const State& state) {
    inner_.start(state, setting.work, false);
    for_each_open(state, [&](Node node) { follow_singles(setting, state, holds(node), true); });
    for_each_open(state, [&](Node node) {
      inner_.offer_contradiction(holds(node));
      // From a node's failing follows just what follows from a partner, or else nothing.
      const auto shares = web_.shares(node);
      const auto pair =
          std::ranges::find_if(shares, [&](Share own) { return is_two(state.rests[own.group]); });
      if (pair == shares.end()) return;
      const Literal partner =
          holds(web_.member(pair->group, first_of(state.rests[pair->group] & ~pair->places)));
      const bool either_way = pair != shares.begin();
      if (inner_[partner].has_clash() || (either_way && inner_.agree(holds(node), partner))) {
        follow_singles(setting, state, fails(node), true);
        inner_.offer_contradiction(fails(node));
        if (either_way) inner_.offer_either_way(node);
      }
    });
    for_each_group(state, [&](Group group) { inner_.offer_cases(group); });
    return inner_.findings(setting, [](Argument) -> std::string_view { return "dynamic-chains"; });
  }

  void follow_singles(const Setting& setting, const State& state, Literal assumed, bool dynamic) {
    inner_[assumed].start(web_, state, assumed, dynamic);
    setting.work.spend(60 + 12 * inner_[assumed].facts().size());
  }

  template <class Visit>
  void for_each_open(const State& state, Visit visit) const {
    for (int node = 0; node < web_.node_count(); ++node) {
      if (state.is_open(node)) visit(node);
    }
  }

  // Those with a choice, by their first members.
  template <class Visit>
  void for_each_group(const State& state, Visit visit) const {
    for_each_open(state, [&](Node node) {
      for (Share own : web_.shares(node)) {
        const unsigned rest = state.rests[own.group];
        if ((rest & -rest) == own.places && rest != own.places) visit(own.group);
      }
    });
  }

  Web web_;
  Patterns patterns_;
  Statics statics_;
  Arguments outer_, middle_, inner_;
  std::unordered_map<std::string, Findings> known_;
  size_t remembered_ = 0;
  int open_cells_ = 0;
};

}  // namespace
}  // namespace nested

void find_nested_chains(Search& search) {
  std::unique_ptr<Memory>& memory = *search.memory;
  if (!memory || !static_cast<nested::Prover&>(*memory).suits(search.position)) {
    memory = std::make_unique<nested::Prover>(search.position);
  }
  static_cast<nested::Prover&>(*memory).find(search);
}

}  // namespace sudoku::rating
