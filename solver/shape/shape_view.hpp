#pragma once

// Samples the slider's shape on either back end: gap = the attitude's plane + etched + relief.
//
// `etched`, `cell_sample` and `is_level` use only + - * / and sqrt. They give the same bits on every device provided
// that the calling file is compiled with -ffp-contract=off or -fmad=false.

#include <cmath>
#include <cstdint>

#include "solver/shape/region.hpp"
#include "solver/shape/relief.hpp"

namespace airfilm {

constexpr int samples_per_side = 4;

/// A point of a wall's profile, and the slope from there to the next.
struct Knot {
  double distance, recess, slope;
};

/// The wall of one edge of a rail.
struct Wall {
  Linear across;      ///< The distance outwards from the edge.
  Linear along;       ///< The position along the edge.
  double start, end;  ///< Beyond these positions the wall goes round a convex corner.
  double shallowest;  ///< The least recess of the profile.
  bool replaces;      ///< Whether it reaches inside the edge, where it replaces the surface.
  int first_knot, last_knot;

  AIRFILM_HD double recess(const Knot* knots, double x, double y) const {
    const double nearest = knots[first_knot].distance, position = along(x, y);
    double distance = across(x, y);
    if (position < start || position > end) {
      const double beyond = position < start ? start - position : position - end, out = distance - nearest;
      distance = nearest + std::sqrt(beyond * beyond + out * out);
    }
    if (distance < nearest) distance = nearest;
    int k = first_knot;
    while (k < last_knot && knots[k + 1].distance < distance) ++k;
    const double recess = knots[k].recess + knots[k].slope * (distance - knots[k].distance);
    return recess > shallowest ? recess : shallowest;  // Whatever the rounding.
  }
};

/// The shape is cut into convex regions of three layers. A lattice of bins over the slider lists, for each layer, the
/// regions that reach into each bin.
enum Layer {
  face_layer,  ///< Trapezoids of the rails, topmost first.
  wall_layer,  ///< Walls, in the order in which they apply.
  edge_layer,  ///< Thin strips along the rails' edges.
  layer_count,
};

using RegionIndex = std::uint16_t;

struct ShapeView {
  const Region* regions = nullptr;  ///< Faces, then walls, then edges.
  const Linear* faces = nullptr;    ///< The recess of each face.
  const Wall* walls = nullptr;
  const Knot* knots = nullptr;
  int face_count = 0, wall_count = 0;
  bool has_ramps = false;
  double margin = 0;  ///< How much larger each region is than it should be, so that rounding opens no crack.

  int bins_per_side = 0;
  double bins_per_x = 0, bins_per_y = 0;
  const int* list_starts = nullptr;  ///< Into `lists`, for each layer of each bin, and one more for the end.
  const RegionIndex* lists = nullptr;

  double base_recess = 0;
  Taper taper;
  Relief smooth;

  /// The recess of the base, the rails, their walls and the taper, at a point of the slider. A rail includes its edges.
  AIRFILM_HD float etched(double x, double y) const {
    const double recess = untapered(x, y);
    return static_cast<float>(x < taper.length && taper_recess(x) > recess ? taper_recess(x) : recess);
  }

  /// `etched` at the centre of the sub-cell that is number `a` along x and `b` along y.
  AIRFILM_HD float cell_sample(double x0, double x1, double y0, double y1, int a, int b) const {
    return etched(sample_position(x0, x1, a), sample_position(y0, y1, b));
  }

  /// True only if all of the cell's samples are equal.
  AIRFILM_HD bool is_level(double x0, double x1, double y0, double y1) const {
    constexpr int last = samples_per_side - 1;
    const Box samples{sample_position(x0, x1, 0), sample_position(x0, x1, last), sample_position(y0, y1, 0),
                      sample_position(y0, y1, last)};
    const int i0 = column(samples.x0), i1 = column(samples.x1), j1 = row(samples.y1);
    for (int j = row(samples.y0); j <= j1; ++j) {
      for (int i = i0; i <= i1; ++i) {
        const int* starts = list_starts + list_of(i, j);
        for (int k = starts[wall_layer]; k < starts[layer_count]; ++k) {
          if (!regions[lists[k]].meets(samples)) continue;
          if (k >= starts[edge_layer]) return false;
          const Wall& wall = walls[lists[k] - face_count];
          if (wall.replaces || wall.shallowest < top_face(samples.x0, samples.y0).c) return false;
        }
      }
    }
    // No edge crosses the samples, so they lie on one rail, and no wall shows above it.
    if (!has_ramps && samples.x0 >= taper.length) return true;
    const Linear face = top_face(samples.x0, samples.y0);
    return face.is_constant() && (samples.x0 >= taper.length || face.c >= taper_recess(samples.x0));
  }

  /// The rest of the recess: less crown, camber, twist, the height maps and the bulge.
  AIRFILM_HD double relief(double x, double y) const { return smooth(x, y); }

  AIRFILM_HD int column(double x) const { return bin(x * bins_per_x); }
  AIRFILM_HD int row(double y) const { return bin(y * bins_per_y); }
  /// Where a bin's layers begin in `list_starts`.
  AIRFILM_HD int list_of(int i, int j) const { return (j * bins_per_side + i) * layer_count; }
  AIRFILM_HD const int* starts_at(double x, double y) const { return list_starts + list_of(column(x), row(y)); }

 private:
  AIRFILM_HD static double sample_position(double from, double to, int k) {
    return from + (to - from) * ((k + 0.5) / samples_per_side);
  }
  AIRFILM_HD int bin(double position) const {
    const double last = bins_per_side - 1, capped = position < last ? position : last;
    return static_cast<int>(capped > 0 ? capped : 0);
  }
  AIRFILM_HD double taper_recess(double x) const { return taper.angle * (taper.length - x); }

  /// The recess of the topmost rail at a point, or of the base.
  AIRFILM_HD Linear top_face(double x, double y) const {
    const int* starts = starts_at(x, y);
    for (int k = starts[face_layer]; k < starts[wall_layer]; ++k) {
      if (regions[lists[k]].contains<2>(x, y)) return faces[lists[k]];
    }
    return {0, 0, base_recess};
  }

  AIRFILM_HD double untapered(double x, double y) const {
    const int* starts = starts_at(x, y);
    double recess = top_face(x, y)(x, y);
    for (int k = starts[wall_layer]; k < starts[edge_layer]; ++k) {
      if (!regions[lists[k]].contains(x, y)) continue;
      const Wall& wall = walls[lists[k] - face_count];
      const double own = wall.recess(knots, x, y);
      if (own < recess || (wall.replaces && wall.across(x, y) < margin)) recess = own;
    }
    return recess;
  }
};

}  // namespace airfilm
