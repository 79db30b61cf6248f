#pragma once

// Gaussian elimination without pivoting, in steps that may be taken in any order.
//
// A `Segment` is a run of rows whose unknowns have all been eliminated except the last. One row is a segment, and two
// neighbouring segments `merge` into one, which leaves a `Joint`: the formula for the unknown that went. Merging row
// by row is the Thomas algorithm, merging in pairs is cyclic reduction, and the hybrid does one and then the other.
// When one segment covers the system, `close` gives its last unknown and the joints give the rest, in reverse order.

#include <limits>
#include <type_traits>

#include "airfilm/complex.hpp"

namespace airfilm::tridiagonal {

/// lower x[k-1] + diagonal x[k] + upper x[k+1] = rhs.
template <class T>
struct Row {
  T lower, diagonal, upper, rhs;
};

/// Cheaper than the modulus, and at most √2 times it.
template <class T>
AIRFILM_HD RealOf<T> rough_magnitude(T x) {
  if constexpr (std::is_floating_point_v<T>) {
    return std::abs(x);
  } else {
    return std::abs(x.re) + std::abs(x.im);
  }
}

template <class T>
AIRFILM_HD bool is_finite(T x) {
  return rough_magnitude(x * RealOf<T>{0}) == 0;
}

/// On a GPU it has no branch, and is within one unit in the last place. There it takes subnormal numbers for zero,
/// both as `x` and as the result.
template <class T>
AIRFILM_HD T reciprocal(T x) {
#ifdef __CUDA_ARCH__
  if constexpr (std::is_same_v<T, float>) {
    asm("rcp.approx.ftz.f32 %0, %0;" : "+f"(x));
    return x;
  } else if constexpr (std::is_same_v<T, double>) {
    double guess = 0;
    asm("rcp.approx.ftz.f64 %0, %1;" : "=d"(guess) : "d"(x));
    const double miss = fma(-x, guess, 1.0);  // Below 2⁻¹⁹, so that its cube is lost in rounding.
    return fma(guess, fma(miss, miss, miss), guess);
  }
#endif
  if constexpr (std::is_floating_point_v<T>) {
    return 1 / x;
  } else {
    // Scaled first, so that the square neither overflows nor underflows.
    const RealOf<T> scale = reciprocal(rough_magnitude(x));
    T unit = x * scale;
    return conj(unit) * (scale * reciprocal(norm(unit)));
  }
}

/// The modulus, to about seven digits.
template <class T>
AIRFILM_HD RealOf<T> magnitude(T x) {
  if constexpr (std::is_floating_point_v<T>) {
    return std::abs(x);
  } else {
    const RealOf<T> size = rough_magnitude(x) + std::numeric_limits<RealOf<T>>::min();
    const RealOf<T> square = norm(x * reciprocal(size));
#ifdef __CUDA_ARCH__
    float root = square;
    asm("sqrt.approx.ftz.f32 %0, %0;" : "+f"(root));
    return size * root;
#else
    return size * std::sqrt(square);
#endif
  }
}

/// The guard of systems that are known to need no pivoting. It costs nothing.
struct Unguarded {};

/// No guard either, for a segment whose pivots were found before. In place of its diagonal entry, each row has the
/// reciprocal of its pivot, except the last, which has the diagonal entry of the segment's tail.
struct Factored {};

/// The guard that notices when elimination without pivoting cannot be trusted.
///
/// `risk` is one more right-hand side. It starts as |diagonal| and is eliminated with every sign against it, so that
/// in a joint it estimates by how much the pivot has magnified rounding errors. A joint that fails a limit leaves a NaN
/// in its segment, which reaches the last unknown as any NaN or infinity in the system does.
template <class Real>
struct Guard {
  /// The largest sum of a joint's weights. With dominant rows it is at most 1.
  static constexpr Real most_growth = 4;
  /// Beyond this, a pivot may be nothing but rounding error.
  static constexpr Real most_risk = Real{0.25} / std::numeric_limits<Real>::epsilon();
  static constexpr Real failed = std::numeric_limits<Real>::quiet_NaN();
  Real risk;
};

template <class G>
inline constexpr bool is_guarded = !std::is_empty_v<G>;

/// An unknown in terms of one before it and one after it: x = value - before x_before - after x_after.
/// The guard is a base, so that an empty one takes no room: nvcc 13.0 miscompiles [[no_unique_address]].
template <class T, class G = Unguarded>
struct Joint : G {
  T before, after, value;

  Joint() = default;
  AIRFILM_HD Joint(T on_before, T on_after, T constant, G guard = {})
      : G(guard), before(on_before), after(on_after), value(constant) {}

  AIRFILM_HD T operator()(T x_before, T x_after) const { return value - before * x_before - after * x_after; }
};

/// A row during elimination, whose neighbours are the nearest unknowns that remain.
template <class T, class G = Unguarded>
struct Equation : G {
  T lower, diagonal, upper, rhs;

