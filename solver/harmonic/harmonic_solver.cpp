#include "solver/harmonic/harmonic_solver.hpp"

#include <algorithm>
#include <numbers>

#include "kernels/launch.hpp"
#include "kernels/text.hpp"
#include "solver/harmonic/parts.hpp"

namespace airfilm {
namespace {

constexpr double two_pi = 2 * std::numbers::pi;
constexpr std::complex<double> real_parts{1, 0}, imaginary_parts{0, 1}, no_response{0, 0};

/// Stands in for zero, where the damping is a limit. The imaginary parts are then a derivative by a complex step: they
/// are tiny from the start, so they keep their relative precision.
constexpr double lowest_angular_frequency = 1e-3;
constexpr double impedance_residual = 1e-5;
constexpr int most_rounds = 60;
/// Beyond this damping ratio a root lies among the film's own, where the linear systems are singular.
constexpr double most_damping = 0.95;

[[noreturn]] void fail_at(double frequency) {
  throw Error(Fault::no_answer, text("the film's response at ", frequency, " Hz did not converge"));
}

}  // namespace

HarmonicSolver::HarmonicSolver(Executor& executor, const Film& film, LoadMeter& meter, Systems<float> steady,
                               OpenSides open, bool multigrid)
    : executor_(executor),
      film_(film),
      meter_(meter),
      steady_(steady),
      multigrid_(multigrid),
      storage_(executor, film),
      linear_(executor, film.unknowns().extent.with_planes(slots), open, 3, multigrid),
      responses_(executor, film.pressure().extent().with_planes(3 * slots)),
      shifts_(executor, slots) {}

void HarmonicSolver::prepare() {
  storage_.measure();
  storage_.share();
}

void HarmonicSolver::analyse(int c, const Case& problem, Result& result) {
  result.impedance = impedance(c, problem);
  if (problem.analysis.modes) result.modes = modes(c, problem);
}

std::vector<Impedance> HarmonicSolver::impedance(int c, const Case& problem) {
  const std::vector<double>& frequencies = problem.analysis.frequencies;
  const Wanted film_alone{.sides = 4};
  std::vector<Impedance> found;
  for (std::size_t first = 0; first < frequencies.size(); first += slots) {
    const int count = static_cast<int>(std::min<std::size_t>(slots, frequencies.size() - first));
    std::array<Query, slots> queries{};
    for (int slot = 0; slot < count; ++slot) {
      queries[slot] = {{0, std::max(two_pi * frequencies[first + slot], lowest_angular_frequency)},
                       {impedance_residual}};
    }
    const std::array<bool, slots> solved = respond(c, queries);
    for (int slot = 0; slot < count; ++slot) {
      if (!solved[slot]) fail_at(frequencies[first + slot]);
      found.push_back({frequencies[first + slot], measure(c, problem, film_alone, slot, real_parts).stiffness,
                       measure(c, problem, film_alone, slot, imaginary_parts / queries[slot].shift.imag()).stiffness});
    }
  }
  return found;
}

std::vector<Mode> HarmonicSolver::modes(int c, const Case& problem) {
  Wanted wanted = forces_of(problem, 4, false);
  wanted.shear = wanted.shear && problem.slider.thickness > 0;
  if (!respond(c, {Query{ModeSearch::first_shift, {1e-2}}})[0]) fail_at(ModeSearch::first_shift.imag() / two_pi);
  // The forces that follow the gap itself show in each measurement, but belong to the real part alone.
  const Matrix3 direct = measure(c, problem, wanted, 0, no_response).stiffness;
  const auto impedance_in = [&](int slot) {
    const Matrix3 real = measure(c, problem, wanted, slot, real_parts).stiffness;
    const Matrix3 imaginary = measure(c, problem, wanted, slot, imaginary_parts).stiffness;
    ComplexMatrix3 sum;
    for (int row = 0; row < 3; ++row) {
      for (int column = 0; column < 3; ++column) {
        sum[row][column] = {real[row][column], imaginary[row][column] - direct[row][column]};
      }
    }
    return sum;
  };

  const ComplexMatrix3 first = impedance_in(0);
  std::array searches{ModeSearch(problem, 0, first), ModeSearch(problem, 1, first), ModeSearch(problem, 2, first)};
  std::array<bool, slots> solved{};
  for (int round = 0; !std::ranges::all_of(searches, &ModeSearch::converged); ++round) {
    std::array<Query, slots> queries{};
    for (int slot = 0; slot < slots; ++slot) {
      const ModeSearch& search = searches[slot];
      if (search.converged()) continue;
      if (round == most_rounds || !(search.mode().damping_ratio < most_damping)) {
        throw Error(Fault::no_answer,
                    text("mode ", slot + 1, " of 3 was not found: the slider may creep or drift in place of ringing; ",
                         "analysis.frequencies gives the film's stiffness and damping"));
      }
      queries[slot] = {search.shift(), {search.tolerance(), !solved[slot]}};
    }
    solved = respond(c, queries);
    for (int slot = 0; slot < slots; ++slot) {
      if (searches[slot].converged()) continue;
      searches[slot].take(solved[slot] ? std::optional(impedance_in(slot)) : std::nullopt);
    }
  }
  std::vector<Mode> found{searches[0].mode(), searches[1].mode(), searches[2].mode()};
  std::ranges::sort(found, {}, &Mode::frequency);
  return found;
}

/// Leaves the responses to z, pitch and roll in the slots that have a request, and returns which have met it.
auto HarmonicSolver::respond(int c, const std::array<Query, slots>& queries) -> std::array<bool, slots> {
  std::vector<Shift<Complex<float>>> shifts;
  std::vector<int> changed;
  std::vector<Request> requests;
  for (const auto& [shift, request] : queries) {
    const bool asked = request.tolerance >= 0;
    shifts.push_back({asked ? c : -1, {shift.real(), shift.imag()}});
    changed.push_back(asked ? 1 : 0);
    // ADI leaves a smooth error under a small residual.
    requests.insert(requests.end(), 3, {request.tolerance * (multigrid_ ? 1 : 0.1), request.from_zero});
  }
  shifts_.set(executor_, shifts);
  storage_.add(shifts_.data(), steady_, {linear_.matrices(), linear_.rhs()});
  linear_.prepare(changed);
  const std::vector<Standing> standings = linear_.solve(film_.unknowns().of(responses_), requests);
  std::array<bool, slots> solved{true, true, true};
  for (std::size_t side = 0; side < requests.size(); ++side) {
    solved[side / 3] = solved[side / 3] && standings[side].residual <= requests[side].tolerance;
  }
  return solved;
}

/// The loads with responses that are these multiples of the real and imaginary parts of those in a slot.
Loads HarmonicSolver::measure(int c, const Case& problem, const Wanted& wanted, int slot,
                              std::complex<double> weights) {
  for_each(executor_, responses_.extent().with_planes(3),
           TakePart{responses_, film_.responses(), 3 * slot, 4 * c + 1, weights.real(), weights.imag()});
  std::vector<Wanted> all(film_.pressure().extent().planes);
  all[c] = wanted;
  meter_.measure(all);
  executor_.synchronize();
  return meter_.loads(c, problem);
}

}  // namespace airfilm
