#include "airfilm/film_solver.hpp"

#include "solver/case/checks.hpp"
#include "solver/dynamics/unsteady_film.hpp"

namespace airfilm {
namespace {

Case completed(Case problem) {
  const Grid& grid = problem.grid;
  require(!grid.x.empty() && !grid.y.empty(), "a film solver needs its nodes, in grid.x and grid.y");
  if (problem.slider.length == 0) problem.slider.length = grid.x.back();
  if (problem.slider.width == 0) problem.slider.width = grid.y.back();
  if (!problem.attitude) problem.attitude.emplace();
  problem.analysis = {};
  problem.transient.reset();
  check(problem);
  return problem;
}

}  // namespace

class FilmSolver::State {
 public:
  State(const Case& problem, const Device& chosen)
      : device(chosen), executor(Executor::on(chosen)), film(*executor, problem, {problem.grid.x, problem.grid.y}) {}

  /// Runs one of the film's solves, which returns whether it converged.
  template <class Solve>
  const FilmLoads& run(const Solve& solve) {
    tried.reset();
    solved = false;
    const LowestPoint lowest = film.least_gap();
    require(!std::isnan(lowest.height), "the gap is not a finite number at every node");
    if (lowest.height <= 0) {
      throw Error(Fault::no_answer, text("the gap is closed: it is ", size_and_place(lowest)));
    }
    film.count_from_zero();
    const bool converged = solve();
    const auto [residual, iterations, cycles] = film.effort();
    if (!converged) {
      throw Error(Fault::no_answer, text("no convergence in ", iterations, " steps: the residual is ", residual,
                                         ", with the least gap ", size_and_place(lowest)));
    }
    solved = true;
    const Loads& found = film.loads();
    loads = {found.film,
             found.shear,
             found.surface[intermolecular_force],
             found.surface[electrostatic_force],
             found.surface[contact_force],
             found.negative_load,
             found.max_pressure,
             found.min_pressure,
             residual,
             iterations,
             cycles};
    return loads;
  }

  void require_solved(const char* wish) const {
    require(solved, wish, " needs a solve or a try that converged, with the gap, attitude and disk unchanged since");
  }

  std::ptrdiff_t checked_stride(const double* map, std::ptrdiff_t row_stride) const {
    const int nx = film.pressure().extent().nx;
    require(map != nullptr, "the address of the map is null");
    require(row_stride == 0 || row_stride >= nx, "a row stride of ", row_stride, " is less than the ", nx,
            " nodes of a row");
    return row_stride == 0 ? nx : row_stride;
  }

  Device device;
  std::unique_ptr<Executor> executor;
  UnsteadyFilm film;
  FilmLoads loads;
  bool solved = false;          ///< The film's pressure belongs to its gap.
  std::optional<double> tried;  ///< The length of the last try, until it is accepted or another fails.
};

FilmSolver::FilmSolver(const Case& problem, const Device& device)
    : state_(std::make_unique<State>(completed(problem), device)) {}
FilmSolver::FilmSolver(FilmSolver&& other) noexcept = default;
FilmSolver& FilmSolver::operator=(FilmSolver&& other) noexcept = default;
FilmSolver::~FilmSolver() = default;

const Device& FilmSolver::device() const { return state_->device; }
const FilmLoads& FilmSolver::loads() const { return state_->loads; }
std::size_t FilmSolver::allocated_bytes() const { return state_->executor->allocated_bytes(); }

double FilmSolver::time() const {
  const Past& past = state_->film.past();
  return past.size() > 0 ? past[0].time : 0;
}

void FilmSolver::set_gap(const double* gap, std::ptrdiff_t row_stride) {
  state_->film.set_extra_gap(gap, state_->checked_stride(gap, row_stride));
  state_->solved = false;
}

void FilmSolver::set_attitude(const Attitude& attitude) {
  check_attitude(attitude, "attitude");
  state_->film.set_attitude(attitude);
  state_->solved = false;
}

void FilmSolver::set_disk(const Disk& disk) {
  check_disk(disk);
  state_->film.set_disk(disk);
  state_->solved = false;
}

const FilmLoads& FilmSolver::solve_steady(const Progress& progress) {
  UnsteadyFilm& film = state_->film;
  state_->run([&] { return film.solve_steady(progress); });
  film.accept();
  state_->executor->synchronize();
  return loads();
}

const FilmLoads& FilmSolver::try_step(double seconds, const Progress& progress) {
  UnsteadyFilm& film = state_->film;
  require(film.past().size() > 0, "a step needs a state to start from: solve the steady film first");
  require_positive(seconds, "the length of a step");
  const double end = time() + seconds;
  require(end > time(), "a step of ", seconds, " s is lost in the rounding of the time, ", time(), " s");
  const bool again = state_->tried == seconds;
  state_->run([&] { return (again && film.solve_again(progress)) || film.solve_step(end, nullptr, progress); });
  state_->tried = seconds;
  return loads();
}

void FilmSolver::accept_step() {
  require(state_->tried.has_value(), "there is no step to accept");
  state_->require_solved("accepting a step");
  state_->film.accept();
  state_->tried.reset();
}

MapView FilmSolver::pressure() const {
  const View<double> view = state_->film.pressure();
  return {view.origin, view.extent.nx, view.extent.ny, view.pitch};
}

void FilmSolver::copy_pressure(double* to, std::ptrdiff_t row_stride) const {
  const MapView map = pressure();
  state_->executor->copy_rows(to, state_->checked_stride(to, row_stride) * sizeof(double), map.data,
                              map.row_stride * sizeof(double), map.nx * sizeof(double), map.ny);
  state_->executor->synchronize();
}

const Matrix3& FilmSolver::stiffness() {
  state_->require_solved("the stiffness");
  return state_->film.find_stiffness();
}

}  // namespace airfilm
