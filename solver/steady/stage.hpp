#pragma once

#include "solver/film/film.hpp"
#include "solver/forces/loads.hpp"
#include "solver/harmonic/harmonic_solver.hpp"
#include "solver/linear/linear_solver.hpp"
#include "solver/sensitivity/sensitivities.hpp"

namespace airfilm {

/// What cases must have in common to be solved in the same launches, and to reuse each other's memory.
struct Layout {
  std::vector<NodeCounts> grids;
  OpenSides open;
  int sides = 1;
  bool multigrid = true;

  static Layout of(const Case& problem) {
    return {grid_sequence(problem.grid), open_sides(problem.edges),
            problem.suspension || problem.analysis.stiffness || problem.analysis.harmonic() ? 4 : 1,
            problem.solver.method == SolverSettings::Method::multigrid};
  }
  bool operator==(const Layout&) const = default;
};

/// The device's memory for a batch of cases on one grid of the sequence.
struct Stage {
  Mesh mesh;
  Film film;
  LinearSolver<float> linear;
  LoadMeter meter;
  std::optional<HarmonicSolver> harmonic;          ///< Made when a case first needs it.
  std::optional<SensitivitySolver> sensitivities;  ///< Likewise.

  Stage(Executor& executor, const Layout& layout, NodeCounts nodes, int cases)
      : mesh(executor, {nodes[0], nodes[1], cases}),
        film(executor, mesh, layout.open, layout.sides),
        linear(executor, film.unknowns().extent, layout.open, layout.sides, layout.multigrid),
        meter(executor, film) {}
  Stage(const Stage&) = delete;
  Stage& operator=(const Stage&) = delete;

  void linearise() { film.linearise(linear.matrices(), linear.rhs()); }
  std::vector<Standing> find_responses(const std::vector<Request>& requests) {
    return linear.solve(film.unknowns().of(film.responses()), requests);
  }
};

}  // namespace airfilm
