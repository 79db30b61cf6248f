#pragma once

#include <complex>
#include <vector>

#include "solver/film/storage.hpp"
#include "solver/forces/loads.hpp"
#include "solver/harmonic/modes.hpp"
#include "solver/linear/linear_solver.hpp"

namespace airfilm {

/// The linear analyses of converged films. For small motions that go as exp(s t), the pressure's response solves
///
///     (J + s S) δp = -(∂/∂attitude of the net outflow + s × that of the gas stored),
///
/// with Newton's Jacobian J and the storage operator S. The forces of δp are minus the impedance Z(s).
class HarmonicSolver {
 public:
  /// The film has four sides, and `steady` holds what its `linearise` made. The meter measures the film's responses,
  /// so an analysis overwrites those.
  HarmonicSolver(Executor& executor, const Film& film, LoadMeter& meter, Systems<float> steady, OpenSides open,
                 bool multigrid);

  /// Call it once the films have converged, before `analyse`.
  void prepare();
  /// Adds `impedance` and `modes` to the result of case `c`, as the case asks. Throws if they do not converge.
  void analyse(int c, const Case& problem, Result& result);

 private:
  /// Shifts that are solved in the same launches: one for each mode.
  static constexpr int slots = 3;

  struct Query {
    std::complex<double> shift;
    Request request;  ///< A first guess is the last answer in the same slot.
  };

  std::vector<Impedance> impedance(int c, const Case& problem);
  std::vector<Mode> modes(int c, const Case& problem);
  std::array<bool, slots> respond(int c, const std::array<Query, slots>& queries);
  Loads measure(int c, const Case& problem, const Wanted& wanted, int slot, std::complex<double> weights);

  Executor& executor_;
  const Film& film_;
  LoadMeter& meter_;
  Systems<float> steady_;
  bool multigrid_;
  Storage storage_;
  LinearSolver<Complex<float>> linear_;
  Field<Complex<double>> responses_;
  Mirror<Shift<Complex<float>>> shifts_;
};

}  // namespace airfilm
