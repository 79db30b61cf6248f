#include "kernels/cuda/launch.cuh"
#include "tests/kernels/launch_bodies.hpp"

template struct airfilm::cuda::ForEach<airfilm::test::AddPlace>;
template struct airfilm::cuda::Reduce<airfilm::test::SumAndLargest>;
