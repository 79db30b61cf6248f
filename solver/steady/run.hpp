#pragma once

#include <optional>
#include <string>
#include <vector>

#include "airfilm/solver.hpp"
#include "solver/linear/krylov.hpp"
#include "solver/steady/attempts.hpp"

namespace airfilm {

/// A failure that is the slider's: it has no stable balance. Any other failure is the solver's.
struct NoFlight : Error {
  explicit NoFlight(const std::string& cause) : Error(Fault::no_answer, cause) {}
};

/// The decisions in one case's Newton iteration, grid after grid. It sees only numbers; SteadySolver moves the fields.
///
/// On each grid it first converges roughly, which is enough to adapt the next grid and to estimate the error, and on
/// the last grid it then goes on to the case's tolerance.
class Run {
 public:
  enum class State {
    iterating,
    restarting,  ///< Wants ambient pressure, for another first guess.
    paused,      ///< Has converged roughly on this grid, or given up on it.
    converged,
    failed,
  };

  enum class Search {
    anywhere,
    /// Only from the case's attitude, which is held until the last grid, because a coarser one may lack that balance.
    near_guess,
  };

  /// The case must outlive the run. Throws if it is bad.
  explicit Run(const Case& problem, Search search = Search::anywhere);

  const Case& problem() const { return *problem_; }
  const Shape& shape() const { return shape_; }
  const Attitude& attitude() const { return attitude_; }
  State state() const { return state_; }
  bool is(State state) const { return state_ == state; }
  const std::vector<Iteration>& history() const { return history_; }
  const Error& failure() const { return *failure_; }
  /// Whether the failure is a NoFlight.
  bool cannot_fly() const { return cannot_fly_; }

  /// Whether the last grid left a solution to start from.
  bool has_solution() const { return has_solution_; }
  void begin_grid(NodeCounts nodes, bool last);
  void resume() { state_ = State::iterating; }

  /// Takes the residual at the present state.
  void observe(const Residual& residual);
  /// Far from the answer Newton's method can run away, so the next step takes Γ as fixed (see Conditions::frozen).
  bool wants_frozen() const { return frozen_; }
  /// Whether the Jacobian has changed enough to need new coarse levels.
  bool needs_preparation() const;
  Request request(int side) const;
  /// Takes what the linear solves gave, and moves the attitude.
  Step step(const Loads& loads, std::span<const Standing> standings);
  void fail(const Error& error);

  /// What to solve for once converged, and the result from that. Throws if it is not to be trusted.
  Request last_request(int side) const;
  /// The film can converge ahead of the attitude. If the final loads show that, the run goes back to iterating.
  bool confirm(Loads loads);
  Result result(const Loads& loads, std::span<const Standing> standings) const;

 private:
  /// A grid's answer.
  struct Answer {
    double load, load_scale;
    Attitude attitude;
  };

  bool flies() const { return approach_ != Approach::hold; }
  void start(const Attempt& attempt);
  void check_flight();
  void give_up(const std::string& cause, bool physical = true);
  void finish_rough(const Loads& loads);
  std::optional<double> error_estimate() const;

  const Case* problem_;
  Search search_;
  Shape shape_;
  std::vector<Attitude> guesses_;
  Attempts attempts_;
  Approach approach_ = Approach::hold;
  Attitude attitude_;
  LowestPoint lowest_;

  State state_ = State::paused;
  NodeCounts nodes_{};
  bool last_grid_ = false;
  bool has_solution_ = false;
  bool given_up_ = false;  ///< On this grid: the attitude is held, and no answer.
  bool precise_ = false;
  bool frozen_ = false;
  bool unconfirmed_ = false;
  bool film_settled_ = false;  ///< Until it has, the attitude waits.
  int steps_ = 0;              ///< Since the last start.
  int idle_moves_ = 0;
  int stalled_steps_ = 0;
  int grids_given_up_ = 0;
  Residual residual_;
  double last_change_ = 1;     ///< The largest relative change of a pressure or gap in the last step.
  double last_reduction_ = 1;  ///< Of the residual, by the last step's linear solve.
  double drift_ = 1;           ///< The sum of the changes since the coarse levels were made.

  std::vector<Answer> answers_;  ///< Of the grids since the last that had none.
  std::vector<Iteration> history_;
  std::string first_cause_;
  bool physical_cause_ = false;
  bool cannot_fly_ = false;
  std::optional<Error> failure_;
};

}  // namespace airfilm
