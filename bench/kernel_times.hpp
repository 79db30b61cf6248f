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

/// Prints the totals, and the `rows` kernels that took most time.
void print_kernels(const std::vector<KernelRun>& runs, std::size_t rows);

}  // namespace airfilm::bench
