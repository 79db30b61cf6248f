#include "solver/steady/steady_solver.hpp"

#include <algorithm>

#include "kernels/text.hpp"

namespace airfilm {
namespace {

using State = Run::State;

/// The gap and the pressure at the points of interest.
std::vector<Probe> probe(Executor& executor, const Stage& stage, int c, const Run& run) {
  const Nodes& nodes = stage.mesh.nodes(c);
  const View<double> pressure = stage.film.pressure();
  std::vector<Probe> probes;
  for (const auto& [name, at] : run.problem().slider.points_of_interest) {
    const double x = index_of(at.x, nodes[0]);
    const double y = index_of(at.y, nodes[1]);
    const int i = std::clamp(static_cast<int>(x), 0, pressure.extent.nx - 2);
    const int j = std::clamp(static_cast<int>(y), 0, pressure.extent.ny - 2);
    double cell[2][2];
    executor.copy_rows(cell, sizeof cell[0], &pressure(i, j, c), pressure.pitch * sizeof(double), sizeof cell[0], 2);
    executor.synchronize();
    const double value =
        std::lerp(std::lerp(cell[0][0], cell[0][1], x - i), std::lerp(cell[1][0], cell[1][1], x - i), y - j);
    probes.push_back({name, at, run.shape().gap(run.attitude(), at), value});
  }
  return probes;
}

}  // namespace

std::vector<Outcome> SteadySolver::solve(std::span<const Case> cases, const Progress& progress, Run::Search search) {
  admit(cases, search);
  for (std::size_t number = 0; !cases_that_are(State::paused).empty(); ++number) {
    enter(number);
    do iterate(*stages_[number], progress);
    while (!conclude(*stages_[number]));
  }
  for (const int c : cases_that_are(State::failed)) outcomes_[c] = runs_[c]->failure();
  return std::move(outcomes_);
}

void SteadySolver::admit(std::span<const Case> cases, Run::Search search) {
  runs_.clear();
  runs_.resize(cases.size());
  outcomes_.assign(cases.size(), Result{});
  for (std::size_t c = 0; c < cases.size(); ++c) {
    try {
      runs_[c].emplace(cases[c], search);
    } catch (const Error& error) {
      outcomes_[c] = error;
    }
  }
  const std::vector<int> sound = cases_that_are(State::paused);
  if (sound.empty()) return;

  const Layout layout = Layout::of(cases[sound[0]]);
  if (layout != layout_ || cases.size() > capacity_) {
    stages_.clear();
    layout_ = layout;
    capacity_ = cases.size();
  }
  if (flow_rates_.size() > capacity_ + 8) flow_rates_.clear();
  runs_.resize(capacity_);
  shape_tables_.resize(capacity_);
  conditions_.assign(capacity_, {});
  laws_.assign(capacity_, {});
  last_stage_.assign(capacity_, nullptr);
  std::vector<ShapeView> shapes(capacity_);
  for (const int c : sound) {
    require(Layout::of(cases[c]) == layout, "cases that are solved together must have the same layout");
    shapes[c] = runs_[c]->shape().upload(executor_, shape_tables_[c]);
    conditions_[c] = Conditions::of(cases[c], flow_rates(cases[c].gas));
    laws_[c] = LoadMeter::laws_of(cases[c]);
  }
  shapes_.upload(executor_, shapes);
}

const double* SteadySolver::flow_rates(const Gas& gas) {
  for (const FlowRates& known : flow_rates_) {
    if (known.rarefaction == gas.rarefaction && known.accommodation == gas.accommodation) return known.table.data();
  }
  FlowRates made{gas.rarefaction, gas.accommodation};
  made.table.upload(executor_, FlowRateTable(gas.rarefaction, gas.accommodation).data());
  return flow_rates_.emplace_back(made).table.data();
}

Stage& SteadySolver::stage(std::size_t number) {
  if (number < stages_.size()) return *stages_[number];
  const NodeCounts nodes = layout_.grids[number];
  const std::size_t before = executor_.allocated_bytes();
  try {
    return *stages_.emplace_back(std::make_unique<Stage>(executor_, layout_, nodes, static_cast<int>(capacity_)));
  } catch (const Error& error) {
    // Memory goes with the nodes, so the grids so far tell what this one and the rest need.
    double done = 0;
    double all = 0;
    for (std::size_t k = 0; k < layout_.grids.size(); ++k) {
      const double count = 1.0 * layout_.grids[k][0] * layout_.grids[k][1];
      done += k < number ? count : 0;
      all += k <= number || !runs_[cases_that_are(State::paused)[0]]->problem().grid.refines() ? count : 0;
    }
    if (number == 0) throw;
    stages_.clear();
    throw Error(error.fault(), text(error.what(), "; this solve needs about ", 1e-9 * before * all / done, " GB"));
  }
}

/// Places the nodes of the next grid, samples the shapes on it, and starts its pressure.
void SteadySolver::enter(std::size_t number) {
  Stage& now = stage(number);
  Stage* coarser = number > 0 ? stages_[number - 1].get() : nullptr;
  if (coarser != nullptr) {
    coarser->film.survey();
    executor_.synchronize();
  }
  const NodeCounts counts = layout_.grids[number];
  std::vector<const ShapeView*> shapes(capacity_);
  std::vector<Start> starts(capacity_, Start::keep);
  for (const int c : cases_that_are(State::paused)) {
    Run& run = *runs_[c];
    const bool inherits = run.has_solution();
    Nodes nodes;
    for (int axis = 0; axis < 2; ++axis) {
      nodes[axis] =
          place_nodes(run.problem(), axis, counts[axis], inherits ? coarser->film.steepness(c, axis) : Steepness{},
                      run.shape().straight_edges(axis));
    }
    now.mesh.set_nodes(c, std::move(nodes), inherits ? &coarser->mesh.nodes(c) : nullptr);
    shapes[c] = shapes_.data() + c;
    starts[c] = inherits ? Start::from_coarser : Start::ambient;
    run.begin_grid(counts, number + 1 == layout_.grids.size());
  }
  now.meter.set_laws(laws_);
  set_conditions(now);
  now.film.start(starts, coarser != nullptr ? &coarser->film : nullptr);
  now.mesh.sample(shapes);
}

void SteadySolver::iterate(Stage& stage, const Progress& progress) {
  while (true) {
    if (const std::vector<int> restarting = cases_that_are(State::restarting); !restarting.empty()) {
      std::vector<Start> starts(capacity_, Start::keep);
      for (const int c : restarting) {
        starts[c] = Start::ambient;
        runs_[c]->resume();
      }
      stage.film.start(starts, nullptr);
    }
    const std::vector<int> iterating = cases_that_are(State::iterating);
    if (iterating.empty()) return;

    set_conditions(stage);
    stage.linearise();
    executor_.synchronize();
    for (const int c : iterating) runs_[c]->observe(stage.film.residual(c));
    if (std::ranges::any_of(iterating, [&](int c) { return runs_[c]->wants_frozen(); })) {
      set_conditions(stage, true);
      stage.linearise();
    }
    take_step(stage);
    for (const int c : iterating) {
      if (progress && !progress(runs_[c]->history().back())) throw Error(Fault::no_answer, "the solve was cancelled");
    }
  }
}

void SteadySolver::take_step(Stage& stage) {
  const std::vector<int> iterating = cases_that_are(State::iterating);
  if (iterating.empty()) return;
  const int sides = layout_.sides;
  std::vector<int> changed(capacity_);
  std::vector<Request> requests(capacity_ * sides);
  std::vector<Wanted> wanted(capacity_);
  for (const int c : iterating) {
    const Run& run = *runs_[c];
    changed[c] = run.needs_preparation() ? 1 : 0;
    for (int side = 0; side < sides; ++side) requests[c * sides + side] = run.request(side);
    wanted[c] = forces_of(run.problem(), run.problem().suspension ? sides : 1, true);
  }
  stage.linear.prepare(changed);
  const std::vector<Standing> standings = stage.find_responses(requests);
  stage.meter.measure(wanted);
  executor_.synchronize();

  std::vector<Step> steps(capacity_);
  for (const int c : iterating) {
    steps[c] =
        runs_[c]->step(stage.meter.loads(c, runs_[c]->problem()), std::span(standings).subspan(c * sides, sides));
  }
  stage.film.advance(steps);
}

/// Makes the results of the cases that converged on this grid, unless one of them has to go on.
bool SteadySolver::conclude(Stage& stage) {
  std::vector<int> converged = cases_that_are(State::converged);
  std::erase_if(converged, [&](int c) { return last_stage_[c] != nullptr; });
  if (converged.empty()) return true;
  const int sides = layout_.sides;
  std::vector<Request> requests(capacity_ * sides);
  std::vector<Wanted> wanted(capacity_);
  for (const int c : converged) {
    for (int side = 0; side < sides; ++side) requests[c * sides + side] = runs_[c]->last_request(side);
    wanted[c] = forces_of(runs_[c]->problem(), sides, false);
  }
  const std::vector<Standing> standings = stage.find_responses(requests);
  stage.meter.measure(wanted);
  executor_.synchronize();

  const auto confirmed = [&](int c) { return runs_[c]->confirm(stage.meter.loads(c, runs_[c]->problem())); };
  if (std::ranges::count_if(converged, confirmed) < std::ssize(converged)) return false;
  for (const int c : converged) {
    Run& run = *runs_[c];
    last_stage_[c] = &stage;
    try {
      outcomes_[c] = run.result(stage.meter.loads(c, run.problem()), std::span(standings).subspan(c * sides, sides));
    } catch (const Error& error) {
      run.fail(error);
      continue;
    }
    auto& result = std::get<Result>(outcomes_[c]);
    result.x = stage.mesh.nodes(c)[0];
    result.y = stage.mesh.nodes(c)[1];
    result.points_of_interest = probe(executor_, stage, c, run);
  }
  analyse(stage, converged);
  differentiate(stage, converged);  // Last, because it overwrites the Jacobian and the responses.
  return true;
}

/// Adds the analyses in frequency to the results of those of the cases that ask for them.
void SteadySolver::analyse(Stage& stage, std::vector<int> cases) {
  std::erase_if(cases, [&](int c) { return !is(c, State::converged) || !runs_[c]->problem().analysis.harmonic(); });
  if (cases.empty()) return;
  if (!stage.harmonic) {
    stage.harmonic.emplace(executor_, stage.film, stage.meter,
                           Systems<float>{stage.linear.matrices(), stage.linear.rhs()}, layout_.open,
                           layout_.multigrid);
  }
  stage.harmonic->prepare();
  for (const int c : cases) {
    try {
      stage.harmonic->analyse(c, runs_[c]->problem(), std::get<Result>(outcomes_[c]));
    } catch (const Error& error) {
      runs_[c]->fail(error);
    }
  }
}

/// Adds the sensitivities to the results of those of the cases that ask for them.
void SteadySolver::differentiate(Stage& stage, const std::vector<int>& cases) {
  std::vector<SensitivitySolver::Job> jobs;
  for (const int c : cases) {
    const Run& run = *runs_[c];
    if (!run.is(State::converged) || !run.problem().analysis.sensitivities) continue;
    jobs.push_back({c, &run.problem(), &run.shape(), &std::get<Result>(outcomes_[c])});
  }
  if (jobs.empty()) return;
  if (!stage.sensitivities) stage.sensitivities.emplace(executor_, stage.mesh, stage.film, stage.linear, layout_.open);
  stage.sensitivities->solve(jobs, conditions_);
  for (const SensitivitySolver::Job& job : jobs) {
    if (job.failure) runs_[job.c]->fail(*job.failure);
  }
}

std::vector<int> SteadySolver::cases_that_are(State state) const {
  std::vector<int> found;
  for (std::size_t c = 0; c < runs_.size(); ++c) {
    if (is(c, state)) found.push_back(static_cast<int>(c));
  }
  return found;
}

void SteadySolver::set_conditions(Stage& stage, bool frozen) {
  for (std::size_t c = 0; c < capacity_; ++c) {
    conditions_[c].active = is(c, State::iterating) && (!frozen || runs_[c]->wants_frozen());
    conditions_[c].frozen = frozen;
    if (conditions_[c].active) conditions_[c].plane = Plane::of(runs_[c]->attitude(), runs_[c]->problem().slider);
  }
  stage.film.set_conditions(conditions_);
}

}  // namespace airfilm
