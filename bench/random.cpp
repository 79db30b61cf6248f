// Flies seeded random sliders, and counts how they end. With --errors it also tests the estimate of the grid's error.

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <atomic>
#include <chrono>
#include <map>
#include <mutex>
#include <regex>
#include <thread>

#include "bench/main.hpp"
#include "tests/support/round_trip.hpp"

namespace airfilm::bench {
namespace {

constexpr int many_cycles = 18;

struct Options {
  int first = 0, count = 200, workers = 1, nodes = 0;
  double seconds = 1e9;
  bool gpu = false, everything = false, errors = false;
};

/// The true error of a result divided by its estimate. The truth is a grid four times as fine along each axis.
double error_ratio(Solver& solver, Case problem, const Result& result) {
  problem.grid.nodes = {4 * static_cast<int>(result.x.size()) - 3, 4 * static_cast<int>(result.y.size()) - 3};
  problem.attitude = result.attitude;
  problem.analysis = {};
  const Result truth = solver.solve(problem);
  const double error =
      problem.suspension ? test::gap_difference(problem, result, truth) : std::abs(result.load / truth.load - 1);
  return error / *result.error_estimate;
}

/// What became of one slider.
std::vector<std::string> try_slider(Solver& solver, Solver& finer, int seed, const Options& options) try {
  Case problem = reference::random_slider(seed, options.everything);
  if (options.nodes > 0) problem.grid.nodes = {options.nodes, options.nodes};
  const auto [fixed, flying] = test::round_trip(solver, problem);

  std::vector<std::string> findings{"unstable at its attitude, and so not flown"};
  if (flying) {
    const bool same = test::gap_difference(problem, *flying, fixed) < 0.2;
    findings = {same ? "flies at its attitude" : "flies at another stable balance"};
  }
  const auto note_grid = [&](const char* what, const Result& result) {
    findings.push_back(fmt::format("{} on {:4} nodes a side{}", what, result.x.size(),
                                   result.error_estimate > Grid::default_tolerance ? ", above the tolerance" : ""));
  };
  if (options.nodes == 0) note_grid("fixed", fixed);
  if (options.nodes == 0 && flying) note_grid("flown", *flying);
  const auto note_cycles = [&](const Result& result) {
    const int most = std::ranges::max(result.history, {}, &Iteration::cycles).cycles;
    if (most > many_cycles) findings.push_back(fmt::format("a step took more than {} cycles", many_cycles));
  };
  note_cycles(fixed);
  if (flying) note_cycles(*flying);
  const auto judge = [&](const char* what, const Case& solved, const Result& result) {
    if (!result.error_estimate) return findings.push_back(fmt::format("the {} has no estimate of its error", what));
    const double ratio = error_ratio(finer, solved, result);
    findings.push_back(fmt::format("the {}'s true error is {}", what,
                                   ratio <= 1   ? "within its estimate"
                                   : ratio <= 2 ? "1 to 2 estimates"
                                                : "larger"));
  };
  if (options.errors) judge("load", problem, fixed);
  if (options.errors && flying) judge("attitude", reference::under_its_own_load(problem, fixed), *flying);
  return findings;
} catch (const Error& error) {
  const Attitude drawn = *reference::random_slider(seed, options.everything).attitude;
  fmt::print("seed {} ({:.1f} nm, {:.0f} urad, {:.0f} urad): {}\n", seed, 1e9 * drawn.height, 1e6 * drawn.pitch,
             1e6 * drawn.roll, error.what());
  static const std::regex numbers(R"(-?\d[\d.e+-]*)");
  return {"FAILED: " + std::regex_replace(error.what(), numbers, "#")};
}

}  // namespace

int run(int argc, char** argv) {
  Options options;
  CLI::App app("Flies random sliders under the loads of random attitudes");
  app.add_option("--first", options.first, "The first seed");
  app.add_option("--count", options.count)->check(CLI::Range(1, 100'000'000));
  app.add_option("--nodes", options.nodes, "Along each axis, in place of the default tolerance");
  app.add_option("--workers", options.workers, "Threads, each with a solver of its own")->check(CLI::Range(1, 4096));
  app.add_option("--seconds", options.seconds, "Start no slider after this time");
  app.add_flag("--cuda", options.gpu, "Use the GPU");
  app.add_flag("--everything", options.everything, "Draw walls, gases and forces near contact too");
  app.add_flag("--errors", options.errors, "Compare each error estimate with the true error");
  CLI11_PARSE(app, argc, argv);

  const Device device = options.gpu ? Device::cuda() : Device::cpu(1);
  std::atomic<int> next = options.first;
  const auto end = std::chrono::steady_clock::now() + std::chrono::duration<double>(options.seconds);
  std::mutex mutex;
  std::map<std::string, int> counts;
  const auto work = [&] {
    Solver solver(device), finer(device);  // Each keeps its memory while the grids stay the same.
    for (int seed = next++; seed < options.first + options.count; seed = next++) {
      const std::vector<std::string> findings = try_slider(solver, finer, seed, options);
      const std::scoped_lock lock(mutex);
      for (const std::string& finding : findings) ++counts[finding];
      ++counts["tried"];
      if (std::chrono::steady_clock::now() > end) break;
    }
  };
  std::vector<std::jthread> workers(options.workers);
  for (std::jthread& worker : workers) worker = std::jthread(work);
  workers.clear();

  for (const auto& [finding, count] : counts) fmt::print("{:6}  {}\n", count, finding);
  return counts.begin()->first.starts_with("FAILED") ? 1 : 0;
}

}  // namespace airfilm::bench
