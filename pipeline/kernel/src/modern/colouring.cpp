// Simple colouring: places of a symbol that strong links join take two colours by turns, and the
// symbol is in all the cells of one colour and none of the other.
#include "modern/patterns.hpp"

namespace sudoku::rating {
namespace {

enum ColouringForm { kTrap = 1, kWrap = 2 };

struct Cluster {
  std::array<std::vector<Cell>, 2> colours;
  std::vector<StrongLink> links;  // Just enough to join the cells.
};

class ColouringFinder {
 public:
  explicit ColouringFinder(Search& search)
      : search_(search), layout_(search.layout), instances_(search, Instances::kByPattern) {}

  void find() {
    for (symbol_ = 0; symbol_ < layout_.size(); ++symbol_) {
      const std::vector<StrongLink> links = links_in_units(search_, symbol_);
      colour_of_.assign(layout_.cell_count(), kBlank);
      for (const StrongLink& link : links) {
        if (colour_of_[link.from.cell] != kBlank) continue;
        Cluster cluster;
        paint(cluster, links, link.from.cell, 0);
        spend_beside_budget(search_, (2 * links.size() + 30) * cluster.links.size());
        // One link alone is a locked candidate.
        if (cluster.links.size() < 2 || !instances_.wants(cluster.links.size())) continue;
        for (int colour : {0, 1}) offer_wrap(cluster, colour);
        offer_trap(cluster);
      }
    }
    instances_.finish();
  }

 private:
  static constexpr int8_t kBlank = -1;

  void paint(Cluster& cluster, const std::vector<StrongLink>& links, Cell cell, int colour) {
    colour_of_[cell] = colour;
    cluster.colours[colour].push_back(cell);
    for (const StrongLink& link : links) {
      if (link.from.cell != cell || colour_of_[link.to.cell] != kBlank) continue;
      cluster.links.push_back(link);
      paint(cluster, links, link.to.cell, !colour);
    }
  }

  // Wrap: a colour that comes twice in a unit is the false one.
  void offer_wrap(const Cluster& cluster, int colour) {
    for (Cell first : cluster.colours[colour]) {
      for (Cell second : cluster.colours[colour]) {
        if (!layout_.sees(first, second)) continue;
        Move& move = instances_.begin();
        for (Cell cell : cluster.colours[colour]) move.strike(cell, bit(symbol_));
        move.guards = {first, second};
        move.units = {UnitId(unit_between(layout_, first, second))};
        return offer(move, kWrap, cluster, colour);
      }
    }
  }

  // Trap: the symbol leaves every other cell that sees both colours.
  void offer_trap(const Cluster& cluster) {
    Move& move = instances_.begin();
    for (Cell first : cluster.colours[0]) {
      for (Cell second : cluster.colours[1]) {
        strike_seen_by_both(search_, move, first, second, symbol_);
      }
    }
    for (const std::vector<Cell>& cells : cluster.colours) {
      std::erase_if(move.strikes, [&](Candidate c) { return std::ranges::count(cells, c.cell); });
    }
    if (!move.is_idle()) offer(move, kTrap, cluster, 0);
  }

  void offer(Move& move, ColouringForm form, const Cluster& cluster, int colour) {
    move.form = form;
    move.cells = cluster.colours[colour];
    move.helper_cells = cluster.colours[!colour];
    move.symbols = bit(symbol_);
    for (const StrongLink& link : cluster.links) add_chain(layout_, move, {&link, 1});
    instances_.offer(cluster.links.size());
  }

  Search& search_;
  const Layout& layout_;
  Instances instances_;
  int symbol_ = 0;
  std::vector<int8_t> colour_of_;
};

}  // namespace

void find_colouring(Search& search) { ColouringFinder(search).find(); }

}  // namespace sudoku::rating
