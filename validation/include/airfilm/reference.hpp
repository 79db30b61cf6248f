#pragma once

// A second, plain statement of the solver's discrete equations, to check it by: serial, float64, and with no flux or
// solver code in common with it.

#include <string>
#include <vector>

#include "airfilm/case.hpp"
#include "airfilm/result.hpp"
#include "airfilm/transient_solver.hpp"

namespace airfilm::reference {

struct Verdict {
  double residual = 0;                ///< As `Result::residual`; NaN where the arrays do not allow computing it.
  double limit = 0;                   ///< The largest residual that passes.
  Point worst;                        ///< The node with that residual.
  std::vector<std::string> failures;  ///< One sentence each; empty if the result is sound.
};

/// Checks that the pressure solves the case's equations on the result's nodes and at its attitude, that the result's
/// loads are that pressure's, and that its forces balance the suspension, if there is one.
Verdict verify(const Case& problem, const Result& result, const Maps& maps);

/// Checks that a snapshot's pressure solves the equations of its time step, on the given nodes.
Verdict verify_step(const Case& problem, const std::vector<double>& x, const std::vector<double>& y,
                    const Snapshot& snapshot);

struct Solution {
  std::vector<double> pressure;  ///< Absolute, as ny rows of nx.
  double residual = 0;
  double load = 0;
  int sweeps = 0;
};

/// Solves at a fixed attitude on the given nodes by ADI line relaxation, until the residual is below `tolerance`.
/// The sweeps grow as the square of the nodes along an axis, so this is for grids up to about 65 × 65.
/// Throws Fault::no_answer if the gap closes or the relaxation does not converge.
Solution solve(const Case& problem, const Attitude& attitude, const std::vector<double>& x,
               const std::vector<double>& y, double tolerance = 1e-12);

}  // namespace airfilm::reference
