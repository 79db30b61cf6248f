// ADI steps of the heat equation in a cube, on a GPU. The kernels and the solves share the default stream.

#include <memory>

#include "adi_heat.hpp"

void check(cudaError_t status) {
  if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

template <class Body>
__global__ void visit_nodes(Body body) {
  const int at = blockIdx.x * blockDim.x + threadIdx.x;
  if (at < heat::nodes) body(at);
}

int main() try {
  const airfilm::Device device = airfilm::Device::cuda();
  double* memory = nullptr;
  check(cudaMallocManaged(&memory, heat::memory_size * sizeof(double)));
  const std::unique_ptr<double, decltype(&cudaFree)> owner(memory, cudaFree);
  const auto for_each_node = [](auto body) {
    visit_nodes<<<(heat::nodes + 255) / 256, 256>>>(body);
    check(cudaGetLastError());
  };
  return heat::run(device, memory, for_each_node) ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
