#pragma once

#include "airfilm/result.hpp"
#include "solver/shape/shape.hpp"
#include "solver/steady/stage.hpp"

namespace airfilm {

/// Brings one case's fields to the host, and adds those that follow from them.
Maps download_maps(Executor& executor, const Stage& stage, int c, const Case& problem, const Shape& shape,
                   const Attitude& attitude);

}  // namespace airfilm
