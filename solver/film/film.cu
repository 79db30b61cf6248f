#include "kernels/cuda/launch.cuh"
#include "solver/film/balance.hpp"
#include "solver/film/pressure.hpp"

namespace airfilm::cuda {

template struct ForEach<FlowThroughLevelFaces>;
template struct ForEach<FlowThroughCutFaces>;
template struct Reduce<BalanceNodes>;
template struct ForEach<AttitudeSources>;
template struct ForEach<StartPressure>;
template struct ForEach<AdvancePressure>;
template struct ForEach<SquareSlopes>;
template struct ForEach<AddChunks>;

}  // namespace airfilm::cuda
