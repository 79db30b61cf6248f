#include "kernels/cuda/launch.cuh"
#include "solver/forces/integrals.hpp"

namespace airfilm::cuda {

template struct Reduce<IntegratePressure>;
template struct Reduce<IntegrateShear>;
template struct Reduce<IntegrateSurfaceForces>;

}  // namespace airfilm::cuda
