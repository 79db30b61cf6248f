#include "kernels/cards.hpp"
#include "kernels/cuda/check.cuh"
#include "kernels/text.hpp"

namespace airfilm::cuda {
namespace {

std::string version_text(int version) { return text(version / 1000, '.', version % 1000 / 10); }

Card describe(int index) {
  cudaDeviceProp properties{};
  check(cudaGetDeviceProperties(&properties, index), "reading a device's properties");
  int watchdog = 0;
  check(cudaDeviceGetAttribute(&watchdog, cudaDevAttrKernelExecTimeout, index), "reading a device's time limit");
  return {index, properties.name, 10 * properties.major + properties.minor, properties.totalGlobalMem, watchdog != 0};
}

}  // namespace

void select_card(int index) { check(cudaSetDevice(index), "selecting the device"); }

Cards list_cards() {
  Cards found;
  for (const int architecture : {__CUDA_ARCH_LIST__}) found.architectures.push_back(architecture / 10);
  int driver = 0;
  check(cudaDriverGetVersion(&driver), "asking for the driver's version");
  if (driver == 0) {
    found.obstacle = "no NVIDIA driver is installed";
    return found;
  }
  found.driver = version_text(driver);

  int count = 0;
  const cudaError_t status = cudaGetDeviceCount(&count);
  if (status == cudaErrorInsufficientDriver) {
    found.obstacle = text("the driver supports CUDA ", found.driver, " but this build needs ",
                          version_text(CUDART_VERSION), "; update the driver, or rebuild with an older toolkit");
  } else if (status != cudaSuccess) {
    found.obstacle = cudaGetErrorString(status);
  } else {
    for (int index = 0; index < count; ++index) found.cards.push_back(describe(index));
  }
  return found;
}

}  // namespace airfilm::cuda
