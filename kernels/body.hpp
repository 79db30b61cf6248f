#pragma once

// What the launchers ask of a kernel body.
//
// A body is a small struct of views and numbers, copied to the device, whose AIRFILM_HD call operator
// `(int i, int j, int plane)` handles one item. Items must not depend on each other. A body may also have:
//
//   bool skips(int plane) const;   true leaves a whole plane out, such as a case that has converged;
//   static constexpr int cost;     its work for an item, relative to a simple stencil. It keeps GPU launches short
//                                  and tells the CPU when threads pay.
//
// The body of a reduction returns `Totals`, and has `void finish(int plane, const Totals&) const`, which runs once
// for each plane, on the device.

#include <type_traits>

#include "airfilm/portable.hpp"

namespace airfilm {

/// The value of a reduction: `Sums` numbers to add up, and `Maxima` numbers to take the largest of.
/// A NaN shows in a sum, but may be lost in a maximum.
template <int Sums, int Maxima = 0>
struct Totals {
  static constexpr int size = Sums + Maxima;
  double values[size];

  AIRFILM_HD double operator[](int k) const { return values[k]; }
  AIRFILM_HD static double neutral(int k) { return k < Sums ? 0.0 : -1e308; }
  AIRFILM_HD static double combine(int k, double a, double b) { return k < Sums ? a + b : (b > a ? b : a); }

  AIRFILM_HD static Totals none() {
    Totals totals;
    AIRFILM_UNROLL
    for (int k = 0; k < size; ++k) totals.values[k] = neutral(k);
    return totals;
  }
  AIRFILM_HD friend Totals operator+(Totals a, const Totals& b) {
    AIRFILM_UNROLL
    for (int k = 0; k < size; ++k) a.values[k] = combine(k, a.values[k], b.values[k]);
    return a;
  }
};

template <class Body>
using TotalsOf = std::invoke_result_t<Body, int, int, int>;

template <class Body>
AIRFILM_HD bool skips(const Body& body, int plane) {
  if constexpr (requires { body.skips(plane); }) {
    return body.skips(plane);
  } else {
    return false;
  }
}

template <class Body>
constexpr int cost_of() {
  if constexpr (requires { Body::cost; }) {
    return Body::cost;
  } else {
    return 1;
  }
}

}  // namespace airfilm
