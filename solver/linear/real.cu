// The GPU kernels of LinearSolver<float>.

#include "kernels/cuda/block.cuh"
#include "kernels/cuda/launch.cuh"
#include "kernels/cuda/lines.cuh"
#include "solver/linear/cycle.hpp"
#include "solver/linear/krylov.hpp"

namespace airfilm::cuda {

template struct SolveLines<RelaxLines<float, 5, 0>>;
template struct SolveLines<RelaxLines<float, 5, 1>>;
template struct SolveLines<RelaxLines<float, 9, 0>>;
template struct SolveLines<RelaxLines<float, 9, 1>>;
template struct ForEach<MakeTransfers<float, 5>>;
template struct ForEach<MakeTransfers<float, 9>>;
template struct ForEach<MakeCoarseMatrix<float, 5>>;
template struct ForEach<MakeCoarseMatrix<float, 9>>;
template struct ForEach<RestrictResidual<float, 5, 0>>;
template struct ForEach<RestrictResidual<float, 9, 0>>;
template struct ForEach<Prolong<float>>;
template struct InOneBlock<CycleSmallLevels<float>>;
template struct InOneBlock<CoarsenSmallLevels<float>>;
template struct ForEach<MakeScale<float>>;
template struct Reduce<StartKrylov<float>>;
template struct Reduce<AddDirection<float>>;
template struct ForEach<UpdateResidual<float>>;
template struct ForEach<UpdateSolution<float>>;

}  // namespace airfilm::cuda
