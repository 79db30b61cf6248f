#pragma once

#include <span>

#include "airfilm/case_file.hpp"
#include "io/cml/blocks.hpp"
#include "io/cml/lines.hpp"

namespace airfilm::cml {

/// rail.dat.
Slider read_slider(std::span<const Line> lines, Remarks& remarks);

/// One Usergeom file.
HeightMap read_height_map(std::span<const Line> lines);

/// run.dat, for this slider.
CaseFile read_run(std::span<const Line> lines, Slider slider, Remarks& remarks);

/// dynamics.def, for this slider.
CaseFile read_dynamics(std::span<const Line> lines, Slider slider, Remarks& remarks);

}  // namespace airfilm::cml
