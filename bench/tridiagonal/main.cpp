// Times batched tridiagonal solves beside cuSPARSE or LAPACK and a plain copy, and checks every answer.

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <string_view>

#include "bench/tridiagonal/systems.hpp"
#include "kernels/tridiagonal/layout.hpp"

namespace airfilm::bench {
namespace {

using tridiagonal::Element;

class Table {
 public:
  /// A CPU takes the same lengths in smaller batches, which still outgrow its cache.
  explicit Table(const Device& device) : device_(device), on_gpu_(device.backend == Backend::cuda) {
    std::printf("%s\n\n| systems | n | batch | type | airfilm, µs | %s, µs | speed-up | copy, µs | of the copy's rate ",
                device.name().c_str(), on_gpu_ ? "cuSPARSE" : "LAPACK");
    std::puts(
        "| scratch | a call on the host, µs |\n| --- | --- | --- | --- | --- | --- | --- | --- | --- | --- | --- |");
  }

  /// Returns the speed-up.
  double add(const char* name, Workload work) const {
    std::int64_t& longest = work.size() == work.n ? work.n : work.outer > work.inner ? work.outer : work.inner;
    while (!on_gpu_ && work.size() > 1 << 23) longest /= 2;
    Times times;
    if constexpr (AIRFILM_CUDA) {
      if (on_gpu_) times = time_on_gpu(device_, work);
    }
    if (!on_gpu_) times = time_on_cpu(device_, work);
    constexpr const char* types[]{"float32", "float64", "complex64", "complex128"};
    const double input = (work.words() - work.size()) * tridiagonal::bytes_of(work.element);
    std::printf("| %s | %ld | %ld | %s | %.1f | ", name, work.n, work.size() / work.n,
                types[static_cast<int>(work.element)], 1e6 * times.own);
    std::printf(times.rival > 0 ? "%.1f | %.1f" : "|", 1e6 * times.rival, times.rival / times.own);
    std::printf(" | %.1f | %.0f%% | %.1f%% | %.1f |\n", 1e6 * times.copy, 100 * times.copy / times.own,
                100.0 * times.scratch_bytes / input, 1e6 * times.own_on_host);
    std::fflush(stdout);
    return times.rival / times.own;
  }

 private:
  Device device_;
  bool on_gpu_;
};

void add_other_paths(const Table& table) {
  constexpr std::int64_t n = 512;
  constexpr std::int64_t count = 1 << 16;
  for (const Element element : {Element::float32, Element::float64}) {
    table.add("one system", {element, 1, 1 << 26, 1});
    table.add("middle axis of a cube", {element, 384, 384, 384});
    for (const auto& [name, variant] : {std::pair{"periodic", Variant::periodic},
                                        {"transposed", Variant::transposed},
                                        {"factored", Variant::factored},
                                        {"all pivoting", Variant::pivoting}}) {
      table.add((name + std::string(", contiguous")).c_str(), {element, count, n, 1, variant});
      table.add((name + std::string(", interleaved")).c_str(), {element, 1, n, count, variant});
    }
    table.add("8 right-hand sides, interleaved", {element, 8, n, count / 8, Variant::shared_bands});
    table.add("one matrix, contiguous", {element, count, n, 1, Variant::shared_bands});
  }
  for (const Element element : {Element::complex64, Element::complex128}) {
    table.add("contiguous", {element, count, n, 1});
    table.add("interleaved", {element, 1, n, count});
  }
}

void run(const Device& device) {
  constexpr std::int64_t shapes[][2]{{32, 1 << 20}, {128, 1 << 18},  {400, 400},   {400, 80000}, {512, 1 << 16},
                                     {1024, 1024},  {1024, 1 << 15}, {2048, 2048}, {4096, 4096}, {8192, 8192}};
  const Table table(device);
  std::vector<double> gains;
  for (const Element element : {Element::float32, Element::float64}) {
    for (const auto [n, count] : shapes) gains.push_back(table.add("contiguous", {element, count, n, 1}));
    for (const auto [n, count] : shapes) gains.push_back(table.add("interleaved", {element, 1, n, count}));
  }
  add_other_paths(table);
  double logarithms = 0;
  for (const double gain : gains) logarithms += std::log(gain);
  std::printf("\nSpeed-up over the first %zu rows: %.2f as a geometric mean, and at least %.2f.\n", gains.size(),
              std::exp(logarithms / gains.size()), *std::min_element(gains.begin(), gains.end()));
}

}  // namespace
}  // namespace airfilm::bench

int main(int argc, char** argv) try {
  const std::string_view backend = argc == 2 ? argv[1] : "";
  if (backend != "cpu" && backend != "cuda") {
    std::fputs("usage: bench_tridiagonal cpu|cuda\n", stderr);
    return static_cast<int>(airfilm::Fault::bad_input);
  }
  airfilm::bench::run(backend == "cpu" ? airfilm::Device::cpu(1) : airfilm::Device::cuda());
} catch (const airfilm::Error& error) {
  std::fprintf(stderr, "bench_tridiagonal: %s\n", error.what());
  return static_cast<int>(error.fault());
}
