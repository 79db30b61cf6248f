#include <cmath>

#include "airfilm/reference.hpp"
#include "kernels/text.hpp"
#include "validation/film.hpp"

namespace airfilm::reference {
namespace {

/// Balances the nodes of one line by the Thomas algorithm, with the other lines' pressures as they stand.
void relax_line(const Film& film, const std::vector<Balance>& balances, Node first, int axis, Nodal& p) {
  // Elimination leaves p[k] = offset[k] + factor[k] p[k + 1].
  const int count = film.count(axis);
  std::vector<double> offset(count), factor(count);
  for (int k = 0; k < count; ++k) {
    const Node node = moved(first, axis, k);
    if (const auto held = film.held_pressure(node)) {
      offset[k] = *held;
      continue;
    }
    const Balance& balance = balances[film.index(node)];
    const double pivot = balance.own - (k > 0 ? balance.before[axis] * factor[k - 1] : 0);
    const double known = film.inflow(balance, node, 1 - axis, p) + (k > 0 ? balance.before[axis] * offset[k - 1] : 0);
    offset[k] = known / pivot;
    factor[k] = balance.after[axis] / pivot;
  }
  double next = 0;
  for (int k = count - 1; k >= 0; --k) {
    next = offset[k] + factor[k] * next;
    p[film.index(moved(first, axis, k))] = next;
  }
}

/// Every row, then every column.
void sweep(const Film& film, const std::vector<Balance>& balances, Nodal& p) {
  for (int j = 0; j < film.count(1); ++j) relax_line(film, balances, {0, j}, 0, p);
  for (int i = 0; i < film.count(0); ++i) relax_line(film, balances, {i, 0}, 1, p);
}

}  // namespace

Solution solve(const Case& problem, const Attitude& attitude, const std::vector<double>& x,
               const std::vector<double>& y, double tolerance) {
  constexpr int sweeps_for_each_update = 25;  // The faces cost far more than a sweep.
  constexpr int most_sweeps = 100'000;
  require(x.size() >= 3 && y.size() >= 3, "the reference solver needs 3 × 3 nodes, not ", x.size(), " × ", y.size());

  require_open_gap(problem.slider, attitude);
  const Film film(problem, attitude, x, y);
  Nodal p(film.size());
  for (std::size_t n = 0; n < p.size(); ++n) {
    p[n] = film.held_pressure(film.node(n)).value_or(problem.gas.ambient_pressure);
  }
  for (int sweeps = 0;; sweeps += sweeps_for_each_update) {
    const std::vector<Balance> balances = film.balances(p);
    const double residual = film.residual(balances, p).value;
    if (residual < tolerance) return {p, residual, film.loads(p).load, sweeps};
    if (std::isnan(residual) || sweeps >= most_sweeps) {
      throw Error(Fault::no_answer,
                  text("the reference solver's residual is ", residual, " after ", sweeps, " sweeps"));
    }
    for (int k = 0; k < sweeps_for_each_update; ++k) sweep(film, balances, p);
  }
}

}  // namespace airfilm::reference
