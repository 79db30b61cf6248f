#include "solver/sensitivity/sensitivities.hpp"

#include <algorithm>
#include <utility>

#include "kernels/launch.hpp"
#include "kernels/text.hpp"
#include "solver/motion/attitude.hpp"
#include "solver/motion/matrix3.hpp"
#include "solver/sensitivity/adjoint.hpp"

namespace airfilm {

using Reach = Variation::Reach;

struct SensitivitySolver::Work {
  Job& job;
  const double* flow_rates;
  Case flying = in_flight(*job.problem, job.result->attitude);
  std::vector<Variation> variations = variations_of(*job.problem, flying);

  Case varied = flying;
  std::optional<Shape> varied_shape;
  double ambient_of_copy = 0;
  Vector3 base_force{};  ///< Of all but the suspension.
  Matrix3 stiffness{};

  /// Takes the change that a variation makes to the forces, at a fixed attitude.
  void take(std::size_t number, Vector3 change) {
    const Variation& variation = variations[number];
    const Vector3 before = suspension_force(*flying.suspension, *flying.attitude);
    const Vector3 after = suspension_force(*varied.suspension, *varied.attitude);
    for (int k = 0; k < 3; ++k) change[k] += after[k] - before[k];
    if (variation.reach != Reach::attitude) return job.result->sensitivities.push_back(effect(variation, change));
    for (int k = 0; k < 3; ++k) stiffness[k][number] = -change[k] / variation.step;
  }

