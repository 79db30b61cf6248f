#include "apps/progress.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cmath>

#include "apps/commands.hpp"

namespace airfilm::cli {
namespace {

std::atomic<bool> interrupted;

std::string duration(double seconds) {
  if (seconds < 100) return fmt::format("{:.0f} s", std::ceil(seconds));
  return seconds < 6000 ? fmt::format("{:.0f} min", seconds / 60) : fmt::format("{:.1f} h", seconds / 3600);
}

}  // namespace

Progress progress_lines(const Caller& caller) {
  constexpr double interval = 2;
  return [&caller, watch = Stopwatch(), due = interval](const Iteration& step) mutable {
    if (caller.stop && caller.stop()) return false;
    const double elapsed = watch.seconds();
    if (elapsed < due) return true;
    due = elapsed + interval;
    tell(fmt::format("{:.0f} s: {} x {} nodes, residual {:.1e}, load {:.5g} mN, height {:.5g} nm", elapsed,
                     step.nodes[0], step.nodes[1], step.residual, step.load * 1e3, step.attitude.height * 1e9));
    return true;
  };
}

ProgressBar::ProgressBar(double done)
    : first_(done), on_terminal_(::isatty(STDERR_FILENO) != 0), due_(on_terminal_ ? 0.5 : 2) {}

ProgressBar::~ProgressBar() {
  if (drawn_) std::cerr << "\r\033[K";
}

void ProgressBar::update(double done, const std::function<std::string()>& detail) {
  const double elapsed = watch_.seconds();
  if (elapsed < due_ || done <= first_) return;
  // The lines of a log grow rarer, so that hours of running do not fill it.
  due_ = elapsed + (on_terminal_ ? 0.2 : std::clamp(elapsed / 10, 2.0, 60.0));
  const std::string words = fmt::format("{:3.0f}%, {} left: {}", std::floor(100 * done),
                                        duration(elapsed * (1 - done) / (done - first_)), detail());
  if (!on_terminal_) return tell(words);
  constexpr int width = 20;
  const std::string filled(std::clamp(static_cast<int>(done * width), 0, width), '#');
  // Wrapping is off while it draws, or a narrow terminal would gain a line each time.
  std::cerr << fmt::format("\r\033[?7l[{:<{}}] {}\033[K\033[?7h", filled, width, words);
  drawn_ = true;
}

Interrupt::Interrupt(const Caller& caller) : caller_(caller) {
  if (caller_.stop) return;
  interrupted = false;
  struct sigaction action {};
  action.sa_handler = [](int) { interrupted = true; };
  action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
  ::sigaction(SIGINT, &action, &earlier_interrupt_);
  ::sigaction(SIGTERM, &action, &earlier_termination_);
}

Interrupt::~Interrupt() {
  if (caller_.stop) return;
  ::sigaction(SIGINT, &earlier_interrupt_, nullptr);
  ::sigaction(SIGTERM, &earlier_termination_, nullptr);
}

bool Interrupt::requested() const { return caller_.stop ? caller_.stop() : interrupted.load(); }

}  // namespace airfilm::cli
