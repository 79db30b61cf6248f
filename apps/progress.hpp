#pragma once

// What long runs share: a clock, a progress bar, and Ctrl-C.

#include <chrono>
#include <csignal>
#include <functional>
#include <string>

#include "airfilm/solver.hpp"

namespace airfilm::cli {

struct Caller;

class Stopwatch {
 public:
  double seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start_ = Clock::now();
};

/// For a steady solve. It says nothing in a short run, and a line every two seconds or so in a long one.
Progress progress_lines(const Caller& caller);

/// Shows the share done and the time left on standard error: in place on a terminal, and else as a line now and then.
/// A short run shows nothing.
class ProgressBar {
 public:
  /// `done` is the share that a resumed run starts with.
  explicit ProgressBar(double done = 0);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  /// Costs a look at the clock, unless it is time to show something; only then does it call `detail`.
  void update(double done, const std::function<std::string()>& detail);

 private:
  Stopwatch watch_;
  double first_;
  bool on_terminal_;
  double due_;
  bool drawn_ = false;
};

/// While one lives, a first Ctrl-C or SIGTERM only sets `requested`, so that the run can stop in good order. A second
/// ends the process. A caller with a `stop` of its own is asked instead.
class Interrupt {
 public:
  explicit Interrupt(const Caller& caller);
  Interrupt(const Interrupt&) = delete;
  Interrupt& operator=(const Interrupt&) = delete;
  ~Interrupt();

  bool requested() const;

 private:
  const Caller& caller_;
  struct sigaction earlier_interrupt_ {
  }, earlier_termination_{};
};

}  // namespace airfilm::cli
