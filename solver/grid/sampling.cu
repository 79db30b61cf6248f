#include "kernels/cuda/launch.cuh"
#include "solver/grid/sampling.hpp"

namespace airfilm::cuda {

template struct ForEach<SampleRelief>;
template struct ForEach<ClassifyCells>;
template struct ForEach<ClassifyFaces>;
template struct ForEach<SampleCutCells>;

}  // namespace airfilm::cuda
