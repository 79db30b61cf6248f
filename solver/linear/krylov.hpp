#pragma once

// The kernels of restarted GCR. It minimises the norm of the residual divided by the matrix's diagonal.
//
// The directions z are what the preconditioner gave, and w = A z. They are not orthogonalised: each is made from a
// residual that is orthogonal to the earlier w, so the small normal equations are well conditioned.

#include <cmath>

#include "kernels/arithmetic.hpp"
#include "kernels/body.hpp"
#include "solver/linear/stencil.hpp"

namespace airfilm {

/// Directions between restarts.
inline constexpr int krylov_depth = 6;

/// What is wanted for one right-hand side.
struct Request {
  double tolerance = -1;  ///< For the residual, relative to the right-hand side. Negative leaves x alone.
  bool from_zero = true;  ///< Otherwise x holds a first guess.
  bool operator==(const Request&) const = default;
};

/// How far one system has come. It lives in host memory.
struct Standing {
  double residual = 0;  ///< Relative to the right-hand side.
  int iterations = 0;
  bool active = false;
};

template <class T>
struct KrylovState {
  double rhs_norm2, restart_norm2, tolerance;
  int iterations, directions;
  unsigned round;                             ///< The last `Sides::round` in which this system had work to do.
  Wide<T> lower[krylov_depth][krylov_depth];  ///< L of the normal equations' L D Lᴴ.
  double pivot[krylov_depth];                 ///< D.
  T step[krylov_depth];                       ///< The latest change of `total`.
  Wide<T> total[krylov_depth];                ///< x gains the sum of total × z.
};

/// What all the kernels share. `width` right-hand sides of each matrix are worked on at a time.
template <class T>
struct Krylov {
  Stencil<T, 5> a;
  View<float> scale;  ///< One over the diagonal's size.
  View<T> residual;
  View<T> z;  ///< `krylov_depth` times the residual's planes.
  View<T> w;  ///< One direction fewer: nothing reads the last one's, so it overwrites the first.
  KrylovState<T>* states;
  int* active;
  Standing* standings;
  int width;
  int most_iterations;

  AIRFILM_HD int slot(int direction, int plane) const { return direction * residual.extent.planes + plane; }

  AIRFILM_HD void report(int plane, double norm2) const {
    const KrylovState<T>& state = states[plane];
    const double relative = state.rhs_norm2 == 0 && norm2 == 0 ? 0 : std::sqrt(norm2 / state.rhs_norm2);
    active[plane] = relative > state.tolerance && state.iterations < most_iterations ? 1 : 0;
    standings[plane] = {relative, state.iterations, active[plane] != 0};
  }
};

/// The caller's vectors, which have `sides` planes for each matrix, from number `first` of those on.
template <class T>
struct Sides {
  View<const T> rhs;
  View<Wide<T>> x;
  const Request* requests;
  int sides, first;
  bool restarted;
  unsigned round;  ///< Counts the starts and restarts.
  int sweeps;      ///< For ADI alone, the sweeps in each round, which take the place of the directions.

  AIRFILM_HD int of(int plane, int width) const { return plane / width * sides + first + plane % width; }
  AIRFILM_HD bool from_zero(int side) const { return !restarted && requests[side].from_zero; }
};

/// residual = rhs - A x, in double precision.
template <class T>
struct StartKrylov : Krylov<T> {
  Sides<T> given;

  AIRFILM_HD bool skips(int plane) const {
    return given.restarted ? this->active[plane] == 0 : given.requests[given.of(plane, this->width)].tolerance < 0;
  }

  AIRFILM_HD Totals<2> operator()(int i, int j, int plane) const {
    const int m = plane / this->width;
    const int side = given.of(plane, this->width);
    const Wide<T> rhs(given.rhs(i, j, side));
    const Wide<T> product = this->a.times(i, j, m, given.x, side);
    const Wide<T> left = rhs - (given.from_zero(side) ? Wide<T>(0) : product);
    const double weight = this->scale(i, j, m);
    this->residual(i, j, plane) = T(left);
    return {squared(rhs * weight), squared(left * weight)};
  }

  AIRFILM_HD void finish(int plane, const Totals<2>& norms) const {
    KrylovState<T>& state = this->states[plane];
    state.iterations = given.restarted ? state.iterations + given.sweeps : 0;
    state.round = given.round;
    state.tolerance = given.requests[given.of(plane, this->width)].tolerance;
    state.rhs_norm2 = norms[0];
    state.restart_norm2 = norms[1];
    state.directions = 0;
    for (int k = 0; k < krylov_depth; ++k) state.step[k] = 0, state.total[k] = 0;
    this->report(plane, norms[1]);
    if (given.sweeps > 0 && this->active[plane] != 0) state.directions = 1, state.total[0] = 1;
  }
};

template <class T>
struct MakeScale : Batch {
  Stencil<T, 5> a;
  View<float> scale;

