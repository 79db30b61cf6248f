// Times the GPU back end beside the fastest of cuSPARSE's solvers for the layout.

#include <cusparse.h>

#include <array>
#include <chrono>

#include "bench/tridiagonal/systems.hpp"
#include "kernels/cuda/enqueue.cuh"
#include "kernels/executor.hpp"
#include "kernels/tridiagonal/batch.hpp"

namespace airfilm::bench {
namespace {

/// Fills the arrays, or with `wrong` counts the rows that the solution does not satisfy.
template <class T>
__global__ void visit_rows(Systems<T> systems, unsigned* wrong) {
  cuda::await_earlier_kernels();
  const std::int64_t at = std::int64_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (at >= systems.work.size()) return;
  if (wrong == nullptr) return systems.fill(at);
  if (systems.is_wrong(at)) atomicAdd(wrong, 1);
}

/// Holds a stream up for about a millisecond.
__global__ void hold() {
  cuda::await_earlier_kernels();
  for (const auto start = clock64(); clock64() - start < 2'000'000;) {
  }
}

void check(cusparseStatus_t status) {
  if (status != CUSPARSE_STATUS_SUCCESS) throw Error(Fault::system, cusparseGetErrorString(status));
}

template <class T>
class Bench {
 public:
  Bench(const Device& device, const Workload& work)
      : executor_(Executor::on(device)),
        memory_(executor_->allocate(5 * work.size() * sizeof(T))),
        wrong_(executor_->allocate(sizeof(unsigned))),
        systems_{work, static_cast<T*>(memory_.get())} {}

  Times run() {
    const Workload& work = systems_.work;
    tridiagonal::Plan plan(executor_->device(), work.problem());
    visit(nullptr);
    Times times{.own = checked_seconds("airfilm", systems_.solver(plan)), .scratch_bytes = plan.scratch().size()};
    times.own_on_host = on_host_;
    if constexpr (std::is_floating_point_v<T>) {
      if (work.has_rival()) times.rival = cusparse_seconds();
    }
    const std::int64_t half = work.words() / 2;
    times.copy = seconds([&] { executor_->copy(systems_.memory + half, systems_.memory, half * sizeof(T)); });
    return times;
  }

 private:
  void visit(unsigned* wrong) {
    cuda::enqueue(executor_->device(), visit_rows<T>, divide_up<std::int64_t>(systems_.work.size(), 256), 256, 0,
                  systems_, wrong);
  }

  /// The GPU's time for one of ten calls in a row, as the median of three such runs. The calls are queued while the
  /// stream is held up, so that the host's speed does not count.
  double seconds(const std::function<void()>& call) {
    constexpr int calls = 10;
    const auto stream = static_cast<cudaStream_t>(executor_->device().stream);
    const auto mark = [&] {
      cudaEvent_t event = nullptr;
      cuda::check(cudaEventCreate(&event), "creating an event");
      const std::shared_ptr<CUevent_st> owner(event, cudaEventDestroy);
      cuda::check(cudaEventRecord(event, stream), "recording an event");
      return owner;
    };
    std::array<float, 3> milliseconds{};
    for (float& elapsed : milliseconds) {
      cuda::enqueue(executor_->device(), hold, 1, 1, 0);
      const auto start = mark();
      const auto host_start = std::chrono::steady_clock::now();
      for (int k = 0; k < calls; ++k) call();
      on_host_ = std::chrono::duration<double>(std::chrono::steady_clock::now() - host_start).count() / calls;
      const auto end = mark();
      executor_->synchronize();
      cuda::check(cudaEventElapsedTime(&elapsed, start.get(), end.get()), "reading an event");
    }
    std::sort(milliseconds.begin(), milliseconds.end());
    return 1e-3 * milliseconds[1] / calls;
  }

  double checked_seconds(const char* name, const std::function<void()>& solve) {
    visit(nullptr);
    solve();
    visit(static_cast<unsigned*>(wrong_.get()));
    unsigned wrong = 0;
    executor_->copy(&wrong, wrong_.get(), sizeof(wrong));
    executor_->synchronize();
    require_right(wrong, name);
    return seconds(solve);
  }

  template <class Single, class Double>
  static auto either(Single single, Double wide) {
    return std::get < std::is_same_v<T, float> ? 0 : 1 > (std::pair(single, wide));
  }

  double cusparse_seconds() {
    cusparseHandle_t handle = nullptr;
    check(cusparseCreate(&handle));
    const std::shared_ptr<cusparseContext> owner(handle, cusparseDestroy);
    check(cusparseSetStream(handle, static_cast<cudaStream_t>(executor_->device().stream)));
    const int n = systems_.work.n;
    const int count = systems_.work.size() / n;
    const auto time_of = [&](const auto& call, auto find_size, auto solve) {
      std::size_t bytes = 0;
      check(call(find_size, &bytes));
      const Allocation scratch = executor_->allocate(bytes);
      return checked_seconds("cuSPARSE", [&] { check(call(solve, scratch.get())); });
    };
    T *lower = systems_.array(0), *diagonal = systems_.array(1), *upper = systems_.array(2), *x = systems_.array(4);
    if (systems_.work.inner == 1) {
      return time_of([&](auto f, auto* last) { return f(handle, n, lower, diagonal, upper, x, count, n, last); },
                     either(cusparseSgtsv2StridedBatch_bufferSizeExt, cusparseDgtsv2StridedBatch_bufferSizeExt),
                     either(cusparseSgtsv2StridedBatch, cusparseDgtsv2StridedBatch));
    }
    const auto interleaved = [&](int method) {
      return time_of([&](auto f, auto* last) { return f(handle, method, n, lower, diagonal, upper, x, count, last); },
                     either(cusparseSgtsvInterleavedBatch_bufferSizeExt, cusparseDgtsvInterleavedBatch_bufferSizeExt),
                     either(cusparseSgtsvInterleavedBatch, cusparseDgtsvInterleavedBatch));
    };
    constexpr int thomas = 0;
    constexpr int lu = 1;
    return std::min(interleaved(thomas), interleaved(lu));
  }

  std::unique_ptr<Executor> executor_;
  Allocation memory_, wrong_;
  Systems<T> systems_;
  double on_host_ = 0;  ///< For one of the calls that were last timed.
};

}  // namespace

Times time_on_gpu(const Device& device, const Workload& work) {
  return tridiagonal::with_element(work.element, [&](auto x) { return Bench<decltype(x)>(device, work).run(); });
}

}  // namespace airfilm::bench
