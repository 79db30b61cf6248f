#pragma once

// The GPU kernels of LinearSolver<AIRFILM_SCALAR>, for real.cu and complex.cu to compile.

#include "kernels/cuda/block.cuh"
#include "kernels/cuda/launch.cuh"
#include "kernels/cuda/lines.cuh"
#include "solver/linear/cycle.hpp"
#include "solver/linear/krylov.hpp"

namespace airfilm::cuda {

using Scalar = AIRFILM_SCALAR;

template struct SolveLines<RelaxLines<Scalar, 5, 0>>;
template struct SolveLines<RelaxLines<Scalar, 5, 1>>;
template struct SolveLines<RelaxLines<Scalar, 9, 0>>;
template struct SolveLines<RelaxLines<Scalar, 9, 1>>;
template struct ForEach<MakeTransfers<Scalar, 5>>;
template struct ForEach<MakeTransfers<Scalar, 9>>;
template struct ForEach<MakeCoarseMatrix<Scalar, 5>>;
template struct ForEach<MakeCoarseMatrix<Scalar, 9>>;
template struct ForEach<RestrictResidual<Scalar, 5, 0>>;
template struct ForEach<RestrictResidual<Scalar, 9, 0>>;
template struct ForEach<Prolong<Scalar>>;
template struct InOneBlock<CycleSmallLevels<Scalar>>;
template struct InOneBlock<CoarsenSmallLevels<Scalar>>;
template struct ForEach<MakeScale<Scalar>>;
template struct Reduce<StartKrylov<Scalar>>;
template struct Reduce<AddDirection<Scalar>>;
template struct ForEach<UpdateResidual<Scalar>>;
template struct ForEach<UpdateSolution<Scalar>>;

}  // namespace airfilm::cuda
