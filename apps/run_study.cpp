// `airfilm run` of a case file with a sweep, a tolerance or a touchdown.

#include <fmt/core.h>
#include <omp.h>

#include <algorithm>
#include <thread>

#include "apps/commands.hpp"
#include "apps/progress.hpp"
#include "apps/ranks.hpp"
#include "io/result/xdmf.hpp"
#include "io/storage/files.hpp"
#include "io/study/journal.hpp"
#include "io/study/study_writer.hpp"
#include "io/study/table.hpp"
#include "io/words.hpp"

namespace airfilm::cli {
namespace {

namespace fs = std::filesystem;

/// Each rank takes the next of its machine's GPUs, and its share of the cores.
Device device_of(const Ranks& ranks, DeviceOptions options) {
  if (ranks.size() == 1) return choose_device(options);
  options.turn = ranks.local_rank();
  const int share = std::max(1, static_cast<int>(std::thread::hardware_concurrency()) / ranks.local_size());
  if (options.threads == 0) options.threads = std::min(share, omp_get_max_threads());
  return choose_device(options, fmt::format("rank {} of {}: ", ranks.rank(), ranks.size()));
}

/// Neighbouring cases cost about the same, so dealing them out in turn evens the work.
std::vector<std::size_t> share_of(const Ranks& ranks, const std::string& waiting) {
  std::vector<std::size_t> indices;
  for (std::size_t index = 0, turn = 0; index < waiting.size(); ++index) {
    if (waiting[index] != 0 && turn++ % ranks.size() == static_cast<std::size_t>(ranks.rank()))
      indices.push_back(index);
  }
  return indices;
}

/// Whoever passes --resume expects to lose nothing. Beside a journal, the result is one that was to be replaced anyway.
void refuse_to_resume_another(const fs::path& output, const CaseFile& file) {
  std::error_code ignored;
  if (!looks_like_result(output) || fs::exists(io::Journal::path_for(output), ignored)) return;
  require(is_study_result(output) && read_study(output).file.yaml() == file.yaml(), io::printable(output.string()),
          " holds a run of another case; leave out --resume to replace it, or choose another name");
}

/// The files that a study writes. Making it fails at once if one of them cannot be written.
class Outputs {
 public:
  Outputs(const RunOptions& options, const CaseFile& file) : options_(options) {
    for (const auto& path : {options.output, options.csv}) {
      if (!path) continue;
      for (const fs::path& input : file.inputs) io::require_distinct(*path, input);
    }
    require(
        !options.output || !options.csv || fs::weakly_canonical(*options.output) != fs::weakly_canonical(*options.csv),
        "--csv and --output name the same file");
    if (options.csv) refuse_to_replace_result(*options.csv);
    if (options.output) result_claim_.emplace(*options.output);
    if (options.output && options.resume) refuse_to_resume_another(*options.output, file);
    if (options.csv) csv_claim_.emplace(*options.csv);
  }

  /// The table comes first, so that a full disk does not cost the numbers too.
  void deliver(const StudyResult& result, io::Journal* fields, double solve_seconds, const Stopwatch& watch) const {
    if (!options_.json) *options_.caller.out << study_summary(result) << std::flush;
    if (options_.output) {
      io::write_study(*options_.output, result, fields);
      std::error_code ignored;
      fs::remove(io::xdmf_beside(*options_.output), ignored);  // It would describe the result that was replaced.
    }
    if (options_.csv) write_study_csv(*options_.csv, result);
    if (options_.json) *options_.caller.out << study_json(result, solve_seconds, watch.seconds());
  }

 private:
  const RunOptions& options_;
  std::optional<io::OutputClaim> result_claim_, csv_claim_;
};

/// The root's account of the cases: it takes its own and those of the other ranks.
class Collector {
 public:
  Collector(const io::Design& design, const Ranks& ranks, io::Journal* journal)
      : ranks_(ranks), journal_(journal), size_(design.size()), table_(size_) {
    if (journal != nullptr) journal->replay([&](const io::Record& record) { table_.add(record); });
    if (table_.finished() > 0) tell(fmt::format("resuming: {} of the {} cases are done", table_.finished(), size_));
    bar_.emplace(share_done());
  }

  /// A flag for each case.
  std::string waiting() const {
    std::string flags(size_, 0);
    for (const std::size_t index : table_.unfinished_cases()) flags[index] = 1;
    return flags;
  }

  void take(io::Record record) {
    table_.add(record);
    // A failure of the device says nothing about the case, so the next run tries it again.
    if (record.status == static_cast<int>(Fault::system)) {
      device_failed_ = true;
    } else if (journal_ != nullptr) {
      journal_->append(std::move(record));
    }
  }

