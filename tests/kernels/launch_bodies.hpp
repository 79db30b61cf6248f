#pragma once

#include "kernels/body.hpp"
#include "kernels/field.hpp"

namespace airfilm::test {

/// Adds to each item a number that tells where it is, so that an item that is missed or done twice shows.
/// Its cost splits even a small extent into several GPU launches.
struct AddPlace {
  static constexpr int cost = 1 << 14;
  View<double> values;

  AIRFILM_HD static bool skips(int plane) { return plane == 1; }
  AIRFILM_HD void operator()(int i, int j, int plane) const { values(i, j, plane) += 1 + i + 1e4 * j + 1e8 * plane; }
};

struct SumAndLargest {
  static constexpr int cost = 1 << 14;
  View<const double> values;
  Totals<1, 1>* results;

  AIRFILM_HD Totals<1, 1> operator()(int i, int j, int plane) const {
    return {values(i, j, plane), values(i, j, plane)};
  }
  AIRFILM_HD void finish(int plane, const Totals<1, 1>& totals) const { results[plane] = totals; }
};

}  // namespace airfilm::test
