// What only a GPU has: streams, graphs, and the solves inside a caller's kernel.

#include <gtest/gtest.h>

#include "airfilm/tridiagonal/cooperative.cuh"
#include "kernels/cuda/check.cuh"
#include "kernels/executor.hpp"
#include "tests/kernels/tridiagonal/trial.hpp"

namespace airfilm::tridiagonal::test {
namespace {

class TridiagonalOnGpu : public testing::Test {
 protected:
  void SetUp() override {
    try {
      executor = Executor::on(Device::cuda());
    } catch (const Error& error) {
      GTEST_SKIP() << error.what();
    }
  }
  cudaStream_t stream() const { return static_cast<cudaStream_t>(executor->device().stream); }

  std::unique_ptr<Executor> executor;
};

/// Systems that are stored as rows, one system after the other.
class StoredSystems {
 public:
  StoredSystems(Executor& executor, int n, int count)
      : executor_(executor),
        n_(n),
        count_(count),
        rows_(executor.allocate(n * count * sizeof(Row<double>))),
        x_(executor.allocate(n * count * sizeof(double))) {}

  Row<double>* rows() const { return static_cast<Row<double>*>(rows_.get()); }
  double* x() const { return static_cast<double*>(x_.get()); }

  /// Periodic and dominant, except that system 1 starts with a zero pivot.
  void fill(int seed) {
    Random random(seed);
    given_.resize(n_ * count_);
    for (Row<double>& row : given_) row = {random.uniform(), 4, random.uniform(), random.uniform()};
    given_[n_] = {0.5, 0, 4, 1};
    given_[n_ + 1] = {4, 0.5, 0.5, 1};
    executor_.copy(rows(), given_.data(), given_.size() * sizeof(Row<double>));
  }

  double error_of(int system) const {
    std::vector<double> x(n_);
    executor_.copy(x.data(), this->x() + system * n_, n_ * sizeof(double));
    executor_.synchronize();
    System rows;
    for (int k = system * n_; k < (system + 1) * n_; ++k) {
      rows.push_back({given_[k].lower, given_[k].diagonal, given_[k].upper, given_[k].rhs});
    }
    return backward_error(rows, {x.begin(), x.end()});
  }

 private:
  Executor& executor_;
  int n_, count_;
  Allocation rows_, x_;
  std::vector<Row<double>> given_;
};

// In this mode of capture, any allocation, wait or use of another stream is an error.
TEST_F(TridiagonalOnGpu, RunsInsideAGraphFromTheFirstCall) {
  for (const int n : {20, 3000, 40000}) {
    for (const bool factored : {false, true}) {
      StoredSystems systems(*executor, n, 3);
      Problem problem = Problem::uniform(Element::float64, {{3, n}, {4 * n, 4}});
      problem.solution = {{3, n}};
      problem.periodic = true;
      problem.factored = factored;
      Plan plan(Device::cuda(), problem);
      plan.set_stream(stream());

      const Row<double>* rows = systems.rows();
      cuda::check(cudaStreamBeginCapture(stream(), cudaStreamCaptureModeGlobal), "starting a graph");
      if (factored) {
        plan.factor(&rows->lower, &rows->diagonal, &rows->upper);
        plan.solve(&rows->rhs, systems.x());
      } else {
        plan.solve(&rows->lower, &rows->diagonal, &rows->upper, &rows->rhs, systems.x());
      }
      cudaGraph_t graph = nullptr;
      cudaGraphExec_t runnable = nullptr;
      cuda::check(cudaStreamEndCapture(stream(), &graph), "ending a graph");
      cuda::check(cudaGraphInstantiate(&runnable, graph, 0), "preparing a graph");
      for (const int seed : {1, 2}) {
        systems.fill(seed);
        cuda::check(cudaGraphLaunch(runnable, stream()), "launching a graph");
        EXPECT_EQ(plan.statuses(), (std::vector{Status::solved, Status::pivoted, Status::solved}));
        for (int system = 0; system < 3; ++system) EXPECT_LT(systems.error_of(system), 1e-15) << "n " << n;
      }
      cuda::check(cudaGraphExecDestroy(runnable), "freeing a graph");
      cuda::check(cudaGraphDestroy(graph), "freeing a graph");
    }
  }
}

constexpr int slice = 4;

/// Each group of `lanes` threads solves a system: within a warp, or else as a whole block.
__global__ void callers_kernel(const Row<double>* systems, int n, int lanes, double* solutions, bool* sound) {
  __shared__ BlockStorage<double> storage;
  const int system = (blockIdx.x * blockDim.x + threadIdx.x) / lanes;
  const int first = threadIdx.x % lanes * slice;
  Row<double> rows[slice]{};
  double x[slice];
  for (int k = 0; k < slice && first + k < n; ++k) rows[k] = systems[system * n + first + k];
  const bool trusted = lanes <= warp_lanes ? warp_solve(rows, n, x, lanes) : block_solve(rows, n, x, storage);
  for (int k = 0; k < slice && first + k < n; ++k) solutions[system * n + first + k] = x[k];
  if (first == 0) sound[system] = trusted;
}

TEST_F(TridiagonalOnGpu, SolvesInsideACallersKernel) {
  constexpr int count = 32;
  const Allocation flags = executor->allocate(count, Placement::host);
  auto* sound = static_cast<bool*>(flags.get());
  for (const int lanes : {1, 4, 32, 96, 512}) {
    for (const int n : {3, 2 * lanes + 1, 4 * lanes - 1, 4 * lanes}) {
      StoredSystems systems(*executor, n, count);
      systems.fill(n);
      const int threads = std::max(lanes, warp_lanes);
      callers_kernel<<<count * lanes / threads, threads, 0, stream()>>>(systems.rows(), n, lanes, systems.x(), sound);
      cuda::check(cudaGetLastError(), "launching a kernel");
      executor->synchronize();
      for (int system = 0; system < count; ++system) {
        ASSERT_EQ(sound[system], system != 1) << "n " << n << ", lanes " << lanes;
        if (system == 1) continue;
        ASSERT_LT(systems.error_of(system), 1e-15) << "n " << n << ", lanes " << lanes;
      }
    }
  }
}

}  // namespace
}  // namespace airfilm::tridiagonal::test