  Sensitivity effect(const Variation& variation, const Vector3& force) const {
    const Attitude from = *flying.attitude;
    const Attitude to = moved(from, airfilm::solve(stiffness, force), flying);
    const Shape& shape = varied_shape ? *varied_shape : *job.shape;
    const auto rate = [&](double after, double before) { return (after - before) / variation.step; };
    Sensitivity found{variation.key,
                      {rate(to.height, from.height), rate(to.pitch, from.pitch), rate(to.roll, from.roll)},
                      rate(shape.lowest(to).height, job.result->min_gap.height)};
    for (const Probe& probe : job.result->points_of_interest)
      found.gaps.push_back(rate(shape.gap(to, probe.at), probe.gap));
    if (!std::isfinite(found.min_gap)) {
      job.failure = Error(Fault::no_answer, text("the sensitivity to ", variation.key, " is not finite"));
    }
    return found;
  }
};

SensitivitySolver::SensitivitySolver(Executor& executor, const Mesh& mesh, const Film& film,
                                     LinearSolver<float>& linear, OpenSides open)
    : executor_(executor),
      base_mesh_(mesh),
      base_(film),
      linear_(linear),
      cases_(mesh.extent().planes),
      mesh_(executor, mesh.extent()),
      film_(executor, mesh_, open, 1),
      meter_(executor, film_),
      shape_tables_(cases_),
      weighed_(executor, cases_, Placement::host) {}

void SensitivitySolver::solve(std::span<Job> jobs, const std::vector<Conditions>& conditions) {
  std::vector<Work> works;
  std::size_t most = 0;
  for (Job& job : jobs) {
    works.push_back({job, conditions[job.c].gas.flow_rates});
    most = std::max(most, works.back().variations.size());
  }
  start(works);
  find_adjoints(works);
  for (std::size_t number = 0; number < most; ++number) vary(works, number);
}

/// Makes the varied cases copies of the solved ones.
void SensitivitySolver::start(std::vector<Work>& works) {
  std::vector<const Shape*> shapes(cases_);
  std::vector<Work*> all;
  for (Work& work : works) {
    mesh_.set_nodes(work.job.c, base_mesh_.nodes(work.job.c), &base_mesh_.nodes(work.job.c));
    shapes[work.job.c] = work.job.shape;
    all.push_back(&work);
  }
  set_shapes(shapes, false);
  set_state(all);
  executor_.synchronize();
  for (Work& work : works) work.base_force = meter_.loads(work.job.c, work.flying).total;
}

void SensitivitySolver::find_adjoints(std::vector<Work>& works) {
  std::vector<Wanted> wanted(cases_);
  std::vector<ForceLaws> laws(cases_);
  std::vector<double> thicknesses(cases_);
  std::vector<int> changed(cases_);
  std::vector<Request> requests(4 * cases_);
  for (const Work& work : works) {
    const int c = work.job.c;
    wanted[c] = forces_of(work.flying, 4, true);
    laws[c] = LoadMeter::laws_of(work.flying);
    thicknesses[c] = work.flying.slider.thickness;
    changed[c] = 1;
    const bool adi = work.flying.solver.method == SolverSettings::Method::adi;
    std::fill_n(&requests[4 * c + 1], 3, Request{adi ? 1e-6 : 1e-4});
  }
  wanted_.upload(executor_, wanted);
  laws_.upload(executor_, laws);
  thicknesses_.upload(executor_, thicknesses);

  const Unknowns& unknowns = base_.unknowns();
  for_each(executor_, unknowns.extent,
           TransposeBalance{base_.view(), wanted_.data(), laws_.data(), unknowns, linear_.matrices(), linear_.rhs()});
  const Extent cells = base_.view().cell_recess.extent;
  for (int colour = 0; colour < 4 && std::ranges::any_of(wanted, &Wanted::shear); ++colour) {
    const int i = colour % 2, j = colour / 2;
    for_each(executor_, {(cells.nx + 1 - i) / 2, (cells.ny + 1 - j) / 2, cases_},
             AddShearSlopes{
                 {{base_.view(), laws_.data(), wanted_.data()}}, thicknesses_.data(), unknowns, linear_.rhs(), i, j});
  }
  linear_.prepare(changed);
  const std::vector<Standing> standings = linear_.solve(unknowns.of(base_.responses()), requests);
  for (Work& work : works) {
    for (int side = 4 * work.job.c + 1; side < 4 * work.job.c + 4; ++side) {
      if (standings[side].residual <= requests[side].tolerance) continue;
      work.job.failure = Error(
          Fault::no_answer, text("the sensitivities did not converge: their residual is ", standings[side].residual));
    }
  }
}

/// Applies the variation with this number to each case that has one, and finds what it does to the forces.
void SensitivitySolver::vary(std::vector<Work>& works, std::size_t number) {
  std::vector<Work*> active;
  std::vector<const Shape*> shapes(cases_);
  Reach reach = Reach::suspension;
  for (Work& work : works) {
    if (work.job.failure || number >= work.variations.size()) continue;
    reach = work.variations[number].reach;
    work.varied = work.flying;
    work.variations[number].apply(work.varied);
    if (reach >= Reach::relief) shapes[work.job.c] = &work.varied_shape.emplace(work.varied.slider);
    active.push_back(&work);
  }
  if (reach == Reach::suspension) {
    for (Work* work : active) work->take(number, {});
    return;
  }

  if (reach >= Reach::relief) set_shapes(shapes, reach == Reach::etching);
  set_state(active);
  if (reach == Reach::conditions || reach == Reach::etching) {
    film_.find_flows();
    reduce(executor_, mesh_.extent(),
           WeighChange<true>{film_.view(), base_.view(), base_.responses(), weighed_.data()});
  } else {
    reduce(executor_, mesh_.extent(),
           WeighChange<false>{film_.view(), base_.view(), base_.responses(), weighed_.data()});
  }
  executor_.synchronize();
  for (Work* work : active) {
    Vector3 change = meter_.loads(work->job.c, work->varied).total;
    for (int k = 0; k < 3; ++k) change[k] -= work->base_force[k] + weighed_[work->job.c][k];
    work->take(number, change);
  }
}

/// Samples the shapes that are not null: in full if their `etched` part is new, and otherwise only their relief.
void SensitivitySolver::set_shapes(const std::vector<const Shape*>& shapes, bool etched) {
  std::vector<ShapeView> views(cases_);
  for (int c = 0; c < cases_; ++c) {
    if (shapes[c] != nullptr) views[c] = shapes[c]->upload(executor_, shape_tables_[c]);
  }
  shapes_.upload(executor_, views);
  std::vector<const ShapeView*> on_device(cases_);
  for (int c = 0; c < cases_; ++c) on_device[c] = shapes[c] != nullptr ? shapes_.data() + c : nullptr;
  if (etched) return mesh_.sample(on_device);
  mesh_.sample_relief(on_device, base_mesh_);
}

/// Gives the varied cases their conditions and the solved pressure, and queues the measuring of their forces.
void SensitivitySolver::set_state(const std::vector<Work*>& works) {
  std::vector<Conditions> conditions(cases_);
  std::vector<ForceLaws> laws(cases_);
  std::vector<Start> starts(cases_, Start::keep);
  std::vector<Wanted> wanted(cases_);
  for (Work* work : works) {
    const int c = work->job.c;
    conditions[c] = Conditions::of(work->varied, work->flow_rates);
    conditions[c].active = true;
    conditions[c].plane = Plane::of(*work->varied.attitude, work->varied.slider);
    laws[c] = LoadMeter::laws_of(work->varied);
    // From the same nodes this is a copy, but with the varied pressure on the edges.
    const double ambient = conditions[c].ambient_pressure;
    if (std::exchange(work->ambient_of_copy, ambient) != ambient) starts[c] = Start::from_coarser;
    wanted[c] = forces_of(work->varied, 1, true);
  }
  film_.set_conditions(conditions);
  film_.start(starts, &base_);
  meter_.set_laws(laws);
  meter_.measure(wanted);
}

}  // namespace airfilm
