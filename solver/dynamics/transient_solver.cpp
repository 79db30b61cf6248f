#include "airfilm/transient_solver.hpp"

#include <algorithm>

#include "solver/dynamics/step_control.hpp"
#include "solver/dynamics/unsteady_film.hpp"

namespace airfilm {
namespace {

const Case& checked(const Case& problem) {
  check(problem);
  require(problem.transient.has_value(), "the case has no transient");
  return problem;
}

Nodes checked_nodes(const Case& problem, const std::vector<double>& x, const std::vector<double>& y) {
  Case on_them = problem;
  on_them.grid = {.x = x, .y = y};
  require(!x.empty(), "a transient needs the nodes of its steady start or its checkpoint");
  check(on_them);
  return {x, y};
}

Force as_force(const Vector3& on_freedoms) {
  return {.normal = on_freedoms[0], .pitch_moment = -on_freedoms[1], .roll_moment = -on_freedoms[2]};
}

}  // namespace

class TransientSolver::State {
 public:
  State(const Case& problem, const std::vector<double>& x, const std::vector<double>& y, const Device& device)
      : problem_(checked(problem)),
        transient_(*problem_.transient),
        executor_(Executor::on(device)),
        course_(problem_),
        control_(problem_, course_),
        film_(*executor_, problem_, checked_nodes(problem_, x, y)) {
    ripples_.upload(*executor_, course_.ripples());
    mounds_.upload(*executor_, course_.mounds());
    track_.upload(*executor_, course_.track());
  }

  void start(const Attitude& attitude, const std::vector<double>& pressure) {
    require(pressure.size() == film_.pressure().extent().size(), "the steady start's maps do not fit its nodes");
    origin_ = attitude;
    if (problem_.suspension) body_.emplace(problem_, origin_);
    film_.set_attitude(body_ ? body_->displaced() : origin_);
    set_scene(0);
    const LowestPoint lowest = lowest_point(0);
    if (!(lowest.height > 0)) {
      throw Error(Fault::no_answer,
                  text("the gap is closed at the start of the transient: it is ", size_and_place(lowest)));
    }
    film_.pressure().upload(*executor_, pressure.data(), 0);
    if (!film_.solve_steady({})) {
      throw Error(Fault::no_answer, text("the film does not converge at the start of the transient: the residual is ",
                                         film_.effort().residual));
    }
    if (body_) body_->start(film_.loads().total);
    Vector3& rest = control_.state().rest = film_.loads().total;
    if (body_) std::ranges::transform(suspension_force(*problem_.suspension, origin_), rest.begin(), std::negate{});
    accept(lowest);
  }

  void advance() {
    require(!finished(), "the transient has finished");
    const double now = sample_.time;
    film_.count_from_zero();
    while (true) {
      const double end = control_.next_end(now);
      const std::optional<LowestPoint> lowest = try_step(end);
      if (lowest && lowest->height > 0) {
        if (!control_.accepts(film_.past(), end, film_.loads().total)) continue;
        if (body_) body_->accept(stride_to(end), film_.attitude(), film_.loads().total);
        ++record_.number;
        return accept(*lowest);
      }
      if (!control_.shorten(now, end)) {
        throw Error(Fault::no_answer, text("no step converges after ", now * 1e6, " us, with the least gap ",
                                           size_and_place(sample_.min_gap)));
      }
    }
  }

  bool finished() const { return crash_ || sample_.time >= transient_.duration; }
  const Sample& sample() const { return sample_; }
  const std::optional<Crash>& crash() const { return crash_; }

  bool snapshot_due() const {
    // Rounding may leave a step's end just short of a time that it was meant to meet.
    const auto passed = [&](double time) { return std::ranges::upper_bound(transient_.snapshots, time * (1 + 1e-11)); };
    return passed(sample_.time) != (record_.number == 0 ? transient_.snapshots.begin() : passed(film_.past()[1].time));
  }

  Snapshot snapshot() {
    const Past& past = film_.past();
    const auto instant = [&](int back) {
      return Instant{past[back].time, past[back].attitude, film_.download_pressure(back)};
    };
    film_.set_attitude(sample_.attitude);
    set_scene(sample_.time);
    Snapshot snapshot{instant(0), film_.download_gap()};
    for (int back = 1; back < std::min(past.size(), 3); ++back) snapshot.before.push_back(instant(back));
    return snapshot;
  }

  Checkpoint checkpoint() {
    Checkpoint checkpoint{record_.number, film_.nodes()[0], film_.nodes()[1]};
    transfer(Archive::writing(*executor_, checkpoint.state));
    return checkpoint;
  }

  void resume(const Checkpoint& checkpoint) {
    transfer(Archive::reading(*executor_, checkpoint.state));
    const Past& past = film_.past();
    require(record_.number == checkpoint.number && past.size() > 0 && past[0].time >= 0, Archive::misfit);
    film_.set_attitude(past[0].attitude);
    make_sample();
  }

 private:
  /// What a sample holds beyond the state of the film and the body.
  struct Record {
    std::int64_t number = 0;
    LowestPoint lowest;
    Force film, shear, surface[surface_force_count];
    double max_pressure = 0, min_pressure = 0;
    UnsteadyFilm::Effort effort;
  };

