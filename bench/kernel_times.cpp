#include "bench/kernel_times.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#if AIRFILM_CUDA
#include <cupti.h>
#include <cxxabi.h>

#include <cstdlib>
#include <memory>
#include <regex>
#include <stdexcept>
#include <utility>
#endif

namespace airfilm::bench {

#if AIRFILM_CUDA
namespace {

std::vector<KernelRun> runs;  // CUPTI's callbacks take no context.

void check(CUptiResult status) {
  if (status != CUPTI_SUCCESS)
    throw std::runtime_error(fmt::format("CUPTI failed with status {}", static_cast<int>(status)));
}

std::string short_name(const char* mangled) {
  const std::unique_ptr<char, decltype(&std::free)> name(abi::__cxa_demangle(mangled, nullptr, nullptr, nullptr),
                                                         std::free);
  static const std::regex noise(R"(void |airfilm::|cuda::|_kernel|\(.*)");
  return std::regex_replace(name ? name.get() : mangled, noise, "");
}

void lend_buffer(std::uint8_t** buffer, std::size_t* size, std::size_t* most_records) {
  *size = 1 << 24;
  *buffer = new std::uint8_t[*size];
  *most_records = 0;
}

void read_buffer(CUcontext /*context*/, std::uint32_t /*stream*/, std::uint8_t* buffer, std::size_t /*size*/,
                 std::size_t used) {
  CUpti_Activity* record = nullptr;
  while (cuptiActivityGetNextRecord(buffer, used, &record) == CUPTI_SUCCESS) {
    const auto* kernel = reinterpret_cast<const CUpti_ActivityKernel9*>(record);
    runs.push_back({fmt::format("{} {}x{}x{}", short_name(kernel->name), kernel->gridX, kernel->gridY, kernel->gridZ),
                    1e-9 * static_cast<double>(kernel->start % 1'000'000'000'000),
                    1e-9 * static_cast<double>(kernel->end - kernel->start)});
  }
  delete[] buffer;
}

}  // namespace

std::vector<KernelRun> time_kernels(const std::function<void()>& work) {
  check(cuptiActivityRegisterCallbacks(lend_buffer, read_buffer));
  check(cuptiActivityEnable(CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL));
  work();
  check(cuptiActivityFlushAll(1));
  check(cuptiActivityDisable(CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL));

  // A kernel is set up while the one before it runs, so its own time counts from that one's end.
  std::ranges::sort(runs, {}, [](const KernelRun& run) { return run.start + run.seconds; });
  for (std::size_t k = 1; k < runs.size(); ++k) {
    const double early = std::max(0.0, runs[k - 1].start + runs[k - 1].seconds - runs[k].start);
    runs[k].start += early;
    runs[k].seconds -= early;
  }
  return std::exchange(runs, {});
}
#else
std::vector<KernelRun> time_kernels(const std::function<void()>& /*work*/) { return {}; }
#endif

void print_kernels(const std::vector<KernelRun>& runs, std::size_t rows) {
  std::map<std::string, std::pair<double, int>> by_name;
  double busy = 0;
  for (const KernelRun& run : runs) {
    by_name[run.name].first += run.seconds;
    ++by_name[run.name].second;
    busy += run.seconds;
  }
  const KernelRun longest = std::ranges::max(runs, {}, &KernelRun::seconds);
  fmt::print("  {} kernels, busy {:.3f} ms; the longest is {:.3f} ms: {}\n", runs.size(), 1e3 * busy,
             1e3 * longest.seconds, longest.name);
  std::vector<std::pair<std::string, std::pair<double, int>>> sorted(by_name.begin(), by_name.end());
  std::ranges::sort(sorted, std::greater{}, [](const auto& row) { return row.second; });
  sorted.resize(std::min(rows, sorted.size()));
  for (const auto& [name, sum] : sorted) {
    fmt::print("  {:9.1f} us {:5} x {:8.1f}  {}\n", 1e6 * sum.first, sum.second, 1e6 * sum.first / sum.second, name);
  }
}

}  // namespace airfilm::bench
