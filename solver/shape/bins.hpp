#pragma once

#include <vector>

#include "solver/shape/pieces.hpp"

namespace airfilm {

/// The lists of `ShapeView`.
struct Bins {
  std::vector<int> list_starts;
  std::vector<RegionIndex> lists;

  /// `lattice` needs only its margin, and the count and size of its bins. Throws if too many regions reach into one
  /// bin.
  static Bins of(const Pieces& pieces, const ShapeView& lattice);
};

}  // namespace airfilm
