#pragma once

#include <array>
#include <span>
#include <vector>

#include "solver/film/balance.hpp"
#include "solver/film/pressure.hpp"
#include "solver/grid/mesh.hpp"

namespace airfilm {

/// The Reynolds equation of a batch of cases, by finite volumes around the nodes of their meshes:
///
///     ∇·q = 0,   q = p h U / 2 - Γ ∇p,   Γ = p h³ Q / (12 μ).
///
/// Beside the pressure it holds `sides` responses for each case, which the linear solver finds: Newton's correction
/// at the present attitude, and with four sides also the pressure's derivatives by z, pitch and roll.
class Film {
 public:
  Film(Executor& executor, const Mesh& mesh, OpenSides open, int sides);

  FilmView view() const { return {mesh_.surface(), conditions_.data(), pressure_, faces_}; }
  const Unknowns& unknowns() const { return unknowns_; }
  int sides() const { return sides_; }
  const Field<double>& pressure() const { return pressure_; }
  const Field<double>& responses() const { return responses_; }

  /// `linearise` works on the cases whose conditions are active.
  void set_conditions(const std::vector<Conditions>& conditions) { conditions_.set(executor_, conditions); }

  void start(const std::vector<Start>& starts, const Film* coarser);

  /// Queues the finding of the faces' flows at the present pressure, which `linearise` does too.
  void find_flows();
  /// Queues the making of Newton's system at the present pressure. `residual` holds once that has run.
  void linearise(Stencil<float, 5> jacobian, View<float> rhs);
  Residual residual(int c) const { return residuals_[c]; }

  void advance(const std::vector<Step>& steps);

  /// Queues a survey of all cases' pressures. `steepness` holds once that has run.
  void survey();
  Steepness steepness(int c, int axis) const;

  /// The `from_low` and `from_high` of each face's FaceFlow at the last `linearise`.
  std::array<std::vector<double>, 2> download_flow_factors(int c, int axis) const;

 private:
  Executor& executor_;
  const Mesh& mesh_;
  OpenSides open_;
  int sides_;
  Unknowns unknowns_;
  Field<double> pressure_, responses_, from_low_, from_high_, partial_slopes_;
  Field<float> by_pressure_, by_gap_;
  Faces faces_;
  Mirror<Conditions> conditions_;
  Mirror<Start> starts_;
  Mirror<Step> steps_;
  Buffer<Residual> residuals_;
  Buffer<double> slopes_;
};

OpenSides open_sides(const Edges& edges);

}  // namespace airfilm
