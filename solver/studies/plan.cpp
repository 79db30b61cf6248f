#include "solver/studies/plan.hpp"

#include <omp.h>
#include <unistd.h>

#include <algorithm>

#include "kernels/arithmetic.hpp"
#include "kernels/text.hpp"

namespace airfilm {
namespace {

constexpr std::size_t bytes_per_node = 500;
constexpr std::size_t gpu_lanes = 8;
/// Enough to fill the largest cards. More only lengthens the wait for a batch's slowest case.
constexpr std::size_t nodes_per_launch = 1'500'000, largest_batch = 64;

std::size_t memory_of(const Device& device) {
  if (device.backend == Backend::cuda) return find_cards().cards.at(device.index).memory;
  return static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
}

}  // namespace

Plan Plan::of(const Device& device, std::size_t count, std::size_t nodes, const StudyOptions& options) {
  require(options.batch >= 0 && options.lanes >= 0, "a study's batch and lanes cannot be negative");
  const bool gpu = device.backend == Backend::cuda;
  const std::size_t cores = device.threads > 0 ? device.threads : omp_get_max_threads();
  const std::size_t room = std::max<std::size_t>(1, memory_of(device) / 2 / (bytes_per_node * nodes));

  // A caller's stream is one queue, which cannot be shared out.
  const std::size_t useful = !gpu ? cores
                             : device.stream != nullptr
                                 ? 1
                                 : std::min(cores, divide_up(gpu_lanes * nodes_per_launch, nodes));
  const std::size_t lanes =
      std::min(count, options.lanes > 0 ? options.lanes : std::min({useful, room, gpu ? gpu_lanes : cores}));
  const std::size_t full = gpu ? std::clamp<std::size_t>(nodes_per_launch / nodes, 1, largest_batch) : 1;
  const std::size_t batch = options.batch > 0 ? options.batch : std::min(full, divide_up(room, lanes));
  return {static_cast<int>(lanes), static_cast<int>(std::min(batch, divide_up(count, lanes))),
          static_cast<int>(std::max<std::size_t>(1, cores / lanes))};
}

Plan Plan::halved() const {
  if (batch > 1) return {lanes, batch / 2, threads};
  return {lanes / 2, 1, 2 * threads};
}

std::size_t expected_nodes(const Grid& grid) {
  if (grid.nodes) return std::size_t{1} * (*grid.nodes)[0] * (*grid.nodes)[1];
  return grid.x.empty() ? 801 * 801 : grid.x.size() * grid.y.size();
}

}  // namespace airfilm
