#define AIRFILM_SCALAR Complex<float>
#include "solver/linear/kernels.cuh"
