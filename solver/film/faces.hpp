#pragma once

// Kernels that find the flow through each face.

#include <cmath>

#include "solver/film/flux.hpp"
#include "solver/grid/sampling.hpp"

namespace airfilm {

/// The members of each face's FaceFlow, laid out like `Surface::face_recess`. Faces off the grid hold zeros, which
/// is what a closed edge needs.
struct Faces {
  View<double> from_low, from_high;
  View<float> by_pressure, by_gap;

  AIRFILM_HD FaceFlow at(int i, int j, int axis, int c) const {
    const int plane = 2 * c + axis;
    return {from_low(i, j, plane), from_high(i, j, plane), by_pressure(i, j, plane), by_gap(i, j, plane)};
  }
  AIRFILM_HD void set(int i, int j, int axis, int c, const FaceFlow& flow, bool exists = true) const {
    const int plane = 2 * c + axis;
    from_low(i, j, plane) = exists ? flow.from_low : 0;
    from_high(i, j, plane) = exists ? flow.from_high : 0;
    by_pressure(i, j, plane) = static_cast<float>(exists ? flow.by_pressure : 0);
    by_gap(i, j, plane) = static_cast<float>(exists ? flow.by_gap : 0);
  }
};

/// The state of a batch of films, as kernels see it.
struct FilmView : Surface {
  const Conditions* conditions;
  View<double> pressure;
  Faces faces;

  AIRFILM_HD bool skips(int c) const { return !conditions[c].active; }

  /// The gap less the etched recess, at a node.
  AIRFILM_HD double smooth_gap(int i, int j, int c) const {
    return conditions[c].plane.at(axes.position(0, i, c), axes.position(1, j, c)) + relief(i, j, c);
  }

  /// What all the strips of a face have in common.
  struct Span {
    double low, high;  ///< The pressures.
    double length, velocity;
    double smooth_gap;  ///< The gap less the etched recess, in the middle.
  };

  /// A plane's value in the middle of a face.
  AIRFILM_HD double at_face(const Plane& plane, int i, int j, int axis, int c) const {
    return axis == 0 ? plane.at(axes.midpoint(0, i, c), axes.position(1, j, c))
                     : plane.at(axes.position(0, i, c), axes.midpoint(1, j, c));
  }

  AIRFILM_HD Span span(int i, int j, int axis, int c) const {
    const int next_i = i + 1 - axis;
    const int next_j = j + axis;
    return {pressure(i, j, c), pressure(next_i, next_j, c), axes.spacing(axis, axis == 0 ? i : j, c),
            conditions[c].disk.along(axis, axes.position(1 - axis, axis == 0 ? j : i, c)),
            at_face(conditions[c].plane, i, j, axis, c) + (relief(i, j, c) + relief(next_i, next_j, c)) / 2};
  }
};

/// Takes every face as one strip with one gap. `FlowThroughCutFaces` then replaces the others.
struct FlowThroughLevelFaces : FilmView {
  static constexpr int cost = 8;

  AIRFILM_HD void find(int i, int j, int axis, int c, bool exists) const {
    const Span face = span(i, j, axis, c);
    const float recess = face_recess(i, j, 2 * c + axis);
    const Passage passage =
        Passage::of(conditions[c].gas, (face.low + face.high) / 2, face.smooth_gap + (is_cut(recess) ? 0.0F : recess),
                    std::abs(face.length), std::abs(face.velocity));
    FaceFlow flow;
    flow.add(passage, axes.width(1 - axis, axis == 0 ? j : i, c), face.velocity >= 0, face.low, face.high);
    faces.set(i, j, axis, c, flow, exists);
  }

  AIRFILM_HD void operator()(int i, int j, int c) const {
    find(i, j, 0, c, i + 1 < nodes().nx);
    find(i, j, 1, c, j + 1 < nodes().ny);
  }
};

/// A cut face as four strips side by side, each of four segments in series.
struct Strips {
  int i, j, axis;
  double width[samples_per_side];   ///< Zero off the slider.
  double recess[samples_per_cell];  ///< Segment × 4 + strip, with the segments in the direction of the flow.

  AIRFILM_HD Strips(const FilmView& film, int number, int c)
      : i(number / 2 % film.nodes().nx), j(number / 2 / film.nodes().nx), axis(number % 2) {
    const int across = axis == 0 ? j : i;
    const int last = (axis == 0 ? film.nodes().ny : film.nodes().nx) - 2;
    const bool forwards = film.conditions[c].disk.along(axis, film.axes.position(1 - axis, across, c)) >= 0;
    AIRFILM_UNROLL
    for (int side = 0; side < 2; ++side) {
      const int cell = smaller(larger(across - 1 + side, 0), last);
      const int ci = axis == 0 ? i : cell;
      const int cj = axis == 0 ? cell : j;
      const float level = film.cell_recess(ci, cj, c);
      const float* samples = film.samples_of(ci, cj, c);
      AIRFILM_UNROLL
      for (int strip = 2 * side; strip < 2 * side + 2; ++strip) {
        width[strip] = cell == across - 1 + side ? film.axes.spacing(1 - axis, cell, c) / samples_per_side : 0;
        AIRFILM_UNROLL
        for (int segment = 0; segment < samples_per_side; ++segment) {
          const int along = forwards ? segment : samples_per_side - 1 - segment;
          const int row = strip ^ 2;  // The half of each cell that is next to the face's nodes.
          const int at = axis == 0 ? row * samples_per_side + along : along * samples_per_side + row;
          recess[segment * samples_per_side + strip] = samples != nullptr ? samples[at] : level;
        }
      }
    }
  }
};

/// The cut faces are listed in rows of `row_length`, which threads can share out.
struct FlowThroughCutFaces : FilmView {
  static constexpr int cost = 64;
  static constexpr int row_length = 32;

  AIRFILM_HD void operator()(int column, int row, int c) const {
    const int k = row * row_length + column;
    if (k >= counts[c].faces) return;
    const Strips strips(*this, cut_face(k, c), c);
    const Span face = span(strips.i, strips.j, strips.axis, c);
    const GasLaw gas = conditions[c].gas;

    double parts[6][samples_per_cell];  // The segments' passages, member by member so that this loop vectorises.
    AIRFILM_SIMD
    for (int s = 0; s < samples_per_cell; ++s) {
      const auto [resistance, transmission] =
          Passage::of(gas, (face.low + face.high) / 2, face.smooth_gap + strips.recess[s],
                      face.length / samples_per_side, std::abs(face.velocity));
      parts[0][s] = resistance.value, parts[1][s] = resistance.by_pressure, parts[2][s] = resistance.by_gap;
      parts[3][s] = transmission.value, parts[4][s] = transmission.by_pressure, parts[5][s] = transmission.by_gap;
    }
    const auto segment = [&](int s) AIRFILM_INLINE {
      return Passage{{parts[0][s], parts[1][s], parts[2][s]}, {parts[3][s], parts[4][s], parts[5][s]}};
    };
    FaceFlow flow;
    AIRFILM_UNROLL
    for (int s = 0; s < samples_per_side; ++s) {
      const Passage strip = segment(s).then(segment(s + 4)).then(segment(s + 8)).then(segment(s + 12));
      flow.add(strip, strips.width[s], face.velocity >= 0, face.low, face.high);
    }
    faces.set(strips.i, strips.j, strips.axis, c, flow);
  }
};

}  // namespace airfilm
