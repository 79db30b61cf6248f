#pragma once

#include <optional>
#include <vector>

#include "solver/shape/convex.hpp"
#include "solver/shape/relief.hpp"

namespace airfilm {

/// What the search for the lowest point needs to know of the bulge and the height maps.
class Bumps {
 public:
  Bumps() = default;
  /// The tables of `relief` must outlive this.
  Bumps(const Relief& relief, double resolution);

  /// Whether any reaches into the box.
  bool meet(const Box& box) const;
  /// A plane that their height does not pass in the box.
  Linear ceiling(const Box& box) const;
  /// A line that divides the box, unless they are nearly a quadratic in it.
  std::optional<Linear> divider(const Box& box) const;
  /// The minimum of `function` less their height, on a polygon whose box has no divider.
  LowestPoint minimum(const Quadratic& function, const Convex& polygon) const;

 private:
  struct Range {
    double least, most;
  };
  /// The range of a map's heights in each square block of 2^shift samples a side.
  struct Level {
    int shift, nx;
    std::vector<Range> blocks;
  };

  bool bulge_meets(const Box& box) const;
  bool map_meets(int map, const Box& box) const { return relief_.maps[map].box.grown(-2 * resolution_).meets(box); }
  double bulge_ceiling(const Box& box) const;
  Linear map_ceiling(int map, const Box& box) const;
  Quadratic fit(const Box& box) const;

  Relief relief_;
  double resolution_ = 0;
  std::vector<std::vector<Level>> pyramids_;  ///< For each map, finest level first.
};

}  // namespace airfilm
