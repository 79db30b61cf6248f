// Times a study, and checks some of its cases against single solves that the CPU reference verifies.

#include <fmt/format.h>
#include <sys/resource.h>

#include <cmath>

#include "airfilm/reference.hpp"
#include "bench/case.hpp"
#include "bench/main.hpp"
#include "bench/timing.hpp"
#include "io/study/table.hpp"

namespace airfilm::bench {
namespace {

constexpr std::size_t checked_cases = 4;

bool agrees_with_single_solves(const io::Design& design, const StudyResult& study, const Device& device) {
  Solver solver(device);
  double largest = 0;
  bool verified = true;
  for (std::size_t k = 0; k < checked_cases; ++k) {
    const std::size_t index = k * (design.size() - 1) / (checked_cases - 1);
    const Case problem = design.case_at(index);
    const Result alone = solver.solve(problem);
    verified = verified && reference::verify(problem, alone, solver.maps()).failures.empty();
    for (const auto& [name, value] : {std::pair{"min_gap", alone.min_gap.height}, {"load", alone.load}}) {
      largest = std::max(largest, std::abs(study.at(name).values[index] / value - 1));
    }
  }
  fmt::print("  {} cases differ from single solves by at most {:.1e}; the reference {} those\n", checked_cases, largest,
             verified ? "accepts" : "REJECTS");
  return verified && largest <= design.case_at(0).solver.tolerance;
}

bool time_study(const CaseFile& file, const Device& device, const StudyOptions& options) {
  Solver(device).solve(file.resolve());  // Starts the device, and loads the kernels.
  const auto start = std::chrono::steady_clock::now();
  io::Design design(file);
  design.settle_grid(device);
  io::Table table(design.size());
  io::solve_records(design, table.unfinished_cases(), device, options, [&](const io::Record& one) { table.add(one); });
  const StudyResult study = io::result_of(design, std::move(table), Provenance::of(device));
  const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  fmt::print("{} cases on {}: {:.3f} s, {:.3f} ms a case, {} failed, peak host memory {} MiB\n", design.size(),
             device.name(), seconds, 1e3 * seconds / design.size(), study.failures.size(), usage.ru_maxrss / 1024);
  return study.failures.empty() && agrees_with_single_solves(design, study, device);
}

/// Checks one of them against central differences on the same nodes.
bool time_sensitivities(Case problem, const Device& device) {
  Solver solver(device);
  Result result;
  const auto solve = [&] { result = solver.solve(problem); };
  problem.analysis.sensitivities = false;
  const double plain = warm_seconds(solve);
  problem.analysis.sensitivities = true;
  const double more = warm_seconds(solve) - plain;
  const std::size_t count = result.sensitivities.size();
  const double rate = std::ranges::find(result.sensitivities, "slider.crown", &Sensitivity::key)->attitude.pitch;

  constexpr double step = 2e-10;
  problem.grid = {.x = result.x, .y = result.y};
  problem.analysis = {};
  problem.slider.crown += step;
  const double above = solver.solve(problem).attitude.pitch;
  problem.slider.crown -= 2 * step;
  const double error = std::abs((above - solver.solve(problem).attitude.pitch) / (2 * step) / rate - 1);
  fmt::print(
      "on {}: a solve {:.2f} ms; {} sensitivities {:.2f} ms more, or {:.2f} solves; pitch by crown is {:.1e} off\n",
      device.name(), 1e3 * plain, count, 1e3 * more, more / plain, error);
  return error < 2e-3;
}

}  // namespace

int run(int argc, char** argv) {
  CaseOptions given{.threads = 0};
  bool sensitivities = false;
  StudyOptions options;
  CLI::App app("Times a sweep or a tolerance study");
  given.add_to(app);
  app.add_option("--threads", given.threads, "CPU threads");
  app.add_option("--batch", options.batch, "Cases in each launch");
  app.add_option("--lanes", options.lanes, "Batches under way at once");
  app.add_flag("--sensitivities", sensitivities, "Time the sensitivities of the case itself instead");
  CLI11_PARSE(app, argc, argv);

  const CaseFile file = given.file();
  const Device device = given.device();
  return (sensitivities ? time_sensitivities(file.resolve(), device) : time_study(file, device, options)) ? 0 : 1;
}

}  // namespace airfilm::bench
