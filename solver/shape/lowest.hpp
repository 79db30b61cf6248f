#pragma once

#include "airfilm/result.hpp"
#include "solver/shape/bumps.hpp"
#include "solver/shape/shape_view.hpp"

namespace airfilm {

/// The least of plane + etched + relief on the slider, whose extent is `slider`.
LowestPoint find_lowest(const ShapeView& shape, const Bumps& bumps, const Box& slider, const Linear& plane);

}  // namespace airfilm
