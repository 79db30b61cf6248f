#include "kernels/executor.hpp"

#include <omp.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "kernels/text.hpp"

namespace airfilm {
namespace {

/// Does all work at once, on the calling thread and its OpenMP team.
class CpuExecutor final : public Executor {
 public:
  explicit CpuExecutor(const Device& device) : Executor(device) {
    if (device_.threads <= 0) device_.threads = omp_get_max_threads();
  }

  void copy_rows(void* to, std::size_t to_pitch, const void* from, std::size_t from_pitch, std::size_t bytes,
                 std::size_t rows) override {
    for (std::size_t row = 0; row < rows && bytes > 0; ++row) {
      std::memcpy(static_cast<char*>(to) + row * to_pitch, static_cast<const char*>(from) + row * from_pitch, bytes);
    }
  }
  void clear(void* data, std::size_t bytes) override { std::memset(data, 0, bytes); }
  void synchronize() override {}
  void replay(Recording& /*recording*/, const std::function<void()>& launches) override { launches(); }

 private:
  Allocation obtain(std::size_t bytes, Placement /*placement*/) override {
    // calloc leaves the first touch of each page to the thread that will use it.
    constexpr std::size_t cache_line = 64;
    std::size_t space = bytes + cache_line;
    void* data = std::calloc(space, 1);
    if (data == nullptr) throw Error(Fault::system, text("out of memory: could not get ", bytes / 1e6, " MB more"));
    Allocation block(data, std::free);
    return {block, std::align(cache_line, bytes, data, space)};
  }
};

}  // namespace

std::unique_ptr<Executor> Executor::on(const Device& device) {
  if (device.backend == Backend::cpu) return std::make_unique<CpuExecutor>(device);
#if AIRFILM_CUDA
  return cuda::make_executor(Device::cuda(device.index, device.stream));
#else
  throw Error(Fault::system, "cannot use CUDA: " + find_cards().obstacle);
#endif
}

Allocation Executor::allocate(std::size_t bytes, Placement placement) {
  const Allocation memory = obtain(std::max<std::size_t>(bytes, 1), placement);
  *allocated_ += bytes;
  return {memory.get(), [memory, bytes, total = allocated_](void* /*data*/) { *total -= bytes; }};
}

void* Executor::scratch(std::size_t bytes) {
  if (scratch_.empty() || bytes > scratch_bytes_) {
    const std::size_t grown = std::max({bytes, 2 * scratch_bytes_, std::size_t{1} << 16});
    scratch_.push_back(allocate(grown));
    scratch_bytes_ = grown;
  }
  return scratch_.back().get();
}

}  // namespace airfilm
