#include "airfilm/solver.hpp"

#include <chrono>

#include "kernels/text.hpp"
#include "solver/steady/maps.hpp"
#include "solver/steady/steady_solver.hpp"

namespace airfilm {

struct Solver::State {
  explicit State(const Device& chosen) : device(chosen), executor(Executor::on(chosen)), steady(*executor) {}

  Device device;
  std::unique_ptr<Executor> executor;
  SteadySolver steady;
  Case problem;
  bool solved = false;
};

Solver::Solver(const Device& device) : state_(std::make_unique<State>(device)) {}
Solver::Solver(Solver&& other) noexcept = default;
Solver& Solver::operator=(Solver&& other) noexcept = default;
Solver::~Solver() = default;

const Device& Solver::device() const { return state_->device; }

std::size_t Solver::allocated_bytes() const { return state_->executor->allocated_bytes(); }

Result Solver::solve(const Case& problem, const Progress& progress) {
  const auto start = std::chrono::steady_clock::now();
  state_->solved = false;
  state_->problem = problem;
  Outcome outcome = std::move(state_->steady.solve({&state_->problem, 1}, progress)[0]);
  if (const Error* error = std::get_if<Error>(&outcome)) throw *error;
  state_->solved = true;
  auto& result = std::get<Result>(outcome);
  result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return std::move(result);
}

Maps Solver::maps() const {
  require(state_->solved, "there are no maps, because the last solve gave no answer");
  const Run& run = state_->steady.run(0);
  return download_maps(*state_->executor, state_->steady.stage_of(0), 0, run.problem(), run.shape(), run.attitude());
}

}  // namespace airfilm
