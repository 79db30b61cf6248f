#pragma once

#include <functional>
#include <string>
#include <vector>

namespace airfilm::bench {

struct KernelRun {
  std::string name;  ///< With its grid of blocks.
  double start, seconds;
};

/// Every kernel that `work` runs on the GPU, graphs included, as CUPTI times it.
std::vector<KernelRun> time_kernels(const std::function<void()>& work);

}  // namespace airfilm::bench
