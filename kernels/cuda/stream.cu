#include <thrust/system/cuda/memory_resource.h>

#include <cstring>

#include "kernels/cuda/check.cuh"
#include "kernels/executor.hpp"
#include "kernels/text.hpp"

namespace airfilm::cuda {
namespace {

/// Frees a CUDA object on its own card. A failure here has nowhere to go; a lasting one shows in the next call.
template <class Free>
auto on_card(int card, Free free) {
  return [card, free](void* object) {
    try {
      const CardScope scope(card);
      free(object);
    } catch (const std::exception&) {
    }
  };
}

/// Thrust's own `deallocate` ends the program if the device has failed, so the memory goes back through `release`.
template <class Resource>
Allocation allocate_from(int card, std::size_t bytes, cudaError_t (*release)(void*)) {
  try {
    return {Resource().allocate(bytes).get(), on_card(card, release)};
  } catch (const std::bad_alloc&) {
    std::size_t free = 0;
    std::size_t total = 0;
    check(cudaMemGetInfo(&free, &total), "asking for the free memory");
    throw Error(Fault::system,
                text("out of GPU memory: could not get ", bytes / 1e6, " MB more, with ", free / 1e9, " of ",
                     total / 1e9, " GB free; make room on the card, or use a smaller problem or the CPU"));
  }
}

cudaStream_t make_stream() {
  cudaStream_t stream = nullptr;
  check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "creating a stream");
  return stream;
}

class StreamExecutor final : public Executor {
 public:
  explicit StreamExecutor(const Device& device) : Executor(device) {
    const CardScope scope(device_.index);
    const auto destroy = on_card(device_.index, [](void* stream) { cudaStreamDestroy(cudaStream_t(stream)); });
    recorder_ = {make_stream(), destroy};
    if (device_.stream == nullptr) own_stream_ = {make_stream(), destroy};
    queue_ = static_cast<cudaStream_t>(own_stream_ ? own_stream_.get() : device_.stream);
    device_.stream = queue_;
  }

  void copy_rows(void* to, std::size_t to_pitch, const void* from, std::size_t from_pitch, std::size_t bytes,
                 std::size_t rows) override {
    const CardScope scope(device_.index);
    const auto stream = static_cast<cudaStream_t>(device_.stream);
    check(rows == 1 ? cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream)
                    : cudaMemcpy2DAsync(to, to_pitch, from, from_pitch, bytes, rows, cudaMemcpyDefault, stream),
          "copying");
  }

  void clear(void* data, std::size_t bytes) override {
    const CardScope scope(device_.index);
    check(cudaMemsetAsync(data, 0, bytes, static_cast<cudaStream_t>(device_.stream)), "clearing memory");
  }

  void synchronize() override {
    const CardScope scope(device_.index);
    check(cudaStreamSynchronize(queue_), "running kernels");
  }

  void replay(Recording& recording, const std::function<void()>& launches) override {
    if (device_.stream != queue_) return launches();  // Part of an outer recording.
    const CardScope scope(device_.index);
    if (!recording) recording = record(launches);
    check(cudaGraphLaunch(static_cast<cudaGraphExec_t>(recording.get()), queue_), "launching a graph");
  }

 private:
  Allocation obtain(std::size_t bytes, Placement placement) override {
    namespace system = thrust::system::cuda;
    const CardScope scope(device_.index);
    if (placement == Placement::host) {
      Allocation memory =
          allocate_from<system::universal_host_pinned_memory_resource>(device_.index, bytes, cudaFreeHost);
      std::memset(memory.get(), 0, bytes);
      return memory;
    }
    Allocation memory = allocate_from<system::memory_resource>(device_.index, bytes, cudaFree);
    check(cudaMemsetAsync(memory.get(), 0, bytes, queue_), "clearing new memory");
    return memory;
  }

  /// Captures on a stream of its own, because the caller's may be one that cannot be captured.
  Recording record(const std::function<void()>& launches) {
    const auto recorder = static_cast<cudaStream_t>(recorder_.get());
    check(cudaStreamBeginCapture(recorder, cudaStreamCaptureModeRelaxed), "starting a graph");
    device_.stream = recorder;
    std::exception_ptr failure;
    try {
      launches();
    } catch (...) {
      failure = std::current_exception();
    }
    device_.stream = queue_;
    cudaGraph_t graph = nullptr;
    const cudaError_t ended = cudaStreamEndCapture(recorder, &graph);
    const std::unique_ptr<CUgraph_st, decltype(&cudaGraphDestroy)> owner(graph, cudaGraphDestroy);
    if (failure) std::rethrow_exception(failure);
    check(ended, "recording a graph");
    cudaGraphExec_t runnable = nullptr;
    check(cudaGraphInstantiate(&runnable, graph, 0), "preparing a graph");
    return {runnable, on_card(device_.index, [](void* object) { cudaGraphExecDestroy(cudaGraphExec_t(object)); })};
  }

  cudaStream_t queue_ = nullptr;  ///< Where work runs. While recording, `device_.stream` is `recorder_` instead.
  std::shared_ptr<void> own_stream_;
  std::shared_ptr<void> recorder_;
};

}  // namespace

std::unique_ptr<Executor> make_executor(const Device& device) { return std::make_unique<StreamExecutor>(device); }

}  // namespace airfilm::cuda
