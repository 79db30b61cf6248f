#include "solver/dynamics/unsteady_film.hpp"

#include <algorithm>
#include <climits>
#include <cmath>
#include <utility>

#include "kernels/launch.hpp"

namespace airfilm {
namespace {

/// A step that needs more is better shortened.
constexpr int most_step_iterations = 15;
/// In cycles: new coarse levels and responses, and a Newton step besides its cycles.
constexpr double renewal_cost = 20, iteration_cost = 3;

Layout layout_of(const Case& problem) {
  Layout layout = Layout::of(problem);
  layout.sides = 4;
  return layout;
}

template <class T>
void copy_planes(Executor& executor, const View<T>& to, const View<T>& from) {
  for (int plane = 0; plane < to.extent.planes; ++plane) {
    executor.copy_rows(&to(0, 0, plane), to.pitch * sizeof(T), &from(0, 0, plane), from.pitch * sizeof(T),
                       to.extent.nx * sizeof(T), to.extent.ny);
  }
}

}  // namespace

UnsteadyFilm::UnsteadyFilm(Executor& executor, const Case& problem, const Nodes& nodes)
    : executor_(executor),
      problem_(problem),
      shape_(problem.slider),
      stage_(executor, layout_of(problem), {static_cast<int>(nodes[0].size()), static_cast<int>(nodes[1].size())}, 1),
      storage_(executor, stage_.film),
      relief_at_rest_(executor, stage_.mesh.extent()),
      past_p_(executor, stage_.mesh.extent().with_planes(Past::depth)),
      past_pg_(executor, stage_.mesh.extent().with_planes(2)),
      past_rates_(executor, stage_.mesh.extent().with_planes(2)),
      node_recess_(executor, stage_.mesh.extent()),
      prepared_matrix_(executor, stage_.linear.matrices().entries.extent),
      residual_(executor, 1, Placement::host),
      least_gap_(executor, 1, Placement::host),
      shift_on_device_(executor, 1) {
  flow_rates_.upload(executor, FlowRateTable(problem.gas.rarefaction, problem.gas.accommodation).data());
  conditions_ = {Conditions::of(problem, flow_rates_.data())};
  conditions_[0].active = true;
  set_attitude(problem.attitude.value_or(Attitude{}));
  // Each of these two would otherwise allocate in some later step.
  shift_on_device_.set(executor, shifts_);
  stage_.linear.record_iterations();
  stage_.meter.set_laws({LoadMeter::laws_of(problem)});

  Buffer<std::byte> tables;
  Buffer<ShapeView> shapes;
  shapes.upload(executor, std::vector{shape_.upload(executor, tables)});
  stage_.mesh.set_nodes(0, nodes, nullptr);
  stage_.mesh.sample({shapes.data()});
  storage_.measure();
  copy_planes(executor, relief_at_rest_.view(), stage_.mesh.surface().relief);
  std::vector<float> recess;
  for (const double y : nodes[1]) {
    for (const double x : nodes[0]) recess.push_back(shape_.view().etched(x, y));
  }
  node_recess_.upload(executor, recess.data(), 0);
  withdraw();
  executor.synchronize();
}

HistoryView UnsteadyFilm::history() const { return {storage_.view(), past_p_, past_pg_, past_rates_}; }

void UnsteadyFilm::set_attitude(const Attitude& attitude) {
  attitude_ = attitude;
  conditions_[0].plane = Plane::of(attitude, problem_.slider);
  stage_.film.set_conditions(conditions_);
}

void UnsteadyFilm::set_disk(const Disk& disk) {
  problem_.disk = disk;
  conditions_[0].disk = DiskVelocity::of(disk, problem_.slider);
  stage_.film.set_conditions(conditions_);
}

void UnsteadyFilm::set_terrain(const Terrain& terrain) {
  for_each(executor_, stage_.mesh.extent(), MoveTerrain{stage_.mesh.surface(), relief_at_rest_, terrain});
}

void UnsteadyFilm::set_extra_gap(const double* field, std::ptrdiff_t row_stride) {
  const View<double> relief = stage_.mesh.surface().relief;
  executor_.copy_rows(relief.origin, relief.pitch * sizeof(double), field, row_stride * sizeof(double),
                      relief.extent.nx * sizeof(double), relief.extent.ny);
  for_each(executor_, relief.extent, AddField{relief, relief_at_rest_});
}

LowestPoint UnsteadyFilm::least_gap() {
  reduce(executor_, stage_.mesh.extent(), FindLeastGap{storage_.view(), node_recess_, least_gap_.data()});
  executor_.synchronize();
  const auto [gap, node] = least_gap_[0];
  if (std::isnan(gap)) return {gap};
  return {gap, {nodes()[0][node % nodes()[0].size()], nodes()[1][node / nodes()[0].size()]}};
}

std::vector<double> UnsteadyFilm::download_gap() const {
  const View<double> relief = stage_.mesh.surface().relief;
  const std::vector<float> recess = node_recess_.download(executor_, 0);
  const std::size_t nx = nodes()[0].size();
  std::vector<double> gap(recess.size());
  executor_.copy_rows(gap.data(), nx * sizeof(double), relief.origin, relief.pitch * sizeof(double),
                      nx * sizeof(double), relief.extent.ny);
  executor_.synchronize();
  for (std::size_t k = 0; k < gap.size(); ++k) {
    gap[k] += conditions_[0].plane.at(nodes()[0][k % nx], nodes()[1][k / nx]) + recess[k];
  }
  return gap;
}

bool UnsteadyFilm::solve_steady(const Progress& progress) {
  end_ = shift_ = 0;
  return iterate(nullptr, progress);
}

bool UnsteadyFilm::solve_step(double end, const Coupling* coupling, const Progress& progress) {
  end_ = end;
  shift_ = past_.rate_factors(end)[0];
  const auto solve_from = [&](const Past::Weights& weights) {
    loads_ = {};
    Vector3 move{};
    if (coupling != nullptr) {
      const Past::Moment guess = past_.combine(weights);
      attitude_ = guess.attitude;
      shear_ = guess.shear;
      move = body_move(*coupling, guess.force);
      set_attitude(moved(attitude_, move, problem_));
    }
    begin_step(weights, move);
    return iterate(coupling, progress);
  };
  return solve_from(past_.best_extrapolation(end, problem_.slider)) ||
         (past_.size() > 1 && solve_from(past_.extrapolation(end, 1)));
}

bool UnsteadyFilm::solve_again(const Progress& progress) { return iterate(nullptr, progress); }

void UnsteadyFilm::begin_step(const Past::Weights& weights, const Vector3& move) {
  const auto factors = past_.rate_factors(end_);
  BeginStep begin{
      history(), {}, {past_.slot(0, 2), past_.slot(1, 2)}, {}, {factors[1], factors[2]}, stage_.film.responses(), move};
  for (int back = 0; back < Past::depth; ++back) {
    begin.p_slots[back] = past_.slot(back);
    begin.weights[back] = weights[back];
  }
  for_each(executor_, stage_.mesh.extent(), begin);
}

void UnsteadyFilm::accept() {
  if (shift_ == 0) past_ = {};
  past_.add({end_, attitude_, loads_.total, shear_});
  for_each(executor_, stage_.mesh.extent(), KeepStep{history(), past_.slot(0), past_.slot(0, 2)});
}

void UnsteadyFilm::withdraw() {
  upkeep_ = {};
  stage_.film.start(from_ambient_, nullptr);  // This also clears the responses, which a failed solve may have spoiled.
  if (past_.size() == 0) return;
  View<double> latest = past_p_;
  latest.origin = &latest(0, 0, past_.slot(0));
  copy_planes(executor_, pressure().view(), latest);
}

/// Queues the making of the Jacobian and of right-hand side 0, from the faces' flows.
void UnsteadyFilm::balance() {
  const Film& film = stage_.film;
  const BalanceNodes steady{film.view(),         film.unknowns(), stage_.linear.matrices(),
                            stage_.linear.rhs(), film.sides(),    residual_.data()};
  if (shift_ == 0) return reduce(executor_, film.unknowns().extent, steady);
  reduce(executor_, film.unknowns().extent, BalanceStep{steady, history(), shift_});
}

const Residual& UnsteadyFilm::observe(bool with_loads) {
  stage_.film.find_flows();
  if (shift_ != 0) storage_.share();
  balance();
  if (with_loads) measure(forces_of(problem_, 1, false));
  executor_.synchronize();
  if (with_loads) {
    loads_ = stage_.meter.loads(0, problem_);
    shear_ = generalised(loads_.shear);
  }
  effort_.residual = residual_[0].largest;
  return residual_[0];
}

void UnsteadyFilm::measure(const Wanted& wanted) {
  wanted_[0] = wanted;
  stage_.meter.measure(wanted_);
}

void UnsteadyFilm::make_attitude_sources() {
  stage_.linearise();
  if (shift_ == 0) return;
  shifts_[0] = {0, shift_};
  shift_on_device_.set(executor_, shifts_);
  const Systems<float> systems{stage_.linear.matrices(), stage_.linear.rhs()};
  storage_.add(shift_on_device_.data(), systems, systems);
  balance();
}

bool UnsteadyFilm::is_stale() const {
  return upkeep_.drift > 0.2 || upkeep_.wasted > renewal_cost || std::abs(shift_ - upkeep_.shift) > 0.3 * shift_;
}

void UnsteadyFilm::renew() {
  stage_.linear.prepare(all_);
  copy_planes(executor_, prepared_matrix_.view(), stage_.linear.matrices().entries);
  upkeep_.shift = shift_;
  upkeep_.drift = upkeep_.cheapest = upkeep_.wasted = 0;
}

/// Solves for Newton's correction and for the responses to the attitude, as asked, and finds their loads.
const std::vector<Standing>& UnsteadyFilm::respond(Request correction, Request attitude, bool coupled) {
  requests_ = {correction, attitude, attitude, attitude};
  const std::vector<Standing>& standings =
      stage_.linear.solve(stage_.film.unknowns().of(stage_.film.responses()), requests_);
  const int sides = attitude.tolerance < 0 ? 1 : 4;
  Wanted wanted = coupled ? forces_of(problem_, sides, true) : Wanted{sides};
  wanted.shear = false;
  measure(wanted);
  executor_.synchronize();
  loads_ = stage_.meter.loads(0, problem_);
  if (attitude.tolerance >= 0) upkeep_.stiffness = loads_.film_stiffness;
  return standings;
}

/// The film's stiffness is that of the last renewal, and the other forces' that of the last measurement.
Vector3 UnsteadyFilm::body_move(const Coupling& coupling, const Vector3& force) const {
  Matrix3 stiffness = upkeep_.stiffness;
  for (int row = 0; row < 3; ++row) {
    for (int k = 0; k < 3; ++k) stiffness[row][k] += loads_.stiffness[row][k] - loads_.film_stiffness[row][k];
  }
  Vector3 move = coupling.body.correction(coupling.stride, attitude_, force, stiffness);
  const double excess = std::max(2 * coupling.gauge(move), 1.0);  // No gap changes by more than half.
  for (double& part : move) part /= excess;
  return move;
}

/// The predictor amplifies what a solve leaves, so each must cut the error by more than that. ADI leaves a smooth
/// error under a small residual, and must go much further.
Request UnsteadyFilm::request_for(const Residual& residual) const {
  if (by_adi()) return {1e-5};
  const double error = residual.largest * std::max(upkeep_.change_per_residual, 1.0);
  return {std::min(std::max(0.5 * problem_.solver.tolerance / error, residual.largest), 0.02)};
}

/// Takes one Newton step of the pressure and the body, from the system that `observe` made.
Standing UnsteadyFilm::correct(const Residual& residual, const Coupling* coupling, bool renews) {
  const bool coupled = coupling != nullptr;
  if (renews && coupled) make_attitude_sources();
  if (renews) renew();
  const Request attitude = renews && coupled ? Request{by_adi() ? 1e-4 : 0.02, false} : Request{};
  const Standing standing = respond(request_for(residual), attitude, coupled)[0];
  ++effort_.iterations;
  effort_.cycles += standing.iterations;

  steps_[0] = {true};
  if (coupled) {
    Vector3 force = loads_.total;
    for (int k = 0; k < 3; ++k) force[k] += loads_.correction[k] + shear_[k];
    steps_[0].attitude = body_move(*coupling, force);
    set_attitude(moved(attitude_, steps_[0].attitude, problem_));
  }
  stage_.film.advance(steps_);
  upkeep_.drift += loads_.largest_change;
  if (residual.largest > 0) upkeep_.change_per_residual = loads_.largest_change / residual.largest;
  return standing;
}

bool UnsteadyFilm::iterate(const Coupling* coupling, const Progress& progress) {
  const SolverSettings& settings = problem_.solver;
  const int most = std::min(settings.max_iterations, coupling != nullptr ? most_step_iterations : INT_MAX);
  const NodeCounts counts{stage_.mesh.extent().nx, stage_.mesh.extent().ny};
  // The first guess is always corrected: a small motion would hide below the tolerance.
  Residual residual = observe(false);
  double cost = 0;
  for (int iteration = 0; iteration < most && std::isfinite(residual.rms); ++iteration) {
    const Standing standing = correct(residual, coupling, is_stale() || iteration >= 2);
    if (!std::isfinite(loads_.rms_change + standing.residual)) break;
    if (progress && !progress({counts, residual.largest, loads_.film.normal, attitude_, standing.iterations})) {
      withdraw();
      throw Error(Fault::no_answer, "the solve was cancelled");
    }
    cost += iteration_cost + standing.iterations;

    // What is left of the error that this step measured is at most what is left of the residual.
    const double change = loads_.largest_change;
    const Residual before = std::exchange(residual, observe(true));
    const double error =
        change * (residual.rms < before.rms ? std::max(residual.rms / before.rms, standing.residual) : 1);
    const double unbalanced = coupling != nullptr ? coupling->gauge(body_move(*coupling, loads_.total)) : 0;
    if (std::isfinite(residual.rms + unbalanced + loads_.total[0] + loads_.total[1] + loads_.total[2]) &&
        std::max({residual.largest, error, unbalanced}) <= settings.tolerance) {
      upkeep_.cheapest = upkeep_.cheapest > 0 ? std::min(upkeep_.cheapest, cost) : cost;
      upkeep_.wasted += cost - upkeep_.cheapest;
      return true;
    }
  }
  withdraw();
  return false;
}

const Matrix3& UnsteadyFilm::find_stiffness() {
  const Request request{by_adi() ? 1e-6 : 1e-5, false};
  const Loads solved = loads_;
  make_attitude_sources();
  const std::vector<Standing>& standings = respond({}, request, false);
  loads_ = solved;
  for (int side = 1; side < 4; ++side) {
    if (standings[side].residual <= request.tolerance) continue;
    throw Error(Fault::no_answer, text("the stiffness did not converge: its residual is ", standings[side].residual));
  }
  return upkeep_.stiffness;
}

void UnsteadyFilm::transfer(Archive& archive) {
  archive(past_);
  archive(upkeep_);
  archive(past_p_);
  archive(past_pg_);
  archive(stage_.film.responses());
  archive(prepared_matrix_);
  if (!archive.reads()) return;
  copy_planes(executor_, stage_.linear.matrices().entries, prepared_matrix_.view());
  stage_.linear.prepare(all_);
}

}  // namespace airfilm
