#pragma once

// Etches: the depths that several rails and walls have in common.

#include <functional>
#include <string>

#include "airfilm/slider.hpp"

namespace airfilm {

/// Changes the depth of one of `Slider::etches`. The rails and walls that name it move with it, and a wall profile that
/// starts or ends on it is stretched, so that its other points keep their share of the wall's height.
void set_etch(Slider& slider, const std::string& name, double depth);

/// Makes an etch of each depth, other than zero, that the base or a step rail gives as a number. Those, and the walls
/// that start or end at that depth, then name it. `name_of` is called once for each, by rising depth.
void name_etches(Slider& slider, const std::function<std::string(double depth)>& name_of);

}  // namespace airfilm
