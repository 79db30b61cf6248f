// `airfilm run` for a case with a `transient` block.

#include <fmt/core.h>

#include "airfilm/solver.hpp"
#include "airfilm/transient_file.hpp"
#include "apps/commands.hpp"
#include "apps/progress.hpp"
#include "io/words.hpp"

namespace airfilm::cli {
namespace {

using Status = Ending::Status;

/// Keeps a forgotten --resume from costing the hours that a stopped run took.
void refuse_to_start_over(const std::string& path, const Case& problem) {
  bool stopped = false;
  try {
    const Status status = TransientReader(path).ending().status;
    stopped = (status == Status::running || status == Status::interrupted) &&
              read_result(path, WithMaps::no).problem == problem;
  } catch (const Error&) {
    return;  // No run can go on from such a file.
  }
  require(!stopped, io::printable(path),
          " holds a stopped run of this case; add --resume to go on with it, or delete it to start again");
}

class TransientRun {
 public:
  TransientRun(const RunOptions& options, const Case& problem, double duration)
      : options_(options), path_(options.output.value_or("")), duration_(duration), start_{problem} {
    if (options.output) writer_.emplace(path_);
    std::error_code ignored;
    if (options.resume && std::filesystem::exists(path_, ignored)) {
      resume();
    } else {
      begin();
    }
  }

  /// Takes the steps that are left, or as many as it may.
  void follow() {
    if (!solver_) return;
    const Interrupt interrupt(options_.caller);
    const Stopwatch watch;
    digest_.ending = step_on(*solver_, watch, interrupt);
    digest_.seconds = watch.seconds();
    // The summary comes first, so that a full disk does not cost the numbers too.
    print_summary();
    if (writer_) writer_->end(*solver_, digest_.ending);
  }

  void conclude(const Stopwatch& watch) const {
    if (!solver_) print_summary();
    if (writer_) write_xdmf(path_);
    if (options_.json) *options_.caller.out << transient_json(start_, digest_, watch.seconds());
    if (digest_.ending.status == Status::finished) return;
    const char* kept = digest_.ending.status == Status::interrupted ? "; --resume goes on from there" : "";
    throw Printed(Fault::no_answer,
                  digest_.ending.cause + (writer_ ? text("; ", io::printable(path_), " holds the history", kept) : ""));
  }

 private:
  void begin() {
    if (options_.resume) tell(io::printable(path_) + " does not exist yet, so the run starts from the beginning");
    if (!writer_) tell("note: without -o, the history is not kept");
    const Case& problem = start_.problem;
    require(!problem.analysis.modes || steady_start(problem).suspension == problem.suspension,
            "transient.start holds the slider, so analysis.modes would lack its suspension; remove one of them");
    if (writer_) refuse_to_start_over(path_, start_.problem);
    const Device device = choose_device(options_.device);
    {
      Solver steady(device);
      start_.result = steady.solve(steady_start(start_.problem), progress_lines(options_.caller));
      start_.maps = steady.maps();
    }
    start_.provenance = Provenance::of(device);
    const TransientSolver& solver = solver_.emplace(start_.problem, start_.result, start_.maps, device);
    digest_.add(solver.sample());
    if (writer_) writer_->begin(start_, solver);
  }

  void resume() {
    const std::optional<Checkpoint> checkpoint = read_earlier();
    if (!checkpoint) return tell(io::printable(path_) + " holds the whole run already");
    const Device device = choose_device(options_.device);
    if (device.backend == Backend::cuda ? device.name() != start_.provenance.device
                                        : start_.provenance.backend != "cpu") {
      tell("note: the run began on " + io::printable(start_.provenance.device) +
           ", so the last digits may differ from those of an unbroken run");
    }
    solver_.emplace(start_.problem, *checkpoint, device);
    if (writer_) writer_->resume();
    tell(fmt::format("going on from step {}, at {:.6g} us", digest_.last.number, digest_.last.time * 1e6));
  }

  std::optional<Checkpoint> read_earlier() {
    const TransientReader earlier(path_);
    StoredResult stored = read_result(path_, WithMaps::no);
    require(stored.problem == start_.problem, io::printable(path_),
            " holds a run of another case; --resume needs the same case file and the same --set");
    start_ = std::move(stored);
    earlier.for_each_sample([&](const Sample& sample) { digest_.add(sample); });
    digest_.ending = earlier.ending();
    return earlier.checkpoint();
  }

  Ending step_on(TransientSolver& solver, const Stopwatch& watch, const Interrupt& interrupt) {
    const Sample& last = digest_.last;
    ProgressBar bar(last.time / duration_);
    for (double saved = 0; !solver.finished();) {
      if (interrupt.requested()) {
        return {Status::interrupted, fmt::format("the run was interrupted at {:.6g} us", last.time * 1e6)};
      }
      try {
        digest_.add(solver.advance());
      } catch (const Error& error) {
        if (error.fault() != Fault::no_answer) throw;
        return {Status::failed, error.what()};
      }
      if (writer_) writer_->record(solver);
      if (writer_ && watch.seconds() >= saved + options_.checkpoint_seconds) {
        writer_->checkpoint(solver);
        saved = watch.seconds();
      }
      bar.update(last.time / duration_, [&] {
        return fmt::format("{:.6g} us, step {}, minimum gap {:.4g} nm", last.time * 1e6, last.number,
                           last.min_gap.height * 1e9);
      });
    }
    const std::optional<Crash>& crash = solver.crash();
    if (!crash) return {Status::finished};
    return {Status::crashed,
            fmt::format("the slider crashed into the disk at {:.6g} us, at x = {:.5g} um, y = {:.5g} um",
                        crash->time * 1e6, crash->at.x * 1e6, crash->at.y * 1e6),
            crash};
  }

  void print_summary() const {
    if (!options_.json) *options_.caller.out << transient_summary(start_, digest_) << std::flush;
  }

  const RunOptions& options_;
  std::string path_;
  double duration_;
  StoredResult start_;
  TransientDigest digest_;
  std::optional<TransientWriter> writer_;
  std::optional<TransientSolver> solver_;  ///< Absent if the file holds the whole run.
};

}  // namespace

void run_transient(const RunOptions& options, const Case& problem, const Stopwatch& watch) {
  TransientRun run(options, problem, problem.transient ? problem.transient->duration : 0);
  run.follow();
  run.conclude(watch);
}

}  // namespace airfilm::cli
