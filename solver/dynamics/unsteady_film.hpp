#pragma once

#include <vector>

#include "airfilm/solver.hpp"
#include "solver/dynamics/archive.hpp"
#include "solver/dynamics/rigid_body.hpp"
#include "solver/dynamics/stepping.hpp"
#include "solver/steady/stage.hpp"

namespace airfilm {

/// One film on fixed nodes, steady or stepped in time by the backward difference formula of second order.
///
/// A step is solved by Newton's method from an extrapolation, which mostly leaves one linear solve. The multigrid's
/// coarse levels and the pressure's responses to the attitude serve for many steps. Nothing allocates after the first.
class UnsteadyFilm {
 public:
  /// The body that moves with the film in a step, and the measure of its moves.
  struct Coupling {
    const RigidBody& body;
    RigidBody::Stride stride;
    GapGauge gauge;
  };

  /// What the solves since `count_from_zero` came to.
  struct Effort {
    double residual = 0;
    int iterations = 0, cycles = 0;
  };

  /// The pressure starts as ambient.
  UnsteadyFilm(Executor& executor, const Case& problem, const Nodes& nodes);

  const Shape& shape() const { return shape_; }
  const Nodes& nodes() const { return stage_.mesh.nodes(0); }
  const Field<double>& pressure() const { return stage_.film.pressure(); }
  const Attitude& attitude() const { return attitude_; }
  const Past& past() const { return past_; }
  /// Of the last solve, if it converged.
  const Loads& loads() const { return loads_; }
  const Effort& effort() const { return effort_; }
  void count_from_zero() { effort_ = {}; }

  void set_attitude(const Attitude& attitude);
  void set_disk(const Disk& disk);
  /// These two replace each other. The terrain's tables must be on the device, and the field may be on either side.
  void set_terrain(const Terrain& terrain);
  void set_extra_gap(const double* field, std::ptrdiff_t row_stride);
  /// Over the nodes. The height is NaN if a gap is not finite.
  LowestPoint least_gap();

  /// These return whether they converged. A step with no coupling keeps the attitude.
  bool solve_steady(const Progress& progress);
  bool solve_step(double end, const Coupling* coupling, const Progress& progress);
  /// Solves the last step again, from its answer.
  bool solve_again(const Progress& progress);
  /// Adds the last solve to the past. A steady one replaces it, at time zero.
  void accept();
  /// Puts the latest pressure of the past back, or ambient if there is none.
  void withdraw();

  /// The film's stiffness in the last solve, with what it stores in a step.
  const Matrix3& find_stiffness();

  std::vector<double> download_pressure(int back) const { return past_p_.download(executor_, past_.slot(back)); }
  std::vector<double> download_gap() const;
  void transfer(Archive& archive);

 private:
  /// How well the coarse levels and the responses still serve.
  struct Upkeep {
    double shift = 0;
    double drift = 1;                 ///< The sum of the changes of pressure since they were made.
    double cheapest = 0, wasted = 0;  ///< In cycles: the cheapest solve since then, and what others took beyond it.
    double change_per_residual = 1;   ///< In the last Newton step.
    Matrix3 stiffness{};
  };

  HistoryView history() const;
  void begin_step(const Past::Weights& weights, const Vector3& move);
  bool iterate(const Coupling* coupling, const Progress& progress);
  Standing correct(const Residual& residual, const Coupling* coupling, bool renews);
  Request request_for(const Residual& residual) const;
  bool by_adi() const { return problem_.solver.method == SolverSettings::Method::adi; }
  void balance();
  const Residual& observe(bool with_loads);
  void make_attitude_sources();
  void renew();
  bool is_stale() const;
  const std::vector<Standing>& respond(Request correction, Request attitude, bool coupled);
  void measure(const Wanted& wanted);
  Vector3 body_move(const Coupling& coupling, const Vector3& force) const;

  Executor& executor_;
  Case problem_;  ///< With the disk as it is now.
  Shape shape_;
  Stage stage_;
  Storage storage_;
  Buffer<double> flow_rates_;
  Field<double> relief_at_rest_, past_p_, past_pg_, past_rates_;
  Field<float> node_recess_, prepared_matrix_;
  Buffer<Residual> residual_;
  Buffer<LeastGap> least_gap_;
  Mirror<Shift<float>> shift_on_device_;

  // The arguments of the stage's calls, which take one for each case.
  std::vector<Conditions> conditions_;
  std::vector<Request> requests_{4};
  std::vector<Wanted> wanted_{1};
  std::vector<Step> steps_{1};
  std::vector<Shift<float>> shifts_{1};
  std::vector<int> all_{1};
  std::vector<Start> from_ambient_{Start::ambient};

  Attitude attitude_;
  double end_ = 0;
  double shift_ = 0;  ///< Zero in a steady solve.
  Past past_;
  Upkeep upkeep_;
  Loads loads_;
  Vector3 shear_{};  ///< As last predicted or measured. It is small, and dear to integrate.
  Effort effort_;
};

}  // namespace airfilm
