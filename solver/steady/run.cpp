#include "solver/steady/run.hpp"

#include <algorithm>
#include <cmath>

#include "kernels/text.hpp"
#include "solver/knob.hpp"

namespace airfilm {
namespace {

/// A slider that rises by more than this share of its length has left the disk.
constexpr double lift_off = 0.05;

const Case& checked(const Case& problem) {
  check(problem);
  return problem;
}

}  // namespace

Run::Run(const Case& problem, Search search) : problem_(&checked(problem)), search_(search), shape_(problem.slider) {
  guesses_ = flies() ? first_guesses(problem, shape_) : std::vector{*problem.attitude};
  start_from(guesses_[0]);
  if (lowest_.height <= 0) {
    throw Error(Fault::no_answer,
                text("the gap closes at this attitude: it is ", lowest_.height * 1e9, " nm at ", place(lowest_.at)));
  }
}

void Run::start_from(const Attitude& attitude) {
  attitude_ = attitude;
  lowest_ = shape_.lowest(attitude);
  steps_ = idle_moves_ = 0;
  last_change_ = drift_ = 1;
  precise_ = false;
}

void Run::begin_grid(NodeCounts nodes, bool last) {
  nodes_ = nodes;
  last_grid_ = last;
  film_settled_ = has_solution();
  first_cause_.clear();
  next_guess_ = has_solution() && problem_->suspension && search_ == Search::anywhere ? 0 : 1;
  start_from(has_solution() ? attitude_ : guesses_[0]);
  state_ = State::iterating;
}

void Run::observe(const Residual& residual) {
  const double fall = residual.rms / residual_.rms;
  residual_ = residual;
  history_.push_back({nodes_, residual.largest, history_.empty() ? 0 : history_.back().load, attitude_});
  if (!std::isfinite(residual.rms)) {
    return fail(Error(Fault::no_answer,
                      text("the residual is not a number after ", steps_, " steps on ", nodes_[0], " x ", nodes_[1],
                           " nodes, with the least gap ", lowest_.height * 1e9, " nm at ", place(lowest_.at))));
  }
  // The last step measured the error before it. What is left of that error is at most what is left of the residual.
  const double tolerance = problem_->solver.tolerance;
  const double error = last_change_ * (fall < 1 ? std::max(fall, last_reduction_) : 1);
  if (precise_ && residual.largest <= tolerance && error <= tolerance) {
    state_ = State::converged;
  } else if (steps_ >= problem_->solver.max_iterations) {
    give_up(text("no convergence in ", steps_, " steps on ", nodes_[0], " x ", nodes_[1], " nodes: the residual is ",
                 residual.largest, ", with the least gap ", lowest_.height * 1e9, " nm at ", place(lowest_.at)));
  }
}

bool Run::needs_preparation() const { return drift_ > KNOB("DRIFT", 0.2); }

Request Run::request(int side) const {
  const bool adi = problem_->solver.method == SolverSettings::Method::adi;
  if (side > 0) {
    if (!flies() || !film_settled_) return {};
    return {adi ? 1e-4 : KNOB("STOL", 0.02), false};
  }
  // ADI leaves a smooth error under a small residual, so it must go much further for a step to measure the error.
  if (adi) return {1e-5};
  if (!precise_) return {KNOB("ROUGH", 0.1)};
  const double enough =
      KNOB("ENOUGH", 0.3) * problem_->solver.tolerance / std::max(residual_.largest, last_change_ * last_reduction_);
  return {std::min(std::max(enough, KNOB("FORCE", 1) * residual_.largest), 0.1)};
}

Step Run::step(const Loads& loads, std::span<const Standing> standings) {
  if (needs_preparation()) drift_ = 0;
  history_.back().load = loads.film.normal;
  history_.back().cycles = std::ranges::max(standings, {}, &Standing::iterations).iterations;
  if (KNOB("TRACE", 0))
    fprintf(stderr, "%4d res %.1e %.1e cyc %d(%.0e) %d %d %d chg %.1e %.1e h %.4g %.4g %.4g gap %.3g load %.6g\n",
            nodes_[0], residual_.largest, residual_.rms, standings[0].iterations, standings[0].residual,
            standings[1 % standings.size()].iterations, standings[2 % standings.size()].iterations,
            standings[3 % standings.size()].iterations, loads.largest_change, loads.rms_change, attitude_.height * 1e9,
            attitude_.pitch * 1e6, attitude_.roll * 1e6, lowest_.height * 1e9, loads.total[0] + loads.correction[0]);
  ++steps_;
  if (!std::isfinite(loads.rms_change + standings[0].residual)) {
    give_up(text("the linear solver broke down on ", nodes_[0], " x ", nodes_[1], " nodes"));
    return {};
  }

  Move move{.whole = !flies()};
  if (flies() && film_settled_ && loads.rms_change < KNOB("HOLD", 0.15)) {
    move = next_move(*problem_, shape_, attitude_, lowest_, loads);
    attitude_ = moved(attitude_, move.change, *problem_);
    lowest_ = shape_.lowest(attitude_);
    idle_moves_ = !move.whole && move.size < 1e-4 ? idle_moves_ + 1 : 0;
  }
  film_settled_ = film_settled_ || loads.rms_change < KNOB("SETTLED", 0.2);
  last_change_ = move.whole ? std::max(loads.largest_change, move.size) : 1;
  last_reduction_ = standings[0].residual;
  drift_ += last_change_;

  if (problem_->suspension) check_flight();
  if (is(State::iterating) && move.whole && last_reduction_ < 1 && loads.rms_change < KNOB("RMS", 0.01) &&
      move.size < KNOB("MOVE", 0.03))
    finish_rough(loads);
  return {true, move.change};
}

void Run::check_flight() {
  const Slider& slider = problem_->slider;
  const double highest =
      std::abs(attitude_.height) + std::abs(attitude_.pitch) * slider.length + std::abs(attitude_.roll) * slider.width;
  if (lowest_.height < crash_gap) {
    give_up(text("the slider cannot carry the load: the gap closes at ", place(lowest_.at)));
  } else if (highest > lift_off * slider.length) {
    give_up(text("the film cannot balance the load and torques: the slider tips away from the disk, lowest at ",
                 place(lowest_.at)));
  } else if (idle_moves_ > 5) {
    give_up(text("the only balance found is unstable: height ", attitude_.height * 1e9, " nm, pitch ",
                 attitude_.pitch * 1e6, " urad, roll ", attitude_.roll * 1e6, " urad"));
  }
}

void Run::give_up(const std::string& cause) {
  if (first_cause_.empty()) first_cause_ = cause;
  answers_.clear();
  if (next_guess_ < guesses_.size()) {
    start_from(guesses_[next_guess_++]);
    film_settled_ = false;
    state_ = State::restarting;
  } else if (last_grid_ || ++grids_given_up_ == 3) {
    fail(Error(Fault::no_answer, first_cause_));
  } else {
    state_ = State::paused;  // A grid this coarse may lack a balance that a finer one has.
  }
}

void Run::fail(const Error& error) {
  failure_ = error;
  state_ = State::failed;
}

void Run::finish_rough(const Loads& loads) {
  const double load = loads.film.normal + loads.correction[0];
  const Answer answer{load, std::max(std::abs(load), -0.1 * loads.negative_load), attitude_};
  if (precise_) answers_.pop_back();
  answers_.push_back(answer);

  const Grid& grid = problem_->grid;
  if (grid.nodes || !grid.x.empty()) {
    precise_ = last_grid_;
  } else {
    const double wanted = grid.tolerance.value_or(Grid::default_tolerance);
    precise_ = answers_.size() >= 3 && *error_estimate() <= wanted;
    if (!precise_ && last_grid_) {
      return fail(Error(Fault::no_answer,
                        text("grid.tolerance of ", 100 * wanted, "% is not met on ", nodes_[0], " x ", nodes_[1],
                             " nodes: the estimated error is ", 100 * error_estimate().value_or(1), "%")));
    }
  }
  if (!precise_) state_ = State::paused;
}

std::optional<double> Run::error_estimate() const {
  if (answers_.size() < 2 || search_ == Search::near_guess) return {};
  const GapGauge gauge(*problem_, attitude_, lowest_);
  const auto difference = [&](std::size_t back) {
    const Answer& finer = answers_[answers_.size() - back];
    const Answer& coarser = answers_[answers_.size() - back - 1];
    if (problem_->suspension) return gauge(change_between(coarser.attitude, finer.attitude, *problem_));
    return finer.load == coarser.load ? 0 : std::abs(finer.load - coarser.load) / answers_.back().load_scale;
  };
  // At second order the error is a third of the last difference, but steps in the gap make the order lower. The
  // difference before it guards against two grids that agree by chance.
  return std::max(difference(1) / 2, answers_.size() > 2 ? difference(2) / 8 : 0);
}

Request Run::last_request(int side) const {
  if (side == 0 || !(problem_->analysis.stiffness || problem_->suspension)) return {};
  const bool adi = problem_->solver.method == SolverSettings::Method::adi;
  return {adi ? 1e-6 : (problem_->analysis.stiffness ? 1e-5 : KNOB("KTOL", 2e-3)), false};
}

Result Run::result(const Loads& loads, std::span<const Standing> standings) const {
  const Force& film = loads.film;
  const Point pivot = problem_->pivot();
  Result result{.residual = residual_.largest,
                .error_estimate = error_estimate(),
                .attitude = attitude_,
                .min_gap = lowest_,
                .load = film.normal,
                .negative_load = loads.negative_load,
                .center_of_force = film.normal == 0 ? problem_->slider.middle()
                                                    : Point{pivot.x + film.pitch_moment / film.normal,
                                                            pivot.y + film.roll_moment / film.normal},
                .max_pressure = loads.max_pressure,
                .min_pressure = loads.min_pressure,
                .forces = loads.by_name(),
                .history = history_};
  result.history.back().load = film.normal;
  if (!std::isfinite(loads.total[0] + loads.total[1] + loads.total[2])) {
    throw Error(Fault::no_answer, "the forces on the slider are not finite");
  }
  if (standings.size() == 1 || last_request(1).tolerance < 0) return result;

  for (int side = 1; side < 4; ++side) {
    if (!(standings[side].residual <= last_request(side).tolerance)) {
      throw Error(Fault::no_answer, text("the stiffness did not converge: its residual is ", standings[side].residual));
    }
  }
  result.stiffness = loads.film_stiffness;
  result.total_stiffness = with_suspension(loads.stiffness, *problem_);
  if (problem_->suspension && !is_stable(*result.total_stiffness, problem_->slider)) {
    throw Error(Fault::no_answer, text("the only balance found is unstable, with the least gap ", lowest_.height * 1e9,
                                       " nm at ", place(lowest_.at)));
  }
  return result;
}

}  // namespace airfilm
