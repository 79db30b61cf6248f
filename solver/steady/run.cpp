#include "solver/steady/run.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "kernels/text.hpp"
#include "solver/motion/matrix3.hpp"

namespace airfilm {
namespace {

/// A slider that rises by more than this share of its length has left the disk.
constexpr double lift_off = 0.05;
constexpr int most_aimed_steps = 30;
/// Of steps in a row whose linear solve gets nowhere. Each has taken as many cycles as it may.
constexpr int most_stalled_steps = 4;

/// Below this gap the molecules' repulsion stiffens faster than their attraction: a balance there is stuck, not flying.
double sticking_gap(const Forces& forces) {
  if (!forces.intermolecular || !(forces.intermolecular->attraction > 0)) return 0;
  return std::pow(0.4 * forces.intermolecular->repulsion / forces.intermolecular->attraction, 1.0 / 6);
}

/// A grid has converged roughly when a step changes the pressures by less than this, and the gaps by three times that.
/// What is left counts as the grid's error, so it must stay well below a tolerance that the grid is to meet.
double rough_change(const Grid& grid) {
  constexpr double loosest = 0.01;
  if (!grid.refines()) return loosest;
  return std::clamp(grid.tolerance.value_or(Grid::default_tolerance) / 5, 1e-6, loosest);
}

const Case& checked(const Case& problem) {
  check(problem);
  return problem;
}

}  // namespace

Run::Run(const Case& problem, Search search) : problem_(&checked(problem)), search_(search), shape_(problem.slider) {
  const bool searches = problem.suspension && search == Search::anywhere;
  guesses_ = searches ? first_guesses(problem, shape_) : std::vector{*problem.attitude};
  start({guesses_[0]});
  if (lowest_.height <= 0) {
    throw Error(Fault::no_answer, text("the gap closes at this attitude: it is ", size_and_place(lowest_)));
  }
}

void Run::start(const Attempt& attempt) {
  attitude_ = attempt.start;
  approach_ = attempt.approach;
  given_up_ = attempt.given_up;
  lowest_ = shape_.lowest(attitude_);
  steps_ = idle_moves_ = stalled_steps_ = 0;
  last_change_ = drift_ = 1;
  last_reduction_ = 0;
  precise_ = false;
}

void Run::begin_grid(NodeCounts nodes, bool last) {
  nodes_ = nodes;
  last_grid_ = last;
  film_settled_ = has_solution_;
  first_cause_.clear();
  const bool searches = problem_->suspension && search_ == Search::anywhere;
  std::vector<Attitude> starts = guesses_;
  if (has_solution_) starts.insert(starts.begin(), searches ? attitude_ : guesses_[0]);
  attempts_ = Attempts(starts, searches || (problem_->suspension && last) ? Approach::settle : Approach::hold,
                       grids_given_up_, last);
  start(*attempts_.next());
  state_ = State::iterating;
}

void Run::observe(const Residual& residual) {
  const double fall = residual.rms / residual_.rms;
  residual_ = residual;
  history_.push_back({nodes_, residual.largest, history_.empty() ? 0 : history_.back().load, attitude_});
  if (!std::isfinite(residual.rms)) {
    return fail(
        Error(Fault::no_answer, text("the residual is not a number after ", steps_, " steps on ", nodes_[0], " x ",
                                     nodes_[1], " nodes, with the least gap ", size_and_place(lowest_))));
  }
  frozen_ = (residual.largest > 2 && (steps_ > 0 || film_settled_)) || last_reduction_ > 0.5;
  // The last step measured the error before it. What is left of that error is at most what is left of the residual.
  const double tolerance = problem_->solver.tolerance;
  const double error = last_change_ * (fall < 1 ? std::max(fall, last_reduction_) : 1);
  if (!std::exchange(unconfirmed_, false) && precise_ && residual.largest <= tolerance && error <= tolerance) {
    state_ = State::converged;
  } else if (steps_ >= problem_->solver.max_iterations || stalled_steps_ > most_stalled_steps ||
             (approach_ == Approach::aim && steps_ > most_aimed_steps)) {
    give_up(text("no convergence in ", steps_, " steps on ", nodes_[0], " x ", nodes_[1], " nodes: the residual is ",
                 residual.largest, ", with the least gap ", size_and_place(lowest_)),
            false);
  }
}

bool Run::needs_preparation() const { return frozen_ || drift_ > 0.2; }

Request Run::request(int side) const {
  const bool adi = problem_->solver.method == SolverSettings::Method::adi;
  if (side > 0) {
    if (!flies() || !film_settled_ || frozen_) return {};
    return {adi ? 1e-4 : 0.02, false};
  }
  // ADI leaves a smooth error under a small residual, so it must go much further for a step to measure the error.
  if (adi) return {1e-5};
  if (!precise_) return {0.1};
  const double enough = 0.3 * problem_->solver.tolerance / std::max(residual_.largest, last_change_ * last_reduction_);
  return {std::min(std::max(enough, residual_.largest), 0.1)};
}

Step Run::step(const Loads& loads, std::span<const Standing> standings) {
  if (needs_preparation()) drift_ = 0;
  history_.back().load = loads.film.normal;
  history_.back().cycles = std::ranges::max(standings, {}, &Standing::iterations).iterations;
  ++steps_;
  if (!std::isfinite(loads.rms_change + standings[0].residual + determinant(loads.film_stiffness))) {
    give_up(text("the linear solver broke down on ", nodes_[0], " x ", nodes_[1], " nodes"), false);
    return {};
  }

  Move move{.whole = !flies() && !frozen_};
  // A move on a rough film could throw the slider out of a balance that it only just has.
  const bool calm = search_ == Search::anywhere ? loads.rms_change < 0.15 : loads.largest_change < 0.01;
  if (flies() && !frozen_ && film_settled_ && calm) {
    move = next_move(*problem_, shape_, attitude_, lowest_, loads, approach_);
    if (search_ == Search::anywhere && loads.rms_change < 0.05)
      attempts_.visit(attitude_, move.imbalance, loads.film.normal - 2 * loads.negative_load);
    attitude_ = moved(attitude_, move.change, *problem_);
    lowest_ = shape_.lowest(attitude_);
    idle_moves_ = !move.whole && move.size < 1e-4 ? idle_moves_ + 1 : 0;
  }
  film_settled_ = film_settled_ || loads.rms_change < 0.2;
  last_change_ = move.whole ? std::max(loads.largest_change, move.size) : 1;
  last_reduction_ = standings[0].residual;
  stalled_steps_ = last_reduction_ > 0.9 ? stalled_steps_ + 1 : 0;
  drift_ += last_change_;

  if (problem_->suspension) check_flight();
  const double rough = rough_change(problem_->grid);
  if (is(State::iterating) && move.whole && last_reduction_ < 1 && loads.rms_change < rough && move.size < 3 * rough)
    finish_rough(loads);
  return {true, move.change};
}

void Run::check_flight() {
  const Slider& slider = problem_->slider;
  const double highest =
      std::abs(attitude_.height) + std::abs(attitude_.pitch) * slider.length + std::abs(attitude_.roll) * slider.width;
  if (lowest_.height < crash_gap) {
    give_up(text("the slider cannot carry the load: the gap closes at ", place(lowest_.at)));
  } else if (lowest_.height < sticking_gap(problem_->forces)) {
    give_up(text("there is no stable flight: the slider sticks to the disk at ", place(lowest_.at)));
  } else if (highest > lift_off * slider.length) {
    give_up(text("the film cannot balance the load and torques: the slider tips away from the disk, lowest at ",
                 place(lowest_.at)));
  } else if (idle_moves_ > 5) {
    give_up(text("the only balance found is unstable: height ", attitude_.height * 1e9, " nm, pitch ",
                 attitude_.pitch * 1e6, " urad, roll ", attitude_.roll * 1e6, " urad"));
  }
}

void Run::give_up(const std::string& cause, bool physical) {
  if (first_cause_.empty()) first_cause_ = cause, physical_cause_ = physical;
  answers_.clear();
  has_solution_ = false;
  if (const std::optional<Attempt> attempt = attempts_.next()) {
    start(*attempt);
    film_settled_ = false;
    state_ = State::restarting;
  } else if (!attempts_.deserves_finer_grid()) {
    if (!physical_cause_) return fail(Error(Fault::no_answer, first_cause_));
    const bool doubtful = attempts_.near_miss() || std::min(nodes_[0], nodes_[1]) < 200;
    const std::string doubt = text("; that is on ", nodes_[0], " x ", nodes_[1], " nodes, and a finer grid may differ");
    fail(NoFlight(first_cause_ + (flies() && doubtful ? doubt : "")));
  } else {
    ++grids_given_up_;
    state_ = State::paused;
  }
}

void Run::fail(const Error& error) {
  failure_ = error;
  cannot_fly_ = dynamic_cast<const NoFlight*>(&error) != nullptr;
  state_ = State::failed;
}

void Run::finish_rough(const Loads& loads) {
  has_solution_ = true;
  if (given_up_) {
    ++grids_given_up_;
    state_ = State::paused;
    return;
  }
  const double load = loads.film.normal + loads.correction[0];
  const Answer answer{load, std::max(std::abs(load), -0.1 * loads.negative_load), attitude_};
  if (precise_) answers_.pop_back();
  answers_.push_back(answer);

  const Grid& grid = problem_->grid;
  if (!grid.refines()) {
    precise_ = last_grid_;
  } else {
    const double wanted = grid.tolerance.value_or(Grid::default_tolerance);
    // Where even the finest grid misses the default, its answer stands, with its error stated.
    precise_ = (answers_.size() >= 3 && *error_estimate() <= wanted) || (last_grid_ && !grid.tolerance);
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
  // Steps in the gap make the convergence first order, for which the error equals the last difference. The difference
  // before it guards against two grids that agree by chance.
  return std::max(difference(1), answers_.size() > 2 ? difference(2) / 6 : 0);
}

Request Run::last_request(int side) const {
  if (side == 0 || !(problem_->analysis.stiffness || problem_->suspension)) return {};
  const bool adi = problem_->solver.method == SolverSettings::Method::adi;
  return {adi ? 1e-6 : (problem_->analysis.stiffness ? 1e-5 : 2e-3), false};
}

bool Run::confirm(Loads loads) {
  if (!problem_->suspension) return true;
  loads.correction = {};
  const double remaining = next_move(*problem_, shape_, attitude_, lowest_, loads, Approach::aim).size;
  if (!(remaining > problem_->solver.tolerance)) return true;
  last_change_ = remaining;
  ++steps_;
  state_ = State::iterating;
  unconfirmed_ = true;
  return false;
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
    throw NoFlight(text("the only balance found is unstable, with the least gap ", size_and_place(lowest_)));
  }
  return result;
}

}  // namespace airfilm
