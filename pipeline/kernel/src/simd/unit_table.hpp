// The cells of each unit and the units of each cell, as offsets into arrays of vectors.

// kSize is the grid's size where that is worth unrolling for, and otherwise 0.
template <int kSize>
class UnitTable {
 public:
  static constexpr int kRoom = kSize ? kSize : kMaxSize;

  explicit UnitTable(const Rules& rules) : size_(rules.size()), unit_count_(rules.unit_count()) {
    for (const Unit& unit : rules.units()) {
      for (Cell cell : unit.cells) cells_.push_back(offset_of(cell));
    }
    for (int cell = 0; cell < rules.cell_count(); ++cell)
      depth_ = std::max<int>(depth_, rules.seats(cell).size());
    units_.assign(rules.cell_count() * depth_, offset_of(unit_count_));
    for (int cell = 0; cell < rules.cell_count(); ++cell) {
      Offset* next = &units_[cell * depth_];
      for (Seat seat : rules.seats(cell)) *next++ = offset_of(seat.unit);
    }
  }

  int size() const { return kSize ? kSize : size_; }
  int unit_count() const { return unit_count_; }
  const Offset* cells_of(int unit) const { return cells_.data() + unit * size(); }

  // Every cell lists `depth` units. One that is in fewer makes up with a unit past the last.
  int depth() const { return depth_; }
  const Offset* units_of_cells() const { return units_.data(); }

 private:
  int size_, unit_count_, depth_ = 0;
  std::vector<Offset> cells_, units_;
};

// A row, a column and a box: a depth that is worth unrolling for.
inline constexpr int kUsualDepth = 3;
