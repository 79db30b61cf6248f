#include "airfilm/study.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <numeric>
#include <thread>
#include <utility>

#include "kernels/cards.hpp"
#include "solver/steady/maps.hpp"
#include "solver/steady/steady_solver.hpp"
#include "solver/studies/plan.hpp"

namespace airfilm {
namespace {

using Clock = std::chrono::steady_clock;
using CaseAt = std::function<Case(std::size_t)>;

/// What the lanes and the calling thread share: the cases still to start, and the answers still to take.
class Exchange {
 public:
  Exchange(std::vector<std::size_t> waiting, int lanes, std::size_t room)
      : waiting_(std::move(waiting)), lanes_(lanes), room_(room) {
    std::ranges::sort(waiting_, std::greater{});
  }

  std::optional<std::size_t> next() {
    const std::lock_guard lock(mutex_);
    if (waiting_.empty() || stopped_) return {};
    const std::size_t index = waiting_.back();
    waiting_.pop_back();
    return index;
  }

  void put_back(std::span<const std::size_t> indices) {
    const std::lock_guard lock(mutex_);
    waiting_.insert(waiting_.end(), indices.begin(), indices.end());
  }

  /// Waits while the caller is behind, so that answers do not pile up.
  void deliver(SolvedCase solved) {
    std::unique_lock lock(mutex_);
    emptied_.wait(lock, [&] { return answers_.size() < room_ || stopped_; });
    answers_.push_back(std::move(solved));
    filled_.notify_one();
  }

  /// A lane's last call, with the exception that ended it, if any.
  void retire(const std::exception_ptr& failure) {
    const std::lock_guard lock(mutex_);
    if (failure) failure_ = failure;
    --lanes_;
    filled_.notify_one();
  }

  /// The answers that come within a short wait; nothing once the lanes have retired and all are taken.
  std::optional<std::vector<SolvedCase>> collect() {
    std::unique_lock lock(mutex_);
    filled_.wait_for(lock, std::chrono::milliseconds(20), [&] { return !answers_.empty() || lanes_ == 0; });
    if (failure_) std::rethrow_exception(failure_);
    if (answers_.empty() && lanes_ == 0) return {};
    emptied_.notify_all();
    return std::exchange(answers_, {});
  }

  void stop() {
    const std::lock_guard lock(mutex_);
    stopped_ = true;
    emptied_.notify_all();
  }
  bool stopped() const { return stopped_; }

  /// Once the lanes have retired: the cases that none could take.
  std::vector<std::size_t> left_over() { return std::move(waiting_); }

 private:
  std::mutex mutex_;
  std::condition_variable filled_, emptied_;
  std::vector<std::size_t> waiting_;  ///< The next is the last.
  std::vector<SolvedCase> answers_;
  std::exception_ptr failure_;
  int lanes_;
  std::size_t room_;
  std::atomic<bool> stopped_ = false;
};

/// One thread's solver, which takes batches of cases from the exchange until none are left.
class Lane {
 public:
  Lane(Exchange& exchange, const CaseAt& case_at, Device device, const Plan& plan, bool maps)
      : exchange_(exchange), case_at_(case_at), device_(device), plan_(plan), maps_(maps) {
    device_.threads = plan.threads;
  }

  void work() {
    while (!exchange_.stopped() && fill_batch()) {
      try {
        solve_batch();
      } catch (const Error& error) {
        // Most likely the memory ran out. Another lane, or a smaller plan, may have enough.
        steady_.reset();
        if (!plan_.is_least() || exchange_.stopped()) return exchange_.put_back(indices_);
        exchange_.deliver({indices_[0], error});
      }
    }
  }

 private:
  /// Takes the next cases that can share their launches, and returns whether there were any.
  bool fill_batch() {
    cases_.clear();
    indices_.clear();
    while (std::ssize(cases_) < plan_.batch) {
      const std::optional<std::size_t> index = exchange_.next();
      if (!index) break;
      try {
        Case problem = case_at_(*index);
        if (!cases_.empty() && Layout::of(problem) != Layout::of(cases_[0])) {
          exchange_.put_back({&*index, 1});
          break;
        }
        cases_.push_back(std::move(problem));
        indices_.push_back(*index);
      } catch (const Error& error) {
        exchange_.deliver({*index, error});
      }
    }
    return !cases_.empty();
  }

