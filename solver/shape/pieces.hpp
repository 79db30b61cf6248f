#pragma once

#include <array>
#include <vector>

#include "airfilm/slider.hpp"
#include "solver/shape/shape_view.hpp"

namespace airfilm {

/// A slider's rails and walls, cut into the convex regions that `ShapeView` describes.
struct Pieces {
  std::vector<Region> regions;
  std::vector<Linear> faces;
  std::vector<Wall> walls;
  std::vector<Knot> knots;
  std::array<std::vector<double>, 2> straight_edges;  ///< See `Shape::straight_edges`.

  static Pieces of(const Slider& slider);
};

}  // namespace airfilm
