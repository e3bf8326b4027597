// Grades on their way to Python, as the fields of pipeline.kernel.Grades.
#pragma once

#include "python/batch.hpp"
#include "rate/rater.hpp"

namespace sudoku {

// Make it, convert it and let it go with the GIL held; `set` needs none.
class GradeArrays {
 public:
  GradeArrays(const Ladder& ladder, size_t count)
      : tenths_(zeros<int16_t>({count})),
        exact_(zeros<bool>({count})),
        hardest_(zeros<uint8_t>({count})),
        counts_(zeros<uint16_t>({count, size_t(ladder.technique_count())})),
        effort_(zeros<double>({count})),
        work_(zeros<uint64_t>({count})) {}

  void set(size_t row, const Grade& grade) {
    tenths_.data()[row] = grade.rating;
    exact_.data()[row] = grade.exact;
    hardest_.data()[row] = grade.hardest.number;
    std::copy_n(grade.counts.begin(), counts_.shape(1), counts_.data() + row * counts_.shape(1));
    effort_.data()[row] = grade.effort;
    work_.data()[row] = grade.work;
  }

  nb::tuple to_tuple() const {
    return nb::make_tuple(tenths_, exact_, hardest_, counts_, effort_, work_);
  }

 private:
  Array<int16_t> tenths_;
  Array<bool> exact_;
  Array<uint8_t> hardest_;
  Array<uint16_t> counts_;
  Array<double> effort_;
  Array<uint64_t> work_;
};

}  // namespace sudoku