  void transfer(Archive archive) {
    archive(origin_);
    if (problem_.suspension && !body_) body_.emplace(problem_, origin_);
    if (body_) archive(body_->state());
    archive(control_.state());
    archive(record_);
    film_.transfer(archive);
    archive.finish();
  }

  void set_scene(double time) {
    film_.set_disk(course_.disk(time));
    if (!course_.has_terrain()) return;
    Terrain terrain = course_.terrain(time);
    terrain.ripples = ripples_.data();
    terrain.mounds = mounds_.data();
    terrain.track.heights = track_.data();
    film_.set_terrain(terrain);
  }

  RigidBody::Stride stride_to(double end) const {
    return {end - sample_.time, course_.impulse(sample_.time, end), course_.lift(end)};
  }

  /// Returns the lowest point at the step's end, unless the step fails.
  std::optional<LowestPoint> try_step(double end) {
    set_scene(end);
    if (body_) {
      const UnsteadyFilm::Coupling coupling{*body_, stride_to(end), {problem_, sample_.attitude, sample_.min_gap}};
      if (!film_.solve_step(end, &coupling, {})) return {};
      return lowest_point(end);
    }
    film_.set_attitude({origin_.height - course_.lift(end), origin_.pitch, origin_.roll});
    const LowestPoint lowest = lowest_point(end);
    if (lowest.height > 0 && !film_.solve_step(end, nullptr, {})) return {};
    return lowest;
  }

  /// Over a terrain, the slider's own lowest point competes with the nodes.
  LowestPoint lowest_point(double time) {
    LowestPoint lowest = film_.shape().lowest(film_.attitude());
    if (!course_.has_terrain()) return lowest;
    lowest.height -= course_.terrain(time)(lowest.at.x, lowest.at.y);
    const LowestPoint node = film_.least_gap();
    return node.height < lowest.height ? node : lowest;
  }

  void accept(const LowestPoint& lowest) {
    film_.accept();
    const Loads& loads = film_.loads();
    record_ = {record_.number,     lowest,        loads.film, loads.shear, {}, loads.max_pressure,
               loads.min_pressure, film_.effort()};
    std::ranges::copy(loads.surface, record_.surface);
    make_sample();
  }

  void make_sample() {
    const double time = film_.past()[0].time;
    Loads loads{.measured = forces_of(problem_, 1, false), .film = record_.film, .shear = record_.shear};
    std::ranges::copy(record_.surface, loads.surface);
    sample_ = {.number = record_.number,
               .time = time,
               .attitude = film_.attitude(),
               .min_gap = record_.lowest,
               .forces = loads.by_name(),
               .max_pressure = record_.max_pressure,
               .min_pressure = record_.min_pressure,
               .residual = record_.effort.residual,
               .iterations = record_.effort.iterations,
               .cycles = record_.effort.cycles};
    const Terrain terrain = course_.terrain(time);
    for (const auto& [name, at] : problem_.slider.points_of_interest) {
      sample_.gaps.push_back(film_.shape().gap(sample_.attitude, at) - terrain(at.x, at.y));
    }
    if (body_) {
      sample_.velocity = body_->velocity();
      sample_.forces["suspension"] = as_force(body_->state().suspension);
      if (!transient_.shocks.empty()) sample_.forces["shock"] = as_force(body_->about_pivot(course_.shock(time)));
    }
    if (sample_.min_gap.height < crash_gap) crash_ = {time, sample_.min_gap.at};
  }

  Case problem_;
  const Transient& transient_;
  std::unique_ptr<Executor> executor_;
  Course course_;
  StepControl control_;
  UnsteadyFilm film_;
  Buffer<Ripple> ripples_;
  Buffer<Mound> mounds_;
  Buffer<double> track_;

  Attitude origin_;  ///< Of the steady start.
  std::optional<RigidBody> body_;
  Record record_;
  Sample sample_;
  std::optional<Crash> crash_;
};

Case steady_start(const Case& problem) {
  Case steady = problem;
  if (problem.transient && problem.transient->start) {
    check(problem);
    steady.attitude = problem.transient->start;
    steady.suspension.reset();
    steady.transient.reset();
  }
  return steady;
}

TransientSolver::TransientSolver(const Case& problem, const Result& steady, const Maps& maps, const Device& device)
    : state_(std::make_unique<State>(problem, steady.x, steady.y, device)) {
  state_->start(steady.attitude, maps.pressure);
}

TransientSolver::TransientSolver(const Case& problem, const Checkpoint& checkpoint, const Device& device)
    : state_(std::make_unique<State>(problem, checkpoint.x, checkpoint.y, device)) {
  state_->resume(checkpoint);
}

TransientSolver::TransientSolver(TransientSolver&& other) noexcept = default;
TransientSolver& TransientSolver::operator=(TransientSolver&& other) noexcept = default;
TransientSolver::~TransientSolver() = default;

const Sample& TransientSolver::sample() const { return state_->sample(); }
bool TransientSolver::finished() const { return state_->finished(); }
const std::optional<Crash>& TransientSolver::crash() const { return state_->crash(); }
bool TransientSolver::snapshot_due() const { return state_->snapshot_due(); }
Snapshot TransientSolver::snapshot() const { return state_->snapshot(); }
Checkpoint TransientSolver::checkpoint() const { return state_->checkpoint(); }

const Sample& TransientSolver::advance() {
  state_->advance();
  return sample();
}

}  // namespace airfilm
