// ALS-XZ. An almost locked set is n cells of a unit with n + 1 candidates, so it lacks only one of
// them. A symbol x is restricted between two sets if each of its places in one sees all those in
// the other. One set then lacks x and holds any other common symbol z, which so leaves every cell
// that sees all its places in both. With two restricted symbols, each set lacks one of those and
// holds all its others.
#include "modern/subsets.hpp"

namespace sudoku::rating {
namespace {

constexpr size_t kMostSets = 3000;  // The smallest are kept. A 9x9 position has a few hundred.

class AlsFinder {
 public:
  explicit AlsFinder(Search& search)
      : search_(search), layout_(search.layout), instances_(search, Instances::kByResult) {}

  void find() {
    gather_sets();
    std::vector<Mask> restricted(sets_.size());
    for (size_t second = 0; second < sets_.size(); ++second) {
      if (!instances_.wants(1 + size_of(sets_[second].places))) break;
      find_restricted(second, restricted);
      for (size_t first = 0; first < second; ++first) {
        if (restricted[first]) try_pair(sets_[first], sets_[second], restricted[first]);
      }
      spend_beside_budget(search_, 10 * second);
    }
    instances_.finish();
  }

 private:
  // The places of one symbol in a set.
  struct Share {
    uint16_t set;
    UnitId unit;
    Mask places;
  };

  Mask places_of(const Subset& set, int symbol) const {
    return set.places & search_.position.places(set.unit, symbol);
  }

  std::vector<Cell> cells_of(const Subset& set, int symbol) const {
    std::vector<Cell> cells;
    search_.list_cells(cells, set.unit, places_of(set, symbol));
    return cells;
  }

  // Whether an earlier unit has all the same cells.
  bool is_repeat(const Subset& set) const {
    const Cell cell = layout_.cell(set.unit, first_of(set.places));
    return std::ranges::any_of(layout_.seats(cell), [&](Seat seat) {
      return seat.unit < set.unit && !(set.places & ~layout_.shared(set.unit, seat.unit));
    });
  }

  void gather_sets() {
    for (int unit = 0; unit < layout_.unit_count(); ++unit) add_subsets(search_, unit, 1, sets_);
    std::erase_if(sets_, [&](const Subset& set) { return is_repeat(set); });
    std::ranges::stable_sort(sets_, {}, [](const Subset& set) { return size_of(set.places); });
    if (sets_.size() > kMostSets) sets_.resize(kMostSets);
    for (uint16_t index = 0; index < sets_.size(); ++index) {
      const Subset& set = sets_[index];
      for (int symbol : Each(set.symbols)) {
        shares_[symbol].push_back({index, set.unit, places_of(set, symbol)});
      }
    }
    seers_.resize(layout_.size() * layout_.unit_count());
  }

  std::span<Mask> seers(int symbol) {
    return std::span(seers_).subspan(symbol * layout_.unit_count(), layout_.unit_count());
  }

  // Finds the symbols that are restricted between this set and each one before it.
  void find_restricted(size_t index, std::vector<Mask>& restricted) {
    const Subset& set = sets_[index];
    std::fill_n(restricted.begin(), index, 0);
    for (int symbol : Each(set.symbols)) {
      const std::span<Mask> seeing = seers(symbol);
      for (size_t unit = 0; unit < seeing.size(); ++unit) {
        seeing[unit] = search_.position.places(unit, symbol);
      }
      for (int place : Each(places_of(set, symbol))) {
        const Cell cell = layout_.cell(set.unit, place);
        for (size_t unit = 0; unit < seeing.size(); ++unit) {
          seeing[unit] &= layout_.seen_from(cell, unit);
        }
        for (Seat seat : layout_.seats(cell)) seeing[seat.unit] &= ~bit(seat.place);
      }
      for (const Share& share : shares_[symbol]) {
        if (share.set >= index) break;
        restricted[share.set] |= Mask{!(share.places & ~seeing[share.unit])} << symbol;
      }
    }
  }

  // Strikes the symbol from the cells that see all its places in this set and in the current one.
  void strike_seen_by_both(Move& move, const Subset& set, int symbol) {
    const Mask own = places_of(set, symbol);
    for (Seat seat : layout_.seats(layout_.cell(set.unit, first_of(own)))) {
      Mask victims = seers(symbol)[seat.unit];
      for (int place : Each(victims ? own : 0)) {
        const Cell cell = layout_.cell(set.unit, place);
        victims &= layout_.seen_from(cell, seat.unit) & ~layout_.place_in(seat.unit, cell);
      }
      search_.strike_places(move, seat.unit, victims, symbol);
    }
  }

  void try_pair(const Subset& first, const Subset& second, Mask restricted) {
    const int size = size_of(first.places) + size_of(second.places);
    const bool is_double = size_of(restricted) > 1;
    const Mask common = first.symbols & second.symbols & ~(is_double ? 0 : restricted);
    // Two cells alone are a naked pair.
    if (!common || size == 2 || !instances_.wants(size)) return;
    Move& move = instances_.begin();
    for (int symbol : Each(common)) strike_seen_by_both(move, first, symbol);
    if (is_double) {
      for (const Subset& set : {first, second}) {
        for (int symbol : Each(set.symbols & ~restricted)) {
          search_.strike_seen_by_all(move, cells_of(set, symbol), symbol);
        }
      }
    }
    // By custom the sets themselves lose nothing.
    std::erase_if(move.strikes, [&](Candidate struck) {
      return (first.places & layout_.place_in(first.unit, struck.cell)) ||
             (second.places & layout_.place_in(second.unit, struck.cell));
    });
    if (move.is_idle()) return;
    move.form = is_double ? 2 : 1;
    search_.list_cells(move.cells, first.unit, first.places);
    search_.list_cells(move.helper_cells, second.unit, second.places);
    move.units = {first.unit, second.unit};
    move.symbols = first.symbols;
    move.helper_symbols = second.symbols;
    add_chains(move, first, second, restricted);
    instances_.offer(size);
  }

  // Each runs from z in the first set, by x, to z in the second; a second x closes it.
  void add_chains(Move& move, const Subset& first, const Subset& second, Mask restricted) const {
    const int x = first_of(restricted);
    const auto between = [&](int symbol) {
      return unit_between(layout_, cells_of(first, symbol)[0], cells_of(second, symbol)[0]);
    };
    Mask struck = 0;
    for (Candidate candidate : move.strikes) struck |= bit(candidate.symbol);
    const Mask further = restricted & ~bit(x);
    for (int z : Each(further ? bit(first_of(further)) : struck)) {
      std::vector<Link>& chain = move.chains.emplace_back();
      chain.push_back(group_link(cells_of(first, z), z, false, Link::kAssumed));
      chain.push_back(group_link(cells_of(first, x), x, true, first.unit));
      chain.push_back(group_link(cells_of(second, x), x, false, between(x)));
      chain.push_back(group_link(cells_of(second, z), z, true, second.unit));
      if (further) chain.push_back(group_link(cells_of(first, z), z, false, between(z)));
    }
  }

  Search& search_;
  const Layout& layout_;
  Instances instances_;
  std::vector<Subset> sets_;
  std::array<std::vector<Share>, kMaxSize> shares_;
  // For each symbol of the current set and each unit, the places that see all those in the set.
  std::vector<Mask> seers_;
};

}  // namespace

void find_als_xz(Search& search) { AlsFinder(search).find(); }

}  // namespace sudoku::rating
