#pragma once

#include "io/report/figure.hpp"

namespace airfilm::io::report {

/// Evenly spread lines along a flow, each running downstream, in the units of the lattices' x and y.
Series streamlines(const Lattice& flow_x, const Lattice& flow_y);

}  // namespace airfilm::io::report
