#pragma once

// The GPU launchers, as plain C++ sees them. launch.cuh defines them.

#include "kernels/field.hpp"

namespace airfilm::cuda {

template <class Body>
struct ForEach {
  static void launch(Executor& executor, Extent extent, const Body& body);
};

template <class Body>
struct Reduce {
  static void launch(Executor& executor, Extent extent, const Body& body);
};

/// Runs `body(block)` (see block.cuh) on one thread block for each plane, so that many small steps cost one launch.
template <class Body>
struct InOneBlock {
  static void launch(Executor& executor, int planes, const Body& body);
};

}  // namespace airfilm::cuda
