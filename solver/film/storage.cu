#include "kernels/cuda/launch.cuh"
#include "solver/film/storage.hpp"

namespace airfilm::cuda {

template struct ForEach<MeasureEtch>;
template struct ForEach<ShareStorage>;
template struct ForEach<AddStorage<float>>;
template struct ForEach<AddStorage<Complex<float>>>;

}  // namespace airfilm::cuda
