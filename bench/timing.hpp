#pragma once

#include <algorithm>
#include <chrono>
#include <vector>

namespace airfilm::bench {

/// The median seconds of `work`, after one run to warm up: at least three runs, and more for up to `budget` seconds.
template <class Work>
double warm_seconds(const Work& work, double budget = 0.3) {
  work();
  std::vector<double> times;
  for (double spent = 0; times.size() < 3 || spent < budget; spent += times.back()) {
    const auto start = std::chrono::steady_clock::now();
    work();
    times.push_back(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  }
  std::ranges::sort(times);
  return times[times.size() / 2];
}

}  // namespace airfilm::bench
