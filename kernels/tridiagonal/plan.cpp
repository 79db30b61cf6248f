#include <algorithm>

#include "airfilm/tridiagonal.hpp"
#include "kernels/executor.hpp"
#include "kernels/text.hpp"
#include "kernels/tridiagonal/engine.hpp"
#include "kernels/tridiagonal/layout.hpp"

namespace airfilm::tridiagonal {

struct Plan::State {
  Device device;
  Problem problem;
  Batch batch;
  Batch factors;  ///< The distinct matrices.
  bool has_factors = false;
  std::unique_ptr<Engine> engine;
  Allocation scratch, statuses, factor_memory;

  bool on_gpu() const { return device.backend == Backend::cuda; }

  void* checked(const void* data, const char* name) const {
    const std::size_t alignment =
        on_gpu() ? bytes_of(problem.element)
                 : with_element(problem.element, [](auto value) { return alignof(decltype(value)); });
    require(data != nullptr, name, " is a null pointer");
    require(reinterpret_cast<std::uintptr_t>(data) % alignment == 0, name, " is not aligned to ", alignment, " bytes");
    if constexpr (AIRFILM_CUDA) {
      if (on_gpu()) require_on_card(device, data, name);
    }
    return const_cast<void*>(data);
  }

  Batch with_bands(const void* lower, const void* diagonal, const void* upper) const {
    Batch bound = batch;
    (problem.transposed ? bound.upper : bound.lower).data = checked(lower, "lower");
    bound.diagonal.data = checked(diagonal, "diagonal");
    (problem.transposed ? bound.lower : bound.upper).data = checked(upper, "upper");
    return bound;
  }

  void solve(Batch bound, const void* rhs, void* solution) const {
    bound.rhs.data = checked(rhs, "rhs");
    bound.solution.data = checked(solution, "solution");
    const auto apart = [&](const Operand& other) {
      return !may_overlap_solution(bound, other, bytes_of(problem.element));
    };
    require(apart(bound.lower) && apart(bound.diagonal) && apart(bound.upper), "the solution overlaps a band");
    require((rhs == solution && laid_out_alike(bound.rhs, bound.solution)) || apart(bound.rhs),
            "the solution overlaps rhs without being the same array");
    engine->solve(device, bound, scratch.get());
  }

  void reserve_factors(Executor& executor) {
    factors = distinct_matrices(batch);
    constexpr std::size_t alignment = 256;
    const std::size_t bytes =
        (factors.systems() * factors.length * bytes_of(problem.element) / alignment + 1) * alignment;
    factor_memory = executor.allocate(4 * bytes);
    auto* next = static_cast<std::byte*>(factor_memory.get());
    for (Operand* band : {&factors.lower, &factors.diagonal, &factors.upper, &factors.pivots}) {
      band->data = next;
      next += bytes;
    }
  }
};

Plan::Plan(const Device& device, const Problem& problem)
    : state_(std::make_unique<State>(State{device, problem, describe(problem)})) {
  State& state = *state_;
  const auto executor = Executor::on(device);
  state.device.threads = executor->device().threads;
  if (systems() == 0) return;
  if constexpr (AIRFILM_CUDA) {
    if (state.on_gpu()) state.engine = cuda_engine(state.device, state.batch, problem.element, problem.method);
  }
  if (!state.on_gpu()) state.engine = cpu_engine(state.device, state.batch, problem.element, problem.method);
  state.scratch = executor->allocate(state.engine->scratch_bytes);
  state.statuses = executor->allocate(systems());
  state.batch.status.data = state.statuses.get();
  if (problem.factored) state.reserve_factors(*executor);
  executor->synchronize();
}

Plan::Plan(Plan&& other) noexcept = default;
Plan& Plan::operator=(Plan&& other) noexcept = default;
Plan::~Plan() = default;

void Plan::solve(const void* lower, const void* diagonal, const void* upper, const void* rhs, void* solution) {
  if (systems() > 0) state_->solve(state_->with_bands(lower, diagonal, upper), rhs, solution);
}

void Plan::factor(const void* lower, const void* diagonal, const void* upper) {
  State& state = *state_;
  require(state.problem.factored, "this plan has no room for factors: set Problem::factored");
  if (systems() > 0) {
    // A trial solve, which stores nothing, finds the matrices that need pivoting.
    Batch trial = state.with_bands(lower, diagonal, upper);
    trial.rhs = trial.diagonal;
    state.engine->solve(state.device, trial, state.scratch.get());
    state.engine->factor(state.device, trial, state.factors);
  }
  state.has_factors = true;
}

void Plan::solve(const void* rhs, void* solution) {
  require(state_->has_factors, "there are no factors to solve with: call factor first");
  if (systems() == 0) return;
  Batch bound = state_->batch;
  for (const auto band : {&Batch::lower, &Batch::diagonal, &Batch::upper, &Batch::pivots}) {
    bound.*band = state_->factors.*band;
  }
  state_->solve(bound, rhs, solution);
}

std::vector<Status> Plan::statuses() const {
  if (!state_->on_gpu()) return {device_statuses(), device_statuses() + systems()};
  std::vector<Status> all(systems());
  if constexpr (AIRFILM_CUDA) {
    if (!all.empty()) fetch_from_card(state_->device, all.data(), device_statuses(), all.size());
  }
  return all;
}

void Plan::check() const {
  const std::vector<Status> all = statuses();
  const auto failed = [](Status status) { return status == Status::singular || status == Status::not_finite; };
  const auto first = std::ranges::find_if(all, failed);
  if (first == all.end()) return;
  throw Error(Fault::no_answer, text(std::ranges::count_if(all, failed), " of ", all.size(),
                                     " tridiagonal systems failed; the first is system ", first - all.begin(),
                                     *first == Status::singular ? ", which is singular" : ", which is not finite"));
}

const Status* Plan::device_statuses() const { return static_cast<const Status*>(state_->statuses.get()); }

void Plan::set_stream(void* stream) { state_->device.stream = stream; }

std::int64_t Plan::systems() const { return state_->batch.systems(); }

Method Plan::method() const { return state_->engine ? state_->engine->method : Method::thomas; }

std::span<std::byte> Plan::scratch() const {
  return {static_cast<std::byte*>(state_->scratch.get()), state_->engine ? state_->engine->scratch_bytes : 0};
}

}  // namespace airfilm::tridiagonal
