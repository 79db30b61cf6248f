#define AIRFILM_SCALAR float
#include "solver/linear/kernels.cuh"
