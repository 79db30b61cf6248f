#pragma once

#include "airfilm/complex.hpp"
#include "kernels/field.hpp"

namespace airfilm {

/// Copies the real or imaginary parts of three planes to three real planes. Plane k of the launch is the k-th of each.
struct TakePart {
  View<const Complex<double>> from;
  View<double> to;
  int first_from, first_to;
  double real_weight, imaginary_weight;

  AIRFILM_HD void operator()(int i, int j, int k) const {
    const Complex<double>& value = from(i, j, first_from + k);
    to(i, j, first_to + k) = real_weight * value.re + imaginary_weight * value.im;
  }
};

}  // namespace airfilm
