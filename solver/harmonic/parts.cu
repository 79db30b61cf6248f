#include "kernels/cuda/launch.cuh"
#include "solver/harmonic/parts.hpp"

template struct airfilm::cuda::ForEach<airfilm::TakePart>;
