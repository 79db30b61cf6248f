// The equations of one time step, as the reference states them.

#include <algorithm>
#include <cmath>
#include <limits>

#include "airfilm/reference.hpp"
#include "kernels/text.hpp"
#include "solver/dynamics/course.hpp"
#include "validation/film.hpp"

namespace airfilm::reference {
namespace {

/// The solver keeps the etched volumes and the faces' shares of them in single precision.
constexpr double rounding = 1e-8;

/// The factors of the values at the given times in the slope, at the first, of the polynomial through them.
std::vector<double> slope_factors(const std::vector<double>& times) {
  std::vector<double> factors(times.size());
  for (std::size_t k = 1; k < times.size(); ++k) {
    factors[k] = 1 / (times[k] - times[0]);
    for (std::size_t other = 1; other < times.size(); ++other) {
      if (other != k) factors[k] *= (times[0] - times[other]) / (times[k] - times[other]);
    }
    factors[0] -= factors[k];
  }
  return factors;
}

/// The share of what the half cell upwind of a face stores that does not pass through the face.
double withheld_share(const Film& film, Node node, int axis, double peclet) {
  const double along = film.disk_velocity(axis, film.place(node)),
               across = film.disk_velocity(1 - axis, film.place(node));
  if (along == 0) return 0;
  const double pe = std::min(std::abs(peclet), 40.0);
  const double share = pe < 1e-3 ? pe / 6 : 1 - 2 / pe + 2 / std::expm1(pe);
  return share * along * along / (along * along + across * across);
}

class StepAudit {
 public:
  StepAudit(const Case& problem, const std::vector<double>& x, const std::vector<double>& y,
            const std::vector<const Instant*>& instants)
      : now_(problem), instants_(instants) {
    const Course course(problem);
    now_.disk = course.disk(instants[0]->time);
    std::vector<double> times;
    for (const Instant* instant : instants) {
      Film& film = films_.emplace_back(now_, instant->attitude, x, y);
      const Terrain terrain = course.terrain(instant->time);
      Nodal heights(film.size());
      for (std::size_t n = 0; n < film.size(); ++n) heights[n] = terrain(x[film.node(n)[0]], y[film.node(n)[1]]);
      film.narrow(heights);
      times.push_back(instant->time);
    }
    factors_ = slope_factors(times);
  }

  const Film& film() const { return films_[0]; }

  Residual residual() const {
    const Nodal& p = instants_[0]->pressure;
    const std::vector<Balance> balances = film().balances(p);
    const Nodal stored = storage(balances);
    Residual worst;
    for (std::size_t n = 0; n < p.size(); ++n) {
      const Node node = film().node(n);
      if (film().held_pressure(node)) continue;
      const double out = balances[n].own * p[n];
      const double in = film().inflow(balances[n], node, 0, p) + film().inflow(balances[n], node, 1, p);
      const double held = factors_[0] * p[n] * (film().half_volume(node, 0, 0) + film().half_volume(node, 0, 1));
      const double ratio = std::abs((out - in + stored[n]) / (out + held));
      if (ratio > worst.value || std::isnan(ratio)) worst = {ratio, film().place(node)};
    }
    return worst;
  }

 private:
  /// How fast half of a node's cell gains gas.
  double gain(Node node, int axis, int ahead) const {
    double rate = 0;
    for (std::size_t k = 0; k < films_.size(); ++k) {
      rate += factors_[k] * instants_[k]->pressure[film().index(node)] * films_[k].half_volume(node, axis, ahead);
    }
    return rate;
  }

  /// What each node's cell stores, with the correction of its faces' flows for that (the complete flux).
  Nodal storage(const std::vector<Balance>& balances) const {
    Nodal stored(film().size());
    for (std::size_t n = 0; n < stored.size(); ++n) {
      const Node node = film().node(n);
      stored[n] += gain(node, 0, 0) + gain(node, 0, 1);
      for (const int axis : {0, 1}) {
        if (node[axis] + 1 == film().count(axis)) continue;
        const Node next = moved(node, axis, 1);
        const double peclet = std::log(balances[film().index(next)].before[axis] / balances[n].after[axis]);
        const double upwind_gain = peclet > 0 ? gain(node, axis, 1) : -gain(next, axis, 0);
        const double flow = -withheld_share(film(), node, axis, peclet) * upwind_gain;
        stored[n] += flow;
        stored[film().index(next)] -= flow;
      }
    }
    return stored;
  }

  Case now_;
  std::vector<const Instant*> instants_;
  std::vector<Film> films_;
  std::vector<double> factors_;
};

/// Why the snapshot cannot go into the equations; empty if it can.
std::string flaw_of(const Case& problem, const std::vector<double>& x, const std::vector<double>& y,
                    const std::vector<const Instant*>& instants) {
  if (!problem.transient) return "the case has no transient";
  for (const std::vector<double>* nodes : {&x, &y}) {
    if (nodes->size() < 3 || !std::is_sorted(nodes->begin(), nodes->end(), std::less_equal{})) {
      return "the nodes along each axis must be 3 or more, and rise";
    }
  }
  if (instants.size() < 3 && instants.back()->time != 0) return "the snapshot lacks the steps before it";
  double later = std::numeric_limits<double>::infinity();
  for (const Instant* instant : instants) {
    const Nodal& p = instant->pressure;
    if (!(instant->time >= 0 && instant->time < later)) return "the times of the snapshot's steps are out of order";
    later = instant->time;
    if (p.size() != x.size() * y.size()) {
      return text("the pressure has ", p.size(), " values for ", x.size(), " × ", y.size(), " nodes");
    }
    if (!std::all_of(p.begin(), p.end(), [](double value) { return value > 0 && std::isfinite(value); })) {
      return text("the pressure at ", instant->time, " s is not a positive number everywhere");
    }
  }
  return {};
}

}  // namespace

Verdict verify_step(const Case& problem, const std::vector<double>& x, const std::vector<double>& y,
                    const Snapshot& snapshot) {
  Verdict verdict{.residual = std::numeric_limits<double>::quiet_NaN(), .limit = problem.solver.tolerance + rounding};
  std::vector<const Instant*> instants{&snapshot};
  for (const Instant& earlier : snapshot.before) instants.push_back(&earlier);
  if (const std::string flaw = flaw_of(problem, x, y, instants); !flaw.empty()) {
    verdict.failures.push_back(flaw);
    return verdict;
  }

  const StepAudit audit(problem, x, y, instants);
  const auto fail = [&](Point at, const auto&... parts) {
    verdict.failures.push_back(text(parts..., " at x = ", at.x, " m, y = ", at.y, " m, t = ", snapshot.time, " s"));
  };
  for (std::size_t n = 0; n < snapshot.pressure.size() && verdict.failures.empty(); ++n) {
    const Node node = audit.film().node(n);
    const double p = snapshot.pressure[n], off = p - audit.film().held_pressure(node).value_or(p);
    if (std::abs(off) > 1e-11 * p) fail(audit.film().place(node), "the pressure is ", off, " Pa off its edge's");
  }
  const Residual residual = audit.residual();
  verdict.residual = residual.value;
  verdict.worst = residual.at;
  if (!(residual.value <= verdict.limit)) {
    fail(residual.at, "the residual is ", residual.value, ", above the tolerance of ", verdict.limit, ",");
  }
  return verdict;
}

}  // namespace airfilm::reference
