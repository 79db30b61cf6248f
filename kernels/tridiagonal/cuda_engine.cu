// The GPU back end: one kernel for all methods and layouts, which differ only in their tiling.

#include "kernels/text.hpp"
#include "kernels/tridiagonal/engine.hpp"
#include "kernels/tridiagonal/pivoting.cuh"
#include "kernels/tridiagonal/transfer.cuh"
#include "kernels/tridiagonal/tuning.hpp"

namespace airfilm::tridiagonal {
namespace {

struct TiledBatch {
  Batch batch;
  Copying copying;
};

/// Keeps registers from being scarcer than shared memory.
template <class T>
constexpr int least_blocks = std::is_same_v<T, float> ? 4
                             : sizeof(T) == 8         ? 2
                                                      : 1;

template <class T, class G>
__global__ void __launch_bounds__(most_tile_threads, least_blocks<T>)
    solve_tiles(const __grid_constant__ TileLaunch<T, G> launch, const __grid_constant__ TiledBatch tiled) {
  const Batch& batch = tiled.batch;
  const Tile<T, G> tile(launch);
  const Transfer<T, G> transfer(batch, tiled.copying, launch.tiling, tile);
  cuda::await_earlier_kernels();
  tile.open();
  transfer.load();
  if (tile.piece == 0 && launch.pass != Pass::second && threadIdx.x < tile.lines)
    transfer.report(threadIdx.x, Status::solved);
  __pipeline_wait_prior(0);
  const bool sound = tile.solve(batch.periodic, [&](int line) { transfer.report(line, Status::pivoted); });
  if (launch.pass != Pass::first && batch.solution.data != nullptr) transfer.store(sound);
}

/// A thread takes a slice.
template <class T>
__global__ void factor_slices(const __grid_constant__ Batch from, const __grid_constant__ Batch to, int rows,
                              std::int64_t first, std::int64_t end) {
  cuda::await_earlier_kernels();
  const std::int64_t item = first + std::int64_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (item >= end) return;
  const std::int64_t slices = divide_up<std::int64_t>(to.length, rows);
  const std::int64_t system = to.across ? item % to.systems() : item / slices;
  factor_slice<T>(from, to, to.position(system), (to.across ? item / to.systems() : item % slices) * rows, rows);
}

template <class T>
class CudaEngine final : public Engine {
 public:
  CudaEngine(const Device& device, const Batch& batch, Method named)
      : card_(describe_card(device)),
        tuned_(tune(batch, sizeof(T), named, card_)),
        pivoting_(batch, card_.multiprocessors) {
    const Tiling& tiling = tuned_.tiling;
    const bool thomas = tiling.slices() == 1;
    method = named != Method::automatic ? named
             : thomas                   ? Method::thomas
             : tiling.rows == 1         ? Method::pcr
                                        : Method::hybrid;
    const double blocks = 1.0 * divide_up<std::int64_t>(batch.count(), tiling.width) * batch.planes * tiling.pieces;
    require(blocks < 0x1p31, "the batch needs ", blocks, " thread blocks, which is more than a GPU can number");
    scratch_bytes = std::max(launch<Guarded>(batch).scratch_bytes(), pivoting_.pool_bytes());
  }

  void solve(const Device& device, const Batch& batch, void* scratch) const override {
    const TiledBatch tiled{batch, Copying(batch, tuned_.tiling, sizeof(T), tuned_.threads)};
    const auto enqueue = [&]<class G>(G /*guard*/) {
      enqueue_tiles(device, solve_tiles<T, G>, launch<G>(batch), tuned_.threads, most_rows(), scratch, tiled);
    };
    batch.pivots.data != nullptr ? enqueue(Factored{}) : enqueue(Guarded{});
    pivoting_.enqueue(device, batch, scratch);
  }

  void factor(const Device& device, const Batch& from, const Batch& to) const override {
    constexpr std::int64_t threads = 128;
    const int rows = tuned_.tiling.rows;
    const std::int64_t slices = to.systems() * divide_up<std::int64_t>(to.length, rows);
    const std::int64_t most = cuda::items_per_launch / 8 / rows;
    for (std::int64_t first = 0; first < slices; first += most) {
      const std::int64_t count = std::min(most, slices - first);
      cuda::enqueue(device, factor_slices<T>, divide_up(count, threads), threads, 0, from, to, rows, first,
                    first + count);
    }
  }

 private:
  using Guarded = Guard<RealOf<T>>;

  /// Also loads the kernels, which their first launch would otherwise do, with an allocation and a wait.
  static CardLimits describe_card(const Device& device) {
    const cuda::CardScope scope(device.index);
    const auto attribute = [&](cudaDeviceAttr which) {
      int value = 0;
      cuda::check(cudaDeviceGetAttribute(&value, which, device.index), "reading a device's limits");
      return value;
    };
    const CardLimits card{attribute(cudaDevAttrMultiProcessorCount), attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin),
                          most_cluster_blocks(device)};
    const auto load = [](auto... kernels) {
      cudaFuncAttributes compiled{};
      (cuda::check(cudaFuncGetAttributes(&compiled, kernels), "loading a kernel"), ...);
    };
    load(join_pieces<T, Guarded>, join_pieces<T, Factored>, pivoting_kernel<T>, factor_slices<T>);
    const auto allow_large_tiles = [&](auto kernel) {
      cuda::check(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, card.shared_bytes),
                  "reserving shared memory");
    };
    allow_large_tiles(solve_tiles<T, Guarded>);
    allow_large_tiles(solve_tiles<T, Factored>);
    return card;
  }

  /// The methods that are named may be many times slower than the one that would be picked.
  std::size_t most_rows() const { return (method == Method::hybrid ? 8 : 1) * cuda::items_per_launch / sizeof(T); }

  template <class G>
  TileLaunch<T, G> launch(const Batch& batch) const {
    return {tuned_.tiling, batch.count(), batch.planes, batch.repeats};
  }

  CardLimits card_;
  Tuned tuned_;
  Pivoting<T> pivoting_;
};

}  // namespace

std::unique_ptr<Engine> cuda_engine(const Device& device, const Batch& batch, Element element, Method method) {
  return with_element(element, [&](auto value) -> std::unique_ptr<Engine> {
    return std::make_unique<CudaEngine<decltype(value)>>(device, batch, method);
  });
}

void require_on_card(const Device& device, const void* data, const char* name) {
  const cuda::CardScope scope(device.index);
  cudaPointerAttributes memory{};
  cuda::check(cudaPointerGetAttributes(&memory, data), "looking up a pointer");
  if (memory.type == cudaMemoryTypeManaged) return;
  require(memory.type == cudaMemoryTypeDevice, name, " is in host memory, but the plan is for cuda:", device.index);
  require(memory.device == device.index, name, " is on cuda:", memory.device,
          ", but the plan is for cuda:", device.index);
}

void fetch_from_card(const Device& device, void* to, const void* from, std::size_t bytes) {
  const cuda::CardScope scope(device.index);
  const auto stream = static_cast<cudaStream_t>(device.stream);
  cuda::check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToHost, stream), "fetching the statuses");
  cuda::check(cudaStreamSynchronize(stream), "solving tridiagonal systems");
}

}  // namespace airfilm::tridiagonal
