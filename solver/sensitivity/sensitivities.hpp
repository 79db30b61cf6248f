#pragma once

#include <optional>
#include <span>
#include <vector>

#include "airfilm/error.hpp"
#include "solver/forces/loads.hpp"
#include "solver/linear/linear_solver.hpp"
#include "solver/sensitivity/variations.hpp"
#include "solver/shape/shape.hpp"

namespace airfilm {

/// The derivatives of the flying attitudes of a batch by their parameters, from the linearised equations.
///
/// Three adjoint solves, one for each force, serve all the parameters. A parameter then costs one evaluation of the
/// equations, slightly varied, at the solution's own pressure and on its own nodes.
class SensitivitySolver {
 public:
  /// A converged case. It gets its sensitivities, or else a failure.
  struct Job {
    int c;
    const Case* problem;
    const Shape* shape;
    Result* result;
    std::optional<Error> failure;
  };

  /// `solve` overwrites the jobs' systems in `linear`, and their responses in `film`.
  SensitivitySolver(Executor& executor, const Mesh& mesh, const Film& film, LinearSolver<float>& linear,
                    OpenSides open);

  /// `conditions` are those of the film's last linearisation.
  void solve(std::span<Job> jobs, const std::vector<Conditions>& conditions);

 private:
  struct Work;

  void start(std::vector<Work>& works);
  void find_adjoints(std::vector<Work>& works);
  void vary(std::vector<Work>& works, std::size_t number);
  void set_shapes(const std::vector<const Shape*>& shapes, bool etched);
  void set_state(const std::vector<Work*>& works);

  Executor& executor_;
  const Mesh& base_mesh_;
  const Film& base_;
  LinearSolver<float>& linear_;
  int cases_;

  // The varied cases.
  Mesh mesh_;
  Film film_;
  LoadMeter meter_;
  std::vector<Buffer<std::byte>> shape_tables_;
  Buffer<ShapeView> shapes_;

  Buffer<Wanted> wanted_;
  Buffer<ForceLaws> laws_;
  Buffer<double> thicknesses_;
  Buffer<Totals<3>> weighed_;
};

}  // namespace airfilm