  /// Leaves in `indices_` the cases that it has not delivered.
  void solve_batch() {
    const Clock::time_point start = Clock::now();
    if (!executor_) executor_ = Executor::on(device_);
    if (!steady_) steady_.emplace(*executor_);
    std::vector<Outcome> outcomes = steady_->solve(cases_, [&](const Iteration&) { return !exchange_.stopped(); });
    const double seconds = std::chrono::duration<double>(Clock::now() - start).count() / std::ssize(cases_);
    for (int c = std::ssize(cases_) - 1; c >= 0; --c, indices_.pop_back()) {
      SolvedCase solved{indices_[c], std::move(outcomes[c])};
      if (auto* result = std::get_if<Result>(&solved.outcome)) {
        const Run& run = steady_->run(c);
        result->seconds = seconds;
        if (maps_)
          solved.maps = download_maps(*executor_, steady_->stage_of(c), c, cases_[c], run.shape(), run.attitude());
      }
      exchange_.deliver(std::move(solved));
    }
  }

  Exchange& exchange_;
  const CaseAt& case_at_;
  Device device_;
  Plan plan_;
  bool maps_;
  std::unique_ptr<Executor> executor_;
  std::optional<SteadySolver> steady_;
  std::vector<Case> cases_;
  std::vector<std::size_t> indices_;
};

/// Runs a plan's lanes. However it goes out of scope, it stops them and waits for them.
class Lanes {
 public:
  explicit Lanes(Exchange& exchange) : exchange_(exchange) {}
  Lanes(const Lanes&) = delete;
  Lanes& operator=(const Lanes&) = delete;
  ~Lanes() { exchange_.stop(); }

  void start(const CaseAt& case_at, const Device& device, const Plan& plan, bool maps) {
    threads_.emplace_back([this, &case_at, device, plan, maps] {
      try {
        settle_on(device);
        Lane(exchange_, case_at, device, plan, maps).work();
        exchange_.retire(nullptr);
      } catch (...) {
        exchange_.retire(std::current_exception());
      }
    });
  }

 private:
  Exchange& exchange_;
  std::vector<std::jthread> threads_;
};

/// A sweep over the grid has its largest case at one end.
std::size_t most_nodes(std::size_t count, const CaseAt& case_at) {
  std::size_t nodes = 0;
  for (const std::size_t index : {std::size_t{0}, count - 1}) {
    try {
      const Case problem = case_at(index);
      check(problem);
      nodes = std::max(nodes, expected_nodes(problem.grid));
    } catch (const Error&) {
      continue;  // It will be that case's outcome.
    }
  }
  return nodes > 0 ? nodes : expected_nodes({});
}

}  // namespace

void solve_each(std::size_t count, const CaseAt& case_at, const std::function<void(SolvedCase)>& take,
                const Device& device, const StudyOptions& options) {
  if (count == 0) return;
  if (device.backend == Backend::cuda) Device::cuda(device.index);  // An unusable card fails the call, not each case.
  std::vector<std::size_t> waiting(count);
  std::iota(waiting.begin(), waiting.end(), 0);
  std::size_t finished = 0;
  for (Plan plan = Plan::of(device, count, most_nodes(count, case_at), options); !waiting.empty();
       plan = plan.halved()) {
    Exchange exchange(std::move(waiting), plan.lanes, options.maps ? plan.lanes : plan.lanes * plan.batch + 64);
    Lanes lanes(exchange);
    for (int lane = 0; lane < plan.lanes; ++lane) lanes.start(case_at, device, plan, options.maps);
    while (std::optional<std::vector<SolvedCase>> answers = exchange.collect()) {
      for (SolvedCase& solved : *answers) take(std::move(solved));
      finished += answers->size();
      if (options.progress && !options.progress(finished)) throw Error(Fault::no_answer, "the study was cancelled");
    }
    waiting = exchange.left_over();
  }
}

std::vector<Outcome> solve_all(std::span<const Case> cases, const Device& device, const StudyOptions& options) {
  std::vector<Outcome> outcomes(cases.size());
  StudyOptions without_maps = options;
  without_maps.maps = false;
  solve_each(
      cases.size(), [&](std::size_t index) { return cases[index]; },
      [&](SolvedCase solved) { outcomes[solved.index] = std::move(solved.outcome); }, device, without_maps);
  return outcomes;
}

}  // namespace airfilm