  AIRFILM_HD void operator()(int i, int j, int m) const {
    scale(i, j, m) = 1.0F / std::sqrt(static_cast<float>(squared(Wide<T>(a.diagonal(i, j, m)))));
  }
};

/// Makes w for direction number `k`, and finds the best combination of the directions so far.
template <class T>
struct AddDirection : Krylov<T> {
  static constexpr int cost = 2;
  static constexpr int parts = sizeof(T) / sizeof(float);  // NOLINT(bugprone-sizeof-expression): T may be float.
  /// The earlier w times the new one, with the residual in the last place; then the norms of the new w and the
  /// residual.
  using Products = Totals<krylov_depth * parts + 2>;
  int k;

  AIRFILM_HD bool skips(int plane) const { return this->active[plane] == 0; }

  AIRFILM_HD Products operator()(int i, int j, int plane) const {
    const int m = plane / this->width;
    const T product = this->a.times(i, j, m, this->z, this->slot(k, plane));
    const float weight = this->scale(i, j, m);
    const Wide<T> latest(product * weight);
    const Wide<T> left(this->residual(i, j, plane) * weight);
    Products products;
    AIRFILM_UNROLL
    for (int d = 0; d < krylov_depth; ++d) {
      // Places from k on repeat a direction that is in the cache, and are not used.
      const int earlier = this->slot(larger(smaller(d, k - 1), 0), plane);
      const Wide<T> dot = conjugate(d < krylov_depth - 1 ? Wide<T>(this->w(i, j, earlier) * weight) : left) * latest;
      products.values[d * parts] = real_part(dot);
      if constexpr (parts == 2) products.values[d * parts + 1] = dot.imag();
    }
    products.values[krylov_depth * parts] = squared(latest);
    products.values[krylov_depth * parts + 1] = squared(left);
    this->w(i, j, this->slot(k < krylov_depth - 1 ? k : 0, plane)) = product;
    return products;
  }

  AIRFILM_HD void finish(int plane, const Products& products) const {
    const auto dot = [&](int d) AIRFILM_INLINE {
      if constexpr (parts == 2) {
        return Wide<T>(products[2 * d], -products[2 * d + 1]);
      } else {
        return products[d];
      }
    };
    KrylovState<T>& state = this->states[plane];
    const double length2 = products[krylov_depth * parts];
    double pivot = length2;
    for (int d = 0; d < k; ++d) {
      Wide<T> entry = dot(d);
      for (int e = 0; e < d; ++e) entry = entry - state.lower[k][e] * conjugate(state.lower[d][e]) * state.pivot[e];
      state.lower[k][d] = entry * (1 / state.pivot[d]);
      pivot -= squared(state.lower[k][d]) * state.pivot[d];
    }
    // A direction that only rounding sets apart from the others gets no weight. It may promise to remove more than
    // the whole residual, which would pass for convergence.
    const double left2 = products[krylov_depth * parts + 1];
    const bool useless = pivot <= 1e-10 * length2 || squared(dot(krylov_depth - 1)) > 1.001 * pivot * left2;
    state.pivot[k] = pivot = useless ? larger(length2, 1e-300) : pivot;

    const Wide<T> projection = useless ? Wide<T>(0) : dot(krylov_depth - 1);
    Wide<T> step[krylov_depth];
    step[k] = projection * (1 / pivot);
    for (int d = k; d >= 0; --d) {
      if (d < k) step[d] = 0;
      for (int e = d + 1; e <= k; ++e) step[d] = step[d] - conjugate(state.lower[e][d]) * step[e];
      state.step[d] = T(step[d]);
      state.total[d] = state.total[d] + step[d];
    }
    state.directions = k + 1;
    ++state.iterations;
    // Single precision cannot vouch for a larger fall than this; the restart then measures it.
    const double floor = 1e-11 * state.restart_norm2;
    this->report(plane, larger(left2 - squared(projection) / pivot, floor));
  }
};

/// Takes the latest step, along `count` directions, off the residual.
template <class T>
struct UpdateResidual : Krylov<T> {
  int count;

  AIRFILM_HD bool skips(int plane) const { return this->active[plane] == 0; }

  AIRFILM_HD void operator()(int i, int j, int plane) const {
    T left = this->residual(i, j, plane);
    AIRFILM_UNROLL
    for (int d = 0; d < krylov_depth - 1; ++d) {  // Steps from `count` on are zero.
      left = left - this->states[plane].step[d] * this->w(i, j, this->slot(smaller(d, count - 1), plane));
    }
    this->residual(i, j, plane) = left;
  }
};

/// Adds the combined directions to x.
template <class T>
struct UpdateSolution : Krylov<T> {
  Sides<T> given;

  AIRFILM_HD bool skips(int plane) const { return this->states[plane].round != given.round; }

  AIRFILM_HD void operator()(int i, int j, int plane) const {
    const KrylovState<T>& state = this->states[plane];
    const int side = given.of(plane, this->width);
    const int count = state.directions;
    Wide<T> change = 0;
    AIRFILM_UNROLL
    for (int d = 0; d < krylov_depth; ++d) {
      change = change + state.total[d] * Wide<T>(this->z(i, j, this->slot(larger(smaller(d, count - 1), 0), plane)));
    }
    const Wide<T> old = given.x(i, j, side);
    given.x(i, j, side) = (given.from_zero(side) ? Wide<T>(0) : old) + (count > 0 ? change : Wide<T>(0));
  }
};

}  // namespace airfilm
