// Times the CPU back end beside a loop over LAPACK's gtsv.

#include <cstring>

#include "bench/timing.hpp"
#include "bench/tridiagonal/systems.hpp"
#include "kernels/executor.hpp"
#include "kernels/tridiagonal/batch.hpp"
#include "tests/support/gtsv.hpp"

namespace airfilm::bench {
namespace {

/// gtsv overwrites its bands and needs them contiguous, so each system is copied to a buffer in the cache first.
template <class T>
void solve_by_lapack(const Systems<T>& systems, std::vector<T>& buffer) {
  const auto [element, outer, n, inner, variant] = systems.work;
  for (std::int64_t system = 0; system < outer * inner; ++system) {
    const std::int64_t first = inner == 1 ? system * n : system;
    for (int band = 0; band < 4; ++band) {
      const T* from = systems.array(band) + first;
      for (std::int64_t k = 0; k < n; ++k) buffer[band * n + k] = from[k * inner];
    }
    test::gtsv(static_cast<int>(n), &buffer[0], &buffer[n], &buffer[2 * n], &buffer[3 * n]);
    for (std::int64_t k = 0; k < n; ++k) systems.array(4)[first + k * inner] = buffer[3 * n + k];
  }
}

template <class T>
Times time_as(const Device& device, const Workload& work) {
  const Allocation memory = Executor::on(device)->allocate(5 * work.size() * sizeof(T));
  const Systems<T> systems{work, static_cast<T*>(memory.get())};
  for (std::int64_t at = 0; at < work.size(); ++at) systems.fill(at);
  const auto seconds = [&](const char* name, const std::function<void()>& solve) {
    std::fill_n(systems.array(4), work.size(), T(0));
    const double median = warm_seconds(solve, 0.1);
    std::int64_t wrong = 0;
    for (std::int64_t at = 0; at < work.size(); ++at) wrong += systems.is_wrong(at) ? 1 : 0;
    require_right(wrong, name);
    return median;
  };
  tridiagonal::Plan plan(device, work.problem());
  Times times{.own = seconds("airfilm", systems.solver(plan)), .scratch_bytes = plan.scratch().size()};
  times.own_on_host = times.own;
  if (work.has_rival()) {
    std::vector<T> buffer(4 * work.n);
    times.rival = seconds("LAPACK", [&] { solve_by_lapack(systems, buffer); });
  }
  const std::int64_t half = work.words() / 2;
  times.copy = warm_seconds([&] { std::memcpy(systems.memory + half, systems.memory, half * sizeof(T)); }, 0.02);
  return times;
}

}  // namespace

Times time_on_cpu(const Device& device, const Workload& work) {
  return tridiagonal::with_element(work.element, [&](auto entry) { return time_as<decltype(entry)>(device, work); });
}

}  // namespace airfilm::bench
