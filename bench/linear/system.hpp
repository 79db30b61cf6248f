#pragma once

#include <array>
#include <cmath>
#include <ctime>
#include <string>
#include <vector>

#include "solver/linear/stencil.hpp"

namespace airfilm::bench {

/// A five-point system on the host. Unknown (i, j) is number i + j × nx.
struct System {
  Extent size;
  OpenSides open;
  std::array<std::vector<float>, 5> entries;  ///< As in a Stencil: the low and high neighbours in x and y, and the sum.
  std::vector<float> rhs;

  double diagonal(int k) const {
    return 1.0 * entries[4][k] - entries[0][k] - entries[1][k] - entries[2][k] - entries[3][k];
  }

  /// What the two neighbours along `axis` add to row k of A x.
  double neighbours(int axis, int k, const std::vector<double>& x) const {
    const int at = axis == 0 ? k % size.nx : k / size.nx;
    const int last = (axis == 0 ? size.nx : size.ny) - 1;
    const int step = axis == 0 ? 1 : size.nx;
    return (at > 0 ? entries[2 * axis][k] * x[k - step] : 0) + (at < last ? entries[2 * axis + 1][k] * x[k + step] : 0);
  }

  /// |rhs - A x| / |rhs|, with each row divided by its diagonal.
  double residual(const std::vector<double>& x) const {
    double left = 0, whole = 0;
    for (int k = 0; k < std::ssize(rhs); ++k) {
      left += squared((rhs[k] - neighbours(0, k, x) - neighbours(1, k, x)) / diagonal(k) - x[k]);
      whole += squared(rhs[k] / diagonal(k));
    }
    return std::sqrt(left / whole);
  }
};

/// One solve from zero.
struct Trial {
  std::string method;
  double seconds = 0;  ///< Of the CPU, set-up included.
  int iterations = 0;
  double residual = 0;  ///< By `System::residual`.
};

inline double cpu_seconds() { return 1.0 * std::clock() / CLOCKS_PER_SEC; }

/// The quickest of five trials.
template <class Solve>
Trial quickest(const Solve& solve) {
  Trial best = solve();
  for (int repeat = 1; repeat < 5; ++repeat) {
    if (const Trial trial = solve(); trial.seconds < best.seconds) best = trial;
  }
  return best;
}

/// SMG and PFMG, each with the best of many settings for this system and tolerance.
std::vector<Trial> try_hypre(const System& system, double tolerance);

}  // namespace airfilm::bench
