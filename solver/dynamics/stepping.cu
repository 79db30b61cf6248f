#include "kernels/cuda/launch.cuh"
#include "solver/dynamics/stepping.hpp"

namespace airfilm::cuda {

template struct ForEach<BeginStep>;
template struct Reduce<BalanceStep>;
template struct ForEach<KeepStep>;
template struct ForEach<MoveTerrain>;
template struct ForEach<AddField>;
template struct Reduce<FindLeastGap>;

}  // namespace airfilm::cuda
