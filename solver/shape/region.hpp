#pragma once

// The plane geometry that the shape is made of.

#include "airfilm/portable.hpp"

namespace airfilm {

struct Box {
  double x0, x1, y0, y1;

  AIRFILM_HD bool contains(double x, double y) const { return x >= x0 && x <= x1 && y >= y0 && y <= y1; }
  AIRFILM_HD bool meets(const Box& b) const { return b.x1 >= x0 && b.x0 <= x1 && b.y1 >= y0 && b.y0 <= y1; }
  AIRFILM_HD Box grown(double margin) const { return {x0 - margin, x1 + margin, y0 - margin, y1 + margin}; }
};

/// The function a x + b y + c: a plane, or the half-plane where it is not negative.
struct Linear {
  double a = 0, b = 0, c = 0;

  AIRFILM_HD double operator()(double x, double y) const { return a * x + b * y + c; }
  AIRFILM_HD bool is_constant() const { return a == 0 && b == 0; }
  /// Rounding is monotonic, so no point of the box evaluates to more.
  AIRFILM_HD double largest(const Box& box) const { return (*this)(a > 0 ? box.x1 : box.x0, b > 0 ? box.y1 : box.y0); }
  AIRFILM_HD double least(const Box& box) const { return (*this)(a > 0 ? box.x0 : box.x1, b > 0 ? box.y0 : box.y1); }

  AIRFILM_HD Linear operator+(const Linear& other) const { return {a + other.a, b + other.b, c + other.c}; }
  AIRFILM_HD Linear operator+(double offset) const { return {a, b, c + offset}; }
  AIRFILM_HD Linear operator*(double factor) const { return {a * factor, b * factor, c * factor}; }
  AIRFILM_HD Linear operator-() const { return {-a, -b, -c}; }
};

/// The part of a box that lies in four half-planes, borders included. A side left at zero excludes nothing.
struct Region {
  Box box;
  Linear sides[4];

  /// The first `Sides` sides must be the only ones in use.
  template <int Sides = 4>
  AIRFILM_HD bool contains(double x, double y) const {
    AIRFILM_UNROLL
    for (int k = 0; k < Sides; ++k) {
      if (sides[k](x, y) < 0) return false;
    }
    return box.contains(x, y);
  }

  /// False only if it contains no point of `other`.
  AIRFILM_HD bool meets(const Box& other) const {
    if (!box.meets(other)) return false;
    AIRFILM_UNROLL
    for (int k = 0; k < 4; ++k) {
      if (sides[k].largest(other) < 0) return false;
    }
    return true;
  }
};

}  // namespace airfilm
