// Cycle: in a chain that closes on its own start, either all the candidates that it takes to hold
// do so, or all the others. So a symbol leaves every cell that sees it in both halves.
#include "rate/chains.hpp"
#include "rate/instances.hpp"

namespace sudoku::rating {
namespace {

// A cycle lies within one strongly connected component of the literals, and few components have a
// cell that sees both their halves. So those are found first, and only they are searched.
class CycleFinder {
 public:
  CycleFinder(Search& search, const Graph& graph, Links links, BestChain& chain)
      : search_(search),
        graph_(graph),
        links_(links),
        technique_(search.ladder.technique(links == Links::kOneSymbol   ? "x-cycle"
                                           : links == Links::kPairCells ? "y-cycle"
                                                                        : "mixed-cycle")),
        chain_(chain),
        instances_(search, Instances::kByResult) {}

  void find() {
    if (!could_win(4, 0)) return;
    marks_.assign(2 * graph_.node_count(), kNoCycle);
    for (int node = 0; node < graph_.node_count(); ++node) {
      if (!graph_.partners(node, links_).empty()) marks_[holds(node)] = marks_[fails(node)] = kNew;
    }
    for (int node = 0; node < graph_.node_count(); ++node) {
      if (marks_[holds(node)] == kNew) visit(holds(node));
    }
    search_.work.spend(4 * graph_.node_count() + 40 * visits_);
    if (search_.every) instances_.finish();
  }

 private:
  static constexpr int kNew = 0, kNoCycle = 1 << 20, kSearched = kNoCycle + 1;

  BestChain::Rank rank(int length, int source) const {
    return BestChain::rank(technique_, length, links_, source, BestChain::kCycle);
  }
  bool could_win(int length, int source) const {
    return search_.every ? instances_.wants(length) : chain_.is_beaten_by(rank(length, source));
  }

  // Tarjan's algorithm; returns the earliest visit that the literal leads back to.
  int visit(Literal literal) {
    const size_t bottom = stack_.size();
    const int own = marks_[literal] = ++visits_;
    int earliest = own;
    stack_.push_back(literal);
    graph_.for_each_consequence(literal, links_, [&](Literal next, Group) {
      earliest = std::min(earliest, marks_[next] == kNew ? visit(next) : marks_[next]);
    });
    if (earliest < own) return earliest;
    const std::span<const Literal> component = std::span(stack_).subspan(bottom);
    if (component.size() >= 4 && find_strikes(component, false)) {
      for (Literal member : component) marks_[member] = kSearched;
      for (Literal member : component) {
        if (is_holding(member)) search_from(member, component);
      }
    }
    for (Literal member : component) marks_[member] = kNoCycle;
    stack_.resize(bottom);
    return own;
  }

  // Fills `move_` with what sees both halves, or with enough to show that something does.
  bool find_strikes(std::span<const Literal> literals, bool all) {
    move_.reset(technique_);
    search_.work.spend(2 * literals.size() * literals.size());
    for (Literal first : literals) {
      if (!is_holding(first)) continue;
      const Candidate a = graph_.candidate(node_of(first));
      for (Literal second : literals) {
        const Candidate b = graph_.candidate(node_of(second));
        if (is_holding(second) || a.symbol != b.symbol) continue;
        search_.strike_seen_by_all(move_, std::array{a.cell, b.cell}, a.symbol);
        if (!all && !move_.is_idle()) return true;
      }
    }
    return !move_.is_idle();
  }

  // Breadth first, so each cycle that is tried returns by a shortest way to its last holding node.
  void search_from(Literal source, std::span<const Literal> component) {
    arrivals_.resize(marks_.size());
    for (Literal member : component) arrivals_[member].length = 0;
    arrivals_[source] = {source, 1, Link::kAssumed};
    queue_ = {source};
    for (size_t next = 0; next < queue_.size(); ++next) {
      const Literal current = queue_[next];
      const int length = arrivals_[current].length;
      if (!could_win(length + 1, node_of(source))) return;
      search_.work.spend(30);
      graph_.for_each_consequence(current, links_, [&](Literal literal, Group group) {
        if (marks_[literal] != kSearched) return;
        if (is_holding(current) && current != source) try_to_close(source, current, literal, group);
        if (arrivals_[literal].length) return;
        arrivals_[literal] = {current, length + 1, graph_.cause(group)};
        queue_.push_back(literal);
      });
    }
  }

  void try_to_close(Literal source, Literal last_holding, Literal failing, Group weak) {
    const auto partners = graph_.partners(node_of(failing), links_);
    const auto strong = std::ranges::find(partners, node_of(source), &Graph::Partner::node);
    const int length = arrivals_[last_holding].length + 1;
    if (strong == partners.end() || !could_win(length, node_of(source))) return;
    cycle_ = {failing};
    for (Literal literal = last_holding; literal != source; literal = arrivals_[literal].from) {
      if (literal == failing) return;
      cycle_.push_back(literal);
    }
    cycle_.push_back(source);
    std::ranges::reverse(cycle_);
    find_strikes(cycle_, true);
    for (Literal literal : cycle_) {
      const Cell cell = graph_.candidate(node_of(literal)).cell;
      std::erase_if(move_.strikes, [&](Candidate struck) { return struck.cell == cell; });
    }
    if (move_.is_idle()) return;
    std::vector<Link>& links = move_.chains.emplace_back();
    for (Literal literal : cycle_) links.push_back(graph_.link(literal, arrivals_[literal].cause));
    links.back().cause = graph_.cause(weak);
    links.push_back(graph_.link(source, graph_.cause(strong->group)));
    if (search_.every) {
      move_.rating = rank(length, node_of(source)).rating;
      instances_.begin() = move_;
      return instances_.offer(length);
    }
    chain_.best = rank(length, node_of(source));
    chain_.move = move_;
  }

  struct Arrival {
    Literal from;
    int length, cause;
  };

  Search& search_;
  const Graph& graph_;
  Links links_;
  Technique technique_;
  BestChain& chain_;
  Instances instances_;  // In its place, where every instance is wanted.
  int visits_ = 0;
  std::vector<int> marks_;  // For each literal, the number of its visit or one of the constants.
  std::vector<Literal> stack_, queue_, cycle_;
  std::vector<Arrival> arrivals_;
  Move move_;
};

}  // namespace

void find_cycles(Search& search, const Graph& graph, Links links, BestChain& chain) {
  CycleFinder(search, graph, links, chain).find();
}

}  // namespace sudoku::rating
