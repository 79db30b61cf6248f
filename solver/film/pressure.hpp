#pragma once

// Kernels that start, change and survey the pressure.

#include "solver/film/faces.hpp"
#include "solver/linear/stencil.hpp"

namespace airfilm {

enum class Start : int { keep, ambient, from_coarser };

/// Sets the pressure and the responses (see Film) to a first guess.
struct StartPressure : FilmView {
  static constexpr int cost = 2;
  const Start* starts;
  OpenSides open;
  View<double> responses;
  int sides;
  View<const double> coarser_pressure, coarser_responses;

  AIRFILM_HD bool skips(int c) const { return starts[c] == Start::keep; }

  AIRFILM_HD double interpolate(const View<const double>& coarser, int i, int j, int c, int plane) const {
    const double x = axes.coarser_index(0, i, c);
    const double y = axes.coarser_index(1, j, c);
    const int ic = static_cast<int>(x);
    const int jc = static_cast<int>(y);
    const auto along_x = [&](int row) AIRFILM_INLINE {
      return coarser(ic, row, plane) + (x - ic) * (coarser(ic + 1, row, plane) - coarser(ic, row, plane));
    };
    return along_x(jc) + (y - jc) * (along_x(jc + 1) - along_x(jc));
  }

  AIRFILM_HD void operator()(int i, int j, int c) const {
    const bool inherits = starts[c] == Start::from_coarser;
    double value = inherits ? interpolate(coarser_pressure, i, j, c, c) : conditions[c].ambient_pressure;
    bool fixed = false;
    const auto hold_edge = [&](int axis, int k, int count) AIRFILM_INLINE {
      if (k == 0 && open.side[axis][0]) value = conditions[c].edge_pressure[axis][0], fixed = true;
      if (k == count - 1 && open.side[axis][1]) value = conditions[c].edge_pressure[axis][1], fixed = true;
    };
    hold_edge(1, j, nodes().ny);
    hold_edge(0, i, nodes().nx);
    pressure(i, j, c) = value;
    responses(i, j, c * sides) = 0;
    for (int plane = c * sides + 1; plane < (c + 1) * sides; ++plane) {
      responses(i, j, plane) = inherits && !fixed ? interpolate(coarser_responses, i, j, c, plane) : 0;
    }
  }
};

/// One Newton step of one case.
struct Step {
  bool taken = false;
  Vector3 attitude{};
  bool operator==(const Step&) const = default;
};

struct AdvancePressure {
  const Step* steps;
  View<double> pressure;
  View<const double> responses;
  int sides;

  AIRFILM_HD bool skips(int c) const { return !steps[c].taken; }

  AIRFILM_HD void operator()(int i, int j, int c) const {
    double change = responses(i, j, c * sides);
    AIRFILM_UNROLL
    for (int k = 0; k < 3; ++k) {  // With one side the attitude's step is zero.
      change += steps[c].attitude[k] * responses(i, j, c * sides + smaller(k + 1, sides - 1));
    }
    const double old = pressure(i, j, c);
    pressure(i, j, c) = smaller(larger(old + change, 0.3 * old), 8 * old);  // Far from the answer, Newton overshoots.
  }
};

/// Part of ∫ (∂p/∂x)² dy for each interval of x, and likewise of y. Item (k, chunk) is interval k, counting on from x
/// to y, and one chunk of the nodes across it.
struct SquareSlopes : FilmView {
  static constexpr int chunks = 32;
  static constexpr int cost = 128;
  View<double> partial;

  AIRFILM_HD static bool skips(int /*c*/) { return false; }

  AIRFILM_HD void operator()(int k, int chunk, int c) const {
    const int axis = k < nodes().nx - 1 ? 0 : 1;
    const int interval = k - axis * (nodes().nx - 1);
    const int across = axis == 0 ? nodes().ny : nodes().nx;
    double sum = 0;
    for (int n = chunk * across / chunks; n < (chunk + 1) * across / chunks; ++n) {
      const double rise = axis == 0 ? pressure(interval + 1, n, c) - pressure(interval, n, c)
                                    : pressure(n, interval + 1, c) - pressure(n, interval, c);
      sum += rise * rise * axes.width(1 - axis, n, c);
    }
    const double length = axes.spacing(axis, interval, c);
    partial(k, chunk, c) = sum / (length * length);
  }
};

struct AddChunks {
  View<const double> partial;
  double* totals;

  AIRFILM_HD void operator()(int k, int /*j*/, int c) const {
    double sum = 0;
    for (int chunk = 0; chunk < SquareSlopes::chunks; ++chunk) sum += partial(k, chunk, c);
    totals[std::size_t{1} * c * partial.extent.nx + k] = sum;
  }
};

}  // namespace airfilm
