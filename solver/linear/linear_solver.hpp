#pragma once

#include <array>
#include <vector>

#include "solver/linear/krylov.hpp"
#include "solver/linear/multigrid.hpp"

namespace airfilm {

/// Solves a batch of five-point systems, each with several right-hand sides: by GCR around a multigrid cycle, or by
/// ADI sweeps alone. T is float or Complex<float>; the solution has double precision.
template <class T>
class LinearSolver {
 public:
  /// `unknowns` has a plane for each matrix, and each matrix has `sides` right-hand sides.
  LinearSolver(Executor& executor, Extent unknowns, OpenSides open, int sides, bool multigrid);

  /// The caller fills these. Right-hand side k of matrix m is plane m × sides + k.
  Stencil<T, 5> matrices() const { return {matrices_}; }
  View<T> rhs() const { return rhs_; }

  /// Prepares the matrices whose flag is not zero. After a small change of a matrix, the old preparation still serves.
  void prepare(const std::vector<int>& changed);

  /// Solves for x, whose planes are those of `rhs` and of `requests`. A system that cannot meet its request stops
  /// after a bounded number of iterations; its standing tells, until the next solve.
  const std::vector<Standing>& solve(View<Wide<T>> x, const std::vector<Request>& requests);

  /// Records all the iterations now, so that no later solve allocates. Between solves no system is active, so their
  /// kernels do nothing.
  void record_iterations();

 private:
  void solve_some(Sides<T> given);
  void iterate(int number, Cycle shape);
  View<T> direction(int number) const;
  bool any_active();

  static constexpr int sweeps_per_round = 16;

  Executor& executor_;
  int sides_;
  bool use_multigrid_;
  int width_;
  Extent work_;
  Field<T> matrices_, rhs_, residual_, z_, w_;
  Field<float> scale_;
  Buffer<KrylovState<T>> states_;
  Buffer<int> active_;
  Buffer<Standing> standings_;
  std::vector<Standing> outcomes_;
  Mirror<int> changed_;
  Mirror<Request> requests_;
  Krylov<T> krylov_;
  Multigrid<T> multigrid_;
  Recording preparation_;
  std::array<Recording, krylov_depth> iterations_[2];  ///< For each shape of cycle.
  unsigned round_ = 0;
};

}  // namespace airfilm
