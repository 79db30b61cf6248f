#pragma once

#include <span>
#include <vector>

#include "airfilm/slider.hpp"

namespace airfilm {

/// The two parts of a slider's recess, as ny rows of nx. Their sum is the recess.
struct RecessMaps {
  std::vector<double> etched;  ///< Of the base, the rails, their walls and the taper.
  std::vector<double> relief;  ///< Of crown, camber, twist, the height maps and the bulge.
};

/// Samples the recess at each pair of an x and a y on the slider. Throws Fault::bad_input for a slider that `check`
/// refuses.
RecessMaps sample_recess(const Slider& slider, std::span<const double> x, std::span<const double> y);

}  // namespace airfilm
