#include <fmt/format.h>

#include "airfilm/reference.hpp"
#include "airfilm/transient_file.hpp"
#include "apps/commands.hpp"

namespace airfilm::cli {
namespace {

void pronounce(const std::string& subject, const reference::Verdict& verdict) {
  if (!verdict.failures.empty()) {
    throw Error(Fault::no_answer,
                fmt::format("{} fails the check:\n  {}", subject, fmt::join(verdict.failures, "\n  ")));
  }
  std::cout << fmt::format(
      "{} holds: the CPU reference finds a residual of {:.1e} (limit {:.1e}), largest at ({:.5g}, {:.5g}) um\n",
      subject, verdict.residual, verdict.limit, verdict.worst.x * 1e6, verdict.worst.y * 1e6);
}

void verify_run(const std::string& path, const StoredResult& start) {
  const TransientReader run(path);
  pronounce("the steady start of " + path, reference::verify(steady_start(start.problem), start.result, start.maps));
  std::vector<Attitude> attitudes;  // Of the history, at the snapshots' times.
  const std::vector<double> times = run.snapshot_times();
  run.for_each_sample([&](const Sample& sample) {
    if (attitudes.size() < times.size() && sample.time == times[attitudes.size()]) attitudes.push_back(sample.attitude);
  });
  for (std::size_t k = 0; k < times.size(); ++k) {
    const Snapshot snapshot = run.snapshot(k);
    const std::string subject = fmt::format("its step at {:.6g} us", times[k] * 1e6);
    if (run.ending().crash && k + 1 == times.size()) {
      std::cout << subject << " is the crash, and is not checked\n";
      continue;
    }
    reference::Verdict verdict = reference::verify_step(start.problem, start.result.x, start.result.y, snapshot);
    if (k >= attitudes.size() || attitudes[k] != snapshot.attitude) {
      verdict.failures.emplace_back("the history does not have the snapshot's time and attitude");
    }
    pronounce(subject, verdict);
  }
  if (times.empty()) tell("note: the run has stored no snapshot yet, so no step was checked");
}

}  // namespace

void verify(const std::string& path) {
  const StoredResult stored = read_result(path);
  if (holds_transient(path)) return verify_run(path, stored);
  pronounce(path, reference::verify(stored.problem, stored.result, stored.maps));
}

}  // namespace airfilm::cli
