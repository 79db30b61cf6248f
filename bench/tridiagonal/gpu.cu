// Times the GPU back end beside the fastest of cuSPARSE's solvers for the layout.

#include <cusparse.h>

#include "bench/timing.hpp"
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
    if constexpr (std::is_floating_point_v<T>) {
      if (work.has_rival()) times.rival = cusparse_seconds();
    }
    const std::int64_t half = work.words() / 2;
    times.copy = seconds([&] { executor_->copy(systems_.memory + half, systems_.memory, half * sizeof(T)); });
    return times;
  }

 private:
  void visit(unsigned* wrong) {
    cuda::enqueue(executor_->device(), visit_rows<T>, cuda::divide_up<std::int64_t>(systems_.work.size(), 256), 256, 0,
                  systems_, wrong);
  }

  /// Calls are queued one after the other, without a graph, and enough of them to hide the wait at the end.
  double seconds(const std::function<void()>& call) {
    const auto queue = [&](int calls) {
      for (int k = 0; k < calls; ++k) call();
      executor_->synchronize();
    };
    const int calls = 1 + static_cast<int>(4e-3 / warm_seconds([&] { queue(1); }, 0));
    return warm_seconds([&] { queue(calls); }, 0.02) / calls;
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
};

}  // namespace

Times time_on_gpu(const Device& device, const Workload& work) {
  return tridiagonal::with_element(work.element, [&](auto x) { return Bench<decltype(x)>(device, work).run(); });
}

}  // namespace airfilm::bench
