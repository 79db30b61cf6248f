#pragma once

// The systems that the tridiagonal benchmark solves, and its check of an answer.

#include <cstdint>
#include <functional>

#include "airfilm/tridiagonal.hpp"
#include "airfilm/tridiagonal/elimination.hpp"

namespace airfilm::bench {

enum class Variant { plain, periodic, transposed, pivoting, factored, shared_bands };

/// Packed arrays of shape (outer, n, inner), solved along their middle axis.
struct Workload {
  tridiagonal::Element element;
  std::int64_t outer, n, inner;
  Variant variant = Variant::plain;  ///< With `shared_bands`, there are `outer` right-hand sides.

  AIRFILM_HD std::int64_t size() const { return outer * n * inner; }
  AIRFILM_HD std::int64_t band_size() const { return variant == Variant::shared_bands ? n * inner : size(); }
  /// The elements that a solve must read or write.
  std::int64_t words() const { return 3 * band_size() + 2 * size(); }
  /// Other libraries solve only plain systems that are all contiguous or all interleaved.
  bool has_rival() const { return variant == Variant::plain && (outer == 1 || inner == 1); }

  tridiagonal::Problem problem() const {
    auto problem = tridiagonal::Problem::uniform(element, {{outer, n, inner}}, 1);
    if (variant == Variant::shared_bands) problem.lower = problem.diagonal = problem.upper = {{1, n, inner}};
    problem.periodic = variant == Variant::periodic;
    problem.transposed = variant == Variant::transposed;
    problem.factored = variant == Variant::factored;
    return problem;
  }
};

/// The five arrays of a workload, one after the other. The matrices are random, and well conditioned.
template <class T>
struct Systems {
  Workload work;
  T* memory;

  /// In the order lower, diagonal, upper, rhs, solution.
  AIRFILM_HD T* array(int which) const { return memory + which * work.size(); }

  AIRFILM_HD tridiagonal::Row<T> row(std::int64_t at) const {
    const std::int64_t k = at / work.inner % work.n;
    const std::int64_t band = at < work.band_size() ? at : at % work.band_size();
    tridiagonal::Row<T> row{noise(4 * band), noise(4 * band + 1), noise(4 * band + 2), noise(4 * at + 3)};
    (work.variant != Variant::pivoting ? row.diagonal : k % 2 == 0 ? row.upper : row.lower) += Real{5};
    if (k == 0 && work.variant != Variant::periodic) row.lower = T(0);
    if (k == work.n - 1 && work.variant != Variant::periodic) row.upper = T(0);
    return row;
  }

  /// The solution starts as the right-hand side, for solvers that work in place.
  AIRFILM_HD void fill(std::int64_t at) const {
    const tridiagonal::Row<T> given = row(at);
    array(0)[at] = given.lower;
    array(1)[at] = given.diagonal;
    array(2)[at] = given.upper;
    array(3)[at] = array(4)[at] = given.rhs;
  }

  AIRFILM_HD bool is_wrong(std::int64_t at) const {
    const std::int64_t k = at / work.inner % work.n;
    const std::int64_t before = at + (k > 0 ? -1 : work.n - 1) * work.inner;
    const std::int64_t after = at + (k + 1 < work.n ? 1 : 1 - work.n) * work.inner;
    tridiagonal::Row<T> given = row(at);
    if (work.variant == Variant::transposed) given = {row(before).upper, given.diagonal, row(after).lower, given.rhs};
    const T* x = array(4);
    const T residual = given.lower * x[before] + given.diagonal * x[at] + given.upper * x[after] - given.rhs;
    return !(tridiagonal::rough_magnitude(residual) < 32 * std::numeric_limits<Real>::epsilon());
  }

  /// The call to time.
  std::function<void()> solver(tridiagonal::Plan& plan) const {
    if (work.variant != Variant::factored) {
      return [&plan, *this] { plan.solve(array(0), array(1), array(2), array(3), array(4)); };
    }
    plan.factor(array(0), array(1), array(2));
    return [&plan, *this] { plan.solve(array(3), array(4)); };
  }

 private:
  using Real = RealOf<T>;

  /// Each part is in [-1, 1].
  AIRFILM_HD static T noise(std::uint64_t seed) {
    seed *= 0x9e3779b97f4a7c15U;
    seed = (seed ^ seed >> 31U) * 0xbf58476d1ce4e5b9U;
    const Real re = static_cast<Real>(static_cast<std::int32_t>(seed >> 32U)) * Real{0x1p-31};
    if constexpr (std::is_floating_point_v<T>) {
      return re;
    } else {
      return {re, static_cast<Real>(static_cast<std::int32_t>(seed >> 8U)) * Real{0x1p-31}};
    }
  }
};

/// Seconds for one solve of a workload. Every answer is checked.
struct Times {
  double own = 0;
  double own_on_host = 0;  ///< What a call costs the calling thread.
  double rival = 0;        ///< cuSPARSE or LAPACK, or zero.
  double copy = 0;         ///< Of as many bytes as the solve must move.
  std::size_t scratch_bytes = 0;
};

inline void require_right(std::int64_t wrong_rows, const std::string& solver) {
  if (wrong_rows > 0) throw Error(Fault::no_answer, solver + " left " + std::to_string(wrong_rows) + " rows unsolved");
}

Times time_on_cpu(const Device& device, const Workload& work);
Times time_on_gpu(const Device& device, const Workload& work);

}  // namespace airfilm::bench
