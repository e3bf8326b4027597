// Finned fish: a symbol's places in n base lines of a square lie in n cover lines, but for some
// fins. Either a fin holds or the fish does, so the symbol leaves the cells of the covers that see
// every fin. It is sashimi if a base line has only one place besides its fins.
#include "modern/patterns.hpp"
#include "rate/sets.hpp"

namespace sudoku::rating {
namespace {

enum FinnedForm { kSashimi = 1, kSiamese = 2 };

class FinnedFinder {
 public:
  explicit FinnedFinder(Search& search)
      : search_(search),
        layout_(search.layout),
        size_(search.rung.size),
        instances_(search, Instances::kByResult) {}

  void find() {
    for (symbol_ = 0; symbol_ < layout_.size(); ++symbol_) {
      for (const auto& [rows, columns] : layout_.rules().squares()) {
        find_along(rows, columns);
        find_along(columns, rows);
      }
    }
    instances_.finish();
  }

 private:
  struct Fish {
    Mask bases, covers;
  };

  Mask places(int line) const { return search_.position.places(lines_[line], symbol_); }

  // Starts from the victim. Were the symbol there, the base lines would lose their fins and one
  // cover, and n lines would have only n - 1 covers left between them.
  void find_along(std::span<const UnitId> lines, std::span<const UnitId> cover_lines) {
    lines_ = lines;
    cover_lines_ = cover_lines;
    fish_.clear();
    Mask open_lines = 0;
    for (int line = 0; line < layout_.size(); ++line) {
      open_lines |= Mask{size_of(places(line)) > 1} << line;
    }
    if (size_of(open_lines) <= size_) return;
    int steps = 0;
    for (int own : Each(open_lines)) {
      for (int cover : Each(places(own))) {
        const Cell victim = layout_.cell(lines[own], cover);
        SetFinder finder(size_ - 1);
        Mask with_fins = 0;
        for (int line : Each(open_lines & ~bit(own))) {
          const Mask seen = places(line) & layout_.seen_from(victim, lines[line]);
          with_fins |= Mask{(seen & ~bit(cover)) != 0} << line;
          finder.offer(line, places(line) & ~seen, 1);
        }
        steps += layout_.size();
        if (!with_fins) continue;
        steps += finder.for_each_completion(0, size_, [&](Mask bases, Mask covers) {
          if (bases & with_fins) offer({bases, covers | bit(cover)});
        });
      }
    }
    spend_beside_budget(search_, 2 * steps);
  }

  void offer(Fish fish) {
    Move& move = begin(fish);
    if (!add_fins(move, fish)) return;
    instances_.offer(move.cells.size() + move.guards.size());
    if (!search_.every) return;
    for (Fish other : fish_) {
      if (other.bases == fish.bases && size_of(other.covers ^ fish.covers) == 2) {
        offer_siamese(other, fish);
      }
    }
    spend_beside_budget(search_, fish_.size());
    fish_.push_back(fish);
  }

  // Siamese: two fish in the same cells, which differ in one cover. Those two covers come last.
  void offer_siamese(Fish first, Fish second) {
    Move& move = begin({first.bases, first.covers & second.covers});
    for (int line : Each(first.covers ^ second.covers)) move.units.push_back(cover_lines_[line]);
    add_fins(move, first);
    add_fins(move, second);
    move.form = kSiamese;
    instances_.offer(2 * move.cells.size() + move.guards.size());
  }

  Move& begin(Fish fish) {
    Move& move = instances_.begin();
    move.symbols = bit(symbol_);
    for (int line : Each(fish.bases)) {
      move.units.push_back(lines_[line]);
      search_.list_cells(move.cells, lines_[line], places(line));
    }
    for (int line : Each(fish.covers)) move.units.push_back(cover_lines_[line]);
    return move;
  }

  // Adds them and what they strike; false if there are none, or a cover misses the base lines.
  bool add_fins(Move& move, Fish fish) {
    fins_.clear();
    Mask reached = 0;
    for (int line : Each(fish.bases)) {
      search_.list_cells(fins_, lines_[line], places(line) & ~fish.covers);
      reached |= places(line);
      if (size_of(places(line) & fish.covers) == 1) move.form = kSashimi;
    }
    if (fins_.empty() || fish.covers & ~reached) return false;
    for (int line : Each(fish.covers)) {
      Mask victims = ~fish.bases;
      for (Cell fin : fins_) victims &= layout_.seen_from(fin, cover_lines_[line]);
      search_.strike_places(move, cover_lines_[line], victims, symbol_);
    }
    for (Cell fin : fins_) {
      if (!std::ranges::count(move.guards, fin)) move.guards.push_back(fin);
    }
    return true;
  }

  Search& search_;
  const Layout& layout_;
  const int size_;
  Instances instances_;
  int symbol_ = 0;
  std::span<const UnitId> lines_, cover_lines_;
  std::vector<Fish> fish_;  // Those found along these lines.
  std::vector<Cell> fins_;
};

}  // namespace

void find_finned_fish(Search& search) { FinnedFinder(search).find(); }

}  // namespace sudoku::rating
