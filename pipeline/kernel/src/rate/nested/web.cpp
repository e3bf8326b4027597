#include "rate/nested/web.hpp"

#include <stdexcept>

namespace sudoku::rating::nested {

Web::Web(const Position& position) : layout_(position.layout()), cells_(layout_.cell_count()) {
  if (cells_ > kMostCells || layout_.size() > kMostSymbols) {
    throw std::invalid_argument("the grid is too large for nested chains");
  }
  members_.resize(group(layout_.unit_count(), 0) * kMostSymbols);
  std::vector<Places> places(group(layout_.unit_count(), 0));
  first_share_.push_back(0);
  for (int cell = 0; cell < cells_; ++cell) {
    for (int symbol : Each(position.candidates(cell))) {
      const auto join = [&](Group group, int place) {
        shares_.push_back({group, Places(bit(place))});
        members_[group * kMostSymbols + place] = candidates_.size();
        places[group] |= bit(place);
      };
      join(cell, symbol);
      for (Seat seat : layout_.seats(cell)) join(group(seat.unit, symbol), seat.place);
      candidates_.push_back({Cell(cell), uint8_t(symbol)});
      first_share_.push_back(shares_.size());
    }
  }
  peer_sets_.reset(node_count(), node_count());
  first_peer_.push_back(0);
  for (int node = 0; node < node_count(); ++node) {
    for (Share own : shares(node)) {
      for (int place : Each(places[own.group] & ~own.places)) {
        const Node peer = member(own.group, place);
        if (peer_sets_[node].has(peer)) continue;
        peer_sets_[node].add(peer);
        peers_.push_back(peer);
      }
    }
    first_peer_.push_back(peers_.size());
  }
}

State Web::enter(const Position& position) {
  State state{std::vector<uint8_t>((node_count() + 15) / 16 * 16, State::kSettled),
              std::vector<Places>(group(layout_.unit_count(), 0))};
  for (int node = 0; node < node_count(); ++node) {
    if (!has(position.candidates(candidate(node).cell), candidate(node).symbol)) continue;
    state.truths[node] = State::kOpen;
    for (Share own : shares(node)) state.rests[own.group] |= own.places;
  }
  open_cells_.clear();
  for (int unit = 0; unit < layout_.unit_count(); ++unit) {
    open_cells_.push_back(size_of(position.open_places(unit)));
  }
  lines_without_ = {};
  for (UnitId row : layout_.rules().squares().front().rows) {
    for (int symbol : Each(position.missing_symbols(row))) ++lines_without_[symbol];
  }
  return state;
}

Group Web::between(int node, int peer) const {
  if (candidate(node).cell == candidate(peer).cell) return candidate(node).cell;
  const auto theirs = shares(peer);
  return std::ranges::find_first_of(shares(node), theirs, {}, &Share::group, &Share::group)->group;
}

void Web::conclude(Move& move, int result) const {
  if (is_holding(result)) {
    move.placement = candidate(node_of(result));
  } else {
    move.strikes.push_back(candidate(node_of(result)));
  }
}

}  // namespace sudoku::rating::nested