  Equation() = default;
  AIRFILM_HD Equation(T on_lower, T on_own, T on_upper, T constant, G guard = {})
      : G(guard), lower(on_lower), diagonal(on_own), upper(on_upper), rhs(constant) {}

  AIRFILM_HD static Equation of(const Row<T>& row) {
    Equation equation{row.lower, row.diagonal, row.upper, row.rhs};
    if constexpr (is_guarded<G>) equation.risk = rough_magnitude(row.diagonal);
    return equation;
  }
};

/// The guard of something to which `weight` times a joint was added.
template <class T, class G>
AIRFILM_HD G adding(G guard, T weight, const Joint<T, G>& joint) {
  if constexpr (is_guarded<G>) guard.risk += magnitude(weight) * joint.risk;
  return guard;
}

template <class T, class G>
AIRFILM_HD bool is_small(const Joint<T, G>& joint) {
  return rough_magnitude(joint.before) + rough_magnitude(joint.after) <= G::most_growth;
}

/// Whether the pivot that made a joint was safe. The risk is zero if the pivot was too large for its reciprocal.
template <class T, class G>
AIRFILM_HD bool is_safe(const Joint<T, G>& joint) {
  bool safe = is_small(joint);
  safe &= joint.risk > 0;
  safe &= joint.risk <= G::most_risk;
  return safe;
}

/// Solves an equation for its own unknown.
template <class T, class G>
AIRFILM_HD Joint<T, G> pivot_on(const Equation<T, G>& e) {
  T inverse = reciprocal(e.diagonal);
  G guard = e;
  if constexpr (is_guarded<G>) guard.risk *= magnitude(inverse);
  return {e.lower * inverse, e.upper * inverse, e.rhs * inverse, guard};
}

/// Replaces the unknown before an equation by its joint.
template <class T, class G>
AIRFILM_HD Equation<T, G> without_lower(const Equation<T, G>& e, const Joint<T, G>& j) {
  return {-e.lower * j.before, e.diagonal - e.lower * j.after, e.upper, e.rhs - e.lower * j.value,
          adding<T, G>(e, e.lower, j)};
}

/// Replaces the unknown after an equation by its joint.
template <class T, class G>
AIRFILM_HD Equation<T, G> without_upper(const Equation<T, G>& e, const Joint<T, G>& j) {
  return {e.lower, e.diagonal - e.upper * j.before, -e.upper * j.after, e.rhs - e.upper * j.value,
          adding<T, G>(e, e.upper, j)};
}

/// The two unknowns from which all others of a segment follow.
template <class T>
struct Ends {
  T before;    ///< The unknown before the segment.
  T last;      ///< The segment's last unknown.
  bool sound;  ///< The whole system is finite, and its guard found nothing wrong.
};

template <class T, class G = Unguarded>
struct Segment {
  Joint<T, G> head;     ///< The first unknown, in terms of the `Ends`.
  Equation<T, G> tail;  ///< The last row. Its neighbours are the unknowns just outside the segment.

  AIRFILM_HD static Segment of(const Row<T>& row) { return {{T(0), T(-1), T(0)}, Equation<T, G>::of(row)}; }

  /// Takes in the next row. Returns the joint of what was the last unknown.
  AIRFILM_HD Joint<T, G> extend(const Row<T>& row) {
    if constexpr (std::is_same_v<G, Factored>) {
      Joint<T, G> joint{tail.lower * tail.diagonal, tail.upper * tail.diagonal, tail.rhs * tail.diagonal};
      move_on(joint, Equation<T, G>::of(row));
      tail.diagonal = row.diagonal;
      return joint;
    } else {
      return move_on(pivot_on(tail), Equation<T, G>::of(row));
    }
  }

  /// Takes in the next segment. Returns the joint of what was the last unknown.
  AIRFILM_HD Joint<T, G> merge(const Segment& next) {
    return move_on(pivot_on(without_upper(tail, next.head)), next.tail);
  }

  /// Solves a whole system as a ring. It is periodic unless its first lower and last upper entries are zero.
  AIRFILM_HD Ends<T> close() const {
    const Equation<T, G> ring = without_upper(tail, head);
    const auto last = pivot_on<T, G>({T(0), ring.lower + ring.diagonal + ring.upper, T(0), ring.rhs, ring});
    bool sound = is_finite(last.value);
    if constexpr (is_guarded<G>) sound = sound && is_safe(last);
    return {last.value, last.value, sound};
  }

 private:
  AIRFILM_HD Joint<T, G> move_on(const Joint<T, G>& j, const Equation<T, G>& next) {
    head = {head.before - head.after * j.before, -head.after * j.after, head.value - head.after * j.value,
            adding<T, G>(head, head.after, j)};
    if constexpr (is_guarded<G>) {
      bool safe = is_safe(j);
      safe &= is_small(head);
      head.risk = safe ? head.risk : G::failed;
    }
    tail = without_lower(next, j);
    return j;
  }
};

}  // namespace airfilm::tridiagonal
