#include "rate/trial.hpp"

namespace sudoku::rating {

int Trial::mark_proof(int index, std::vector<uint8_t>& marked) const {
  if (marked[index]) return 0;
  marked[index] = true;
  int count = 1;
  for (uint32_t ground = facts[index].first_ground; ground < facts[index].ground_end; ++ground) {
    count += mark_proof(grounds[ground], marked);
  }
  return count;
}

Trier::Trier(Search& search, const Graph& graph, Links links, bool with_patterns, int mark_rounds)
    : search_(search),
      graph_(graph),
      links_(links),
      mark_rounds_(search.caged.empty() && search.marked.empty() ? 0 : mark_rounds),
      known_(2 * graph.node_count(), kUnknown),
      full_rests_(graph.group_count()),
      position_(search.layout) {
  for (int group = 0; group < graph.group_count(); ++group) {
    for (Node node : graph.members(group)) {
      ++full_rests_[group].count;
      full_rests_[group].sum += node;
    }
  }
  if (mark_rounds_ && !search.caged.empty()) {
    search.caged.survey(search.position);
    by_cage_ = search.ladder.technique("cage-permutations");
  }
  if (mark_rounds_ && !search.marked.empty()) {
    search.marked.survey(search.position);
    for (const Rung& rung : search.ladder.rungs()) {
      const auto find = rung.finder->find;
      if (find == find_glances || find == find_bans) by_code_[rung.size] = rung.technique;
    }
  }
  if (!with_patterns) return;
  board_.emplace(search.layout);
  pointing_ = &search.ladder.rung("pointing");
  claiming_ = &search.ladder.rung("claiming");
  hidden_pair_ = &search.ladder.rung("hidden-pair");
  naked_pair_ = &search.ladder.rung("naked-pair");
  x_wing_ = &search.ladder.rung("x-wing");
}

void Trier::follow(Literal assumed, Trial& trial) {
  trial_ = &trial;
  trial.facts.clear();
  trial.grounds.clear();
  trial.patterns.clear();
  trial.clash = -1;
  holding_.clear();
  failing_.clear();
  rests_ = full_rests_;
  struck_ = marked_ = 0;
  int mark_rounds = mark_rounds_;
  add(assumed, Link::kAssumed);
  for (size_t held = 0, failed = 0; trial.clash < 0;) {
    if (held < holding_.size()) {
      follow_holding(holding_[held++]);
    } else if (failed < failing_.size()) {
      follow_failing(failing_[failed++]);
    } else if (mark_rounds && marked_ < failing_.size()) {
      follow_marks();
      --mark_rounds;
    } else if (!board_ || !follow_patterns()) {
      break;
    }
  }
  for (const Trial::Fact& fact : trial.facts) known_[fact.literal] = kUnknown;
  search_.work.spend(40 + graph_.group_count() / 8 + 30 * trial.facts.size());
}

// The fact's grounds are those added since the fact before it.
void Trier::add(Literal literal, int cause) {
  Trial& trial = *trial_;
  const uint32_t first = trial.facts.empty() ? 0 : trial.facts.back().ground_end;
  const uint32_t end = trial.grounds.size();
  uint16_t depth = 0;
  for (uint32_t ground = first; ground < end; ++ground) {
    depth = std::max(depth, trial.facts[trial.grounds[ground]].depth);
  }
  known_[literal] = trial.facts.size();
  trial.facts.push_back(
      {literal, int16_t(cause), uint16_t(depth + 1), uint16_t(trial.patterns.size()), first, end});
  if (known_[opposite(literal)] != kUnknown) trial.clash = known_[opposite(literal)];
  (is_holding(literal) ? holding_ : failing_).push_back(node_of(literal));
}

void Trier::follow_holding(Node node) {
  graph_.for_each_consequence(holds(node), links_, [&](Literal literal, Group group) {
    if (known_[literal] != kUnknown || trial_->clash >= 0) return;
    add_ground(holds(node));
    add(literal, graph_.cause(group));
  });
}

void Trier::follow_failing(Node node) {
  for (Group group : graph_.groups(node, links_)) {
    Rest& rest = rests_[group];
    rest.sum -= node;
    if (--rest.count != 1 || known_[holds(rest.sum)] != kUnknown || trial_->clash >= 0) continue;
    for (Node other : graph_.members(group)) {
      if (other != rest.sum) add_ground(fails(other));
    }
    add(holds(rest.sum), graph_.cause(group));
  }
}

bool Trier::follow_patterns() {
  if (struck_ == 0) board_->load(search_.position);
  for (; struck_ < failing_.size(); ++struck_) {
    const Candidate candidate = graph_.candidate(failing_[struck_]);
    board_->strike(candidate.cell, candidate.symbol);
  }
  search_.work.spend(8 * search_.layout.unit_count() * search_.layout.size());
  board_->survey(position_);
  moves_.clear();
  look_for(*pointing_);
  look_for(*claiming_);
  if (moves_.empty() && !board_->survey_cells(position_)) return false;
  for (const Rung* rung : {hidden_pair_, naked_pair_, x_wing_}) {
    if (moves_.empty()) look_for(*rung);
  }
  for (const Move& move : moves_.all()) add_pattern(move);
  return struck_ < failing_.size();
}

void Trier::look_for(const Rung& rung) {
  Search inner{search_.ladder, rung,   search_.layout, position_, search_.caged,
               search_.marked, moves_, search_.work,   0,         false,
               false};
  rung.finder->find(inner);
}

// A pattern rests on the failing of the candidates that stood in its way.
void Trier::add_pattern(const Move& move) {
  const Layout& layout = search_.layout;
  const Position& before = search_.position;
  std::vector<Literal> grounds;
  if (move.technique.number == naked_pair_->technique.number) {
    for (Cell cell : move.cells) {
      for (int symbol : Each(before.candidates(cell) & ~move.symbols)) {
        grounds.push_back(fails(graph_.node(cell, symbol)));
      }
    }
  } else {
    // Locks and fish list their bases and then as many covers; a hidden pair has one unit.
    const std::span<const UnitId> units = move.units;
    const size_t bases = (units.size() + 1) / 2;
    for (UnitId base : units.first(bases)) {
      Mask allowed = 0;
      for (UnitId cover : units.subspan(bases)) allowed |= layout.shared(base, cover);
      for (Cell cell : move.cells) allowed |= layout.place_in(base, cell);
      for (int symbol : Each(move.symbols)) {
        for (int place : Each(before.places(base, symbol) & ~allowed)) {
          grounds.push_back(fails(graph_.node(layout.cell(base, place), symbol)));
        }
      }
    }
  }
  for (Candidate struck : move.strikes) {
    const Literal literal = fails(graph_.node(struck.cell, struck.symbol));
    if (known_[literal] != kUnknown || trial_->clash >= 0) continue;
    for (Literal ground : grounds) add_ground(ground);
    add(literal, Link::kByPattern);
  }
  trial_->patterns.emplace_back(move.technique, move.cells);
}

}  // namespace sudoku::rating
