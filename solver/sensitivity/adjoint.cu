#include "kernels/cuda/launch.cuh"
#include "solver/sensitivity/adjoint.hpp"

namespace airfilm::cuda {

template struct ForEach<TransposeBalance>;
template struct ForEach<AddShearSlopes>;
template struct Reduce<WeighChange<false>>;
template struct Reduce<WeighChange<true>>;

}  // namespace airfilm::cuda
