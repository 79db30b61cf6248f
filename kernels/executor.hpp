#pragma once

#include <cstddef>
#include <functional>
#include <memory>

#include "airfilm/device.hpp"

namespace airfilm {

/// Memory of a back end. Dropping the last reference frees it.
using Allocation = std::shared_ptr<void>;

/// A run of launches that is recorded once and then replayed. See `Executor::replay`.
using Recording = std::shared_ptr<void>;

enum class Placement {
  device,
  host,  ///< Host memory that kernels can write to: for the few numbers that steer a solve.
};

/// A back end's memory and its ordered queue of work. The launchers in launch.hpp put kernels on the queue.
///
/// One thread uses an executor at a time. Executors share nothing.
class Executor {
 public:
  /// On a GPU, work goes to `device.stream`, or to a stream of the executor's own if that is null.
  static std::unique_ptr<Executor> on(const Device& device);
  virtual ~Executor() = default;

  const Device& device() const { return device_; }
  bool on_gpu() const { return device_.backend == Backend::cuda; }

  /// Zeroed memory. Throws Fault::system when there is too little.
  Allocation allocate(std::size_t bytes, Placement placement = Placement::device);
  /// The total size of the live allocations.
  std::size_t allocated_bytes() const { return *allocated_; }
  /// Memory for the partial results of one launch; the next launch may overwrite it.
  void* scratch(std::size_t bytes);

  /// Queues a copy of `rows` rows of `bytes` bytes, between any two kinds of memory. Ordinary host memory may be
  /// changed or read as soon as the call returns.
  virtual void copy_rows(void* to, std::size_t to_pitch, const void* from, std::size_t from_pitch, std::size_t bytes,
                         std::size_t rows) = 0;
  void copy(void* to, const void* from, std::size_t bytes) { copy_rows(to, bytes, from, bytes, bytes, 1); }
  virtual void clear(void* data, std::size_t bytes) = 0;
  /// Waits for all queued work.
  virtual void synchronize() = 0;

  /// Queues `launches`. A GPU records them as a graph on the first call and replays that on later ones, so they must
  /// be the same launches with the same arguments each time, and must not synchronise or copy from the host.
  virtual void replay(Recording& recording, const std::function<void()>& launches) = 0;

 protected:
  explicit Executor(const Device& device) : device_(device) {}
  virtual Allocation obtain(std::size_t bytes, Placement placement) = 0;

  Device device_;

 private:
  std::shared_ptr<std::size_t> allocated_ = std::make_shared<std::size_t>(0);
  std::vector<Allocation> scratch_;  ///< The last is the largest. Recordings may still point at the others.
  std::size_t scratch_bytes_ = 0;
};

namespace cuda {
std::unique_ptr<Executor> make_executor(const Device& device);
}

}  // namespace airfilm