  /// Throws if the user has asked to stop.
  void attend(const Interrupt& interrupt) {
    while (const std::optional<std::string> bytes = ranks_.poll()) take(io::Record::unpacked(*bytes));
    bar_->update(share_done(),
                 [&] { return fmt::format("{} of {} cases, {} failed", table_.finished(), size_, table_.failed()); });
    if (!interrupt.requested()) return;
    throw Error(Fault::no_answer, fmt::format("stopped after {} of the {} cases; {}", table_.finished(), size_,
                                              journal_ != nullptr ? "the same command goes on from there"
                                                                  : "with -o, a stopped study can go on later"));
  }

  io::Table await_the_rest(const Interrupt& interrupt) {
    for (; table_.finished() < size_; std::this_thread::sleep_for(std::chrono::milliseconds(2))) attend(interrupt);
    bar_.reset();
    return std::move(table_);
  }
  bool device_failed() const { return device_failed_; }

 private:
  double share_done() const { return static_cast<double>(table_.finished()) / static_cast<double>(size_); }

  const Ranks& ranks_;
  io::Journal* journal_;
  std::size_t size_;
  io::Table table_;
  std::optional<ProgressBar> bar_;
  bool device_failed_ = false;
};

void judge(const StudyResult& result, bool device_failed) {
  if (device_failed)
    throw Printed(Fault::system, result.shortfall() + ", some through the device or for want of memory");
  if (!result.shortfall().empty()) throw Printed(Fault::no_answer, result.shortfall());
}

void lead(io::Design& design, const RunOptions& options, const Ranks& ranks, const Stopwatch& watch) {
  const Outputs outputs(options, design.file());
  const std::string study = io::fingerprint(design.file(), options.fields);
  const auto journal = options.output ? std::make_unique<io::Journal>(*options.output, study) : nullptr;
  Collector collector(design, ranks, journal.get());
  ranks.broadcast(study);
  const std::vector<std::size_t> share = share_of(ranks, ranks.broadcast(collector.waiting()));
  const Device device = device_of(ranks, options.device);

  const Stopwatch solving;
  design.settle_grid(device);
  std::optional<Interrupt> interrupt(std::in_place, options.caller);
  const auto attend = [&](std::size_t) {
    collector.attend(*interrupt);
    return true;
  };
  io::solve_records(design, share, device, {.progress = attend, .maps = options.fields},
                    [&](io::Record record) { collector.take(std::move(record)); });
  Provenance provenance = Provenance::of(device);
  if (ranks.size() > 1) provenance.device += fmt::format(", as the first of {} ranks", ranks.size());
  const StudyResult result = io::result_of(design, collector.await_the_rest(*interrupt), provenance);
  interrupt.reset();
  ranks.finish();
  outputs.deliver(result, options.fields ? journal.get() : nullptr, solving.seconds(), watch);
  if (journal && !collector.device_failed()) journal->remove();
  judge(result, collector.device_failed());
}

void follow(io::Design& design, const RunOptions& options, const Ranks& ranks) {
  require(ranks.broadcast("") == io::fingerprint(design.file(), options.fields), "rank ", ranks.rank(),
          " has read another study than rank 0");
  const std::vector<std::size_t> share = share_of(ranks, ranks.broadcast(""));
  const Device device = device_of(ranks, options.device);
  design.settle_grid(device);
  io::solve_records(design, share, device, {.maps = options.fields},
                    [&](const io::Record& record) { ranks.send_to_root(record.packed()); });
  ranks.finish();
}

void search_alone(const io::Design& design, const RunOptions& options, const Stopwatch& watch) {
  const Outputs outputs(options, design.file());
  const Device device = choose_device(options.device);
  const Stopwatch solving;
  double due = 2;
  const StudyResult result = solve_study(design.file(), device, [&](std::size_t, std::size_t) {
    if (const double now = solving.seconds(); now >= due) {
      tell(fmt::format("{:.0f} s: following the slider along {}", now, io::printable(design.approach()->key)));
      due = now + 10;
    }
    return !options.caller.stop || !options.caller.stop();
  });
  outputs.deliver(result, nullptr, solving.seconds(), watch);
  judge(result, false);
}

}  // namespace

void run_study(const RunOptions& options, const CaseFile& file, const Stopwatch& watch) {
  io::Design design(file);
  require(!options.fields || !design.approach(),
          "--fields does not apply to a search for touchdown; run the case at the value found");
  const Ranks ranks =
      options.caller.stop ? Ranks() : Ranks::launched();  // A host program may have its own use for MPI.
  if (design.is_path()) {
    ranks.finish();
    if (ranks.rank() == 0) search_alone(design, options, watch);
  } else if (ranks.rank() == 0) {
    lead(design, options, ranks, watch);
  } else {
    follow(design, options, ranks);
  }
}

}  // namespace airfilm::cli
