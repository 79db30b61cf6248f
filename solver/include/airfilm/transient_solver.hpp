#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "airfilm/case.hpp"
#include "airfilm/device.hpp"
#include "airfilm/error.hpp"
#include "airfilm/result.hpp"

namespace airfilm {

/// One row of a transient's history.
struct Sample {
  std::int64_t number = 0;  ///< Of the step; zero at the start.
  double time = 0;
  Attitude attitude;  ///< Over the disk's mean plane, which flutter moves.
  Freedoms velocity;
  LowestPoint min_gap;
  std::vector<double> gaps;  ///< At `Slider::points_of_interest`.
  /// Those of `Result::forces`, and "suspension" and "shock" where the case has them. All samples have the same names.
  std::map<std::string, Force> forces;
  double max_pressure = 0, min_pressure = 0;  ///< Absolute.
  double residual = 0;                        ///< As `Result::residual`, with the gas that a cell stores as a flow.
  int iterations = 0, cycles = 0;             ///< Newton steps and multigrid cycles, with those of rejected tries.
};

/// The film at one time. Maps are ny rows of nx.
struct Instant {
  double time = 0;
  Attitude attitude;
  std::vector<double> pressure;  ///< Absolute.
};

struct Snapshot : Instant {
  std::vector<double> gap;
  /// The ends of the two steps before, latest first, on which this step's equations rest. The first step has one, and
  /// the start none.
  std::vector<Instant> before;
};

struct Crash {
  double time = 0;
  Point at;
};

/// All that a run needs, beside its case, to go on. On the same device it then gives the bits of an unbroken run.
struct Checkpoint {
  std::int64_t number = 0;  ///< Of the last sample.
  std::vector<double> x, y;
  std::vector<double> state;  ///< For the solver alone. A case's checkpoints all have the same size.
};

/// The steady case whose answer a transient starts from: the case itself, or with `Transient::start` the same slider
/// held at that attitude.
Case steady_start(const Case& problem);

/// Follows a case's `transient` step by step, by the unsteady Reynolds equation
///
///     ∂(p h)/∂t + ∇·q = 0
///
/// and the slider's three equations of motion, solved together:
///
///     const Result steady = solver.solve(steady_start(problem));
///     TransientSolver run(problem, steady, solver.maps(), solver.device());
///     while (!run.finished()) record(run.advance());
///
/// Its memory does not grow with the run. One thread uses a solver at a time, and solvers share nothing.
class TransientSolver {
 public:
  /// Starts from the answer to `steady_start(problem)`, on its nodes.
  TransientSolver(const Case& problem, const Result& steady, const Maps& maps, const Device& device = Device::best());
  /// Goes on from a checkpoint of the same case. Throws Fault::bad_input if it does not fit the case.
  TransientSolver(const Case& problem, const Checkpoint& checkpoint, const Device& device = Device::best());
  TransientSolver(TransientSolver&& other) noexcept;
  TransientSolver& operator=(TransientSolver&& other) noexcept;
  ~TransientSolver();

  /// The latest sample: that of the start, of the checkpoint, or of the last step.
  const Sample& sample() const;
  /// Whether the run has reached its duration, or crashed.
  bool finished() const;
  /// Present once the slider has touched the disk. The latest sample is then the last of the history.
  const std::optional<Crash>& crash() const;

  /// Takes one step. Throws Fault::no_answer if no step converges; the latest sample and checkpoint then still hold.
  const Sample& advance();

  /// Whether the latest sample is the first at or after one of `Transient::snapshots`.
  bool snapshot_due() const;
  /// Copies the film of the latest sample to the host.
  Snapshot snapshot() const;
  /// Taking one does not change the run.
  Checkpoint checkpoint() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace airfilm
