#pragma once

#include "kernels/tridiagonal/batch.hpp"
#include "kernels/tridiagonal/tiling.hpp"

namespace airfilm::tridiagonal {

struct CardLimits {
  int multiprocessors;
  int shared_bytes;  ///< The most for one block.
  int cluster;       ///< The most blocks in a cluster.
};

struct Tuned {
  Tiling tiling;
  int threads;
};

/// Chooses how a GPU shares out a batch. The numbers were measured on an H100 and an H200.
Tuned tune(const Batch& batch, int element_bytes, Method method, const CardLimits& card);

}  // namespace airfilm::tridiagonal
