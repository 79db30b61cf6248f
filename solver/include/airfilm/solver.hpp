#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <variant>
#include <vector>

#include "airfilm/case.hpp"
#include "airfilm/device.hpp"
#include "airfilm/error.hpp"
#include "airfilm/result.hpp"

namespace airfilm {

/// Called after each Newton step. Returning false cancels the solve, which then throws Fault::no_answer.
using Progress = std::function<bool(const Iteration&)>;

/// The answer to one case of many, or why it has none.
using Outcome = std::variant<Result, Error>;

/// Solves the steady Reynolds equation of a slider,
///
///     ∇·q = 0,   q = p h U / 2 - p h³ Q / (12 μ) ∇p,
///
/// at a fixed attitude or in flight. It keeps its memory between solves, so a later solve is faster than the first;
/// the answer does not depend on earlier ones. One thread uses a solver at a time, and solvers share nothing.
class Solver {
 public:
  explicit Solver(const Device& device = Device::best());
  Solver(Solver&& other) noexcept;
  Solver& operator=(Solver&& other) noexcept;
  ~Solver();

  const Device& device() const;

  /// Throws Error if the case is bad or has no trustworthy answer.
  Result solve(const Case& problem, const Progress& progress = {});

  /// Copies the fields of the last solve to the host.
  Maps maps() const;

  /// The memory that the solver holds on its device.
  std::size_t allocated_bytes() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace airfilm
