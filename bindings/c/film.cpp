#include <algorithm>

#include "bindings/c/handles.hpp"

using namespace airfilm;
using namespace airfilm::c;

namespace {

template <class Film, class Action>
int use(Film* film, const Action& action) noexcept {
  return status_of([&] { action(given(film, "the film").solver); });
}

airfilm_force flattened(const Force& force) {
  return {force.normal, force.x, force.y, force.pitch_moment, force.roll_moment};
}

airfilm_loads flattened(const FilmLoads& loads) {
  return {.film = flattened(loads.film),
          .shear = flattened(loads.shear),
          .intermolecular = flattened(loads.intermolecular),
          .electrostatic = flattened(loads.electrostatic),
          .contact = flattened(loads.contact),
          .negative_load = loads.negative_load,
          .max_pressure = loads.max_pressure,
          .min_pressure = loads.min_pressure,
          .residual = loads.residual,
          .iterations = loads.iterations,
          .cycles = loads.cycles};
}

}  // namespace

int airfilm_film_create(airfilm_film** film, const airfilm_case* problem, const airfilm_device* device) {
  return create(film, [&] { return FilmSolver(given(problem, "the case").problem, device_from(device)); });
}

void airfilm_film_destroy(airfilm_film* film) { delete film; }

int airfilm_film_set_progress(airfilm_film* film, airfilm_progress progress, void* user) {
  return status_of([&] { given(film, "the film").progress = progress_from(progress, user); });
}

int airfilm_film_set_gap(airfilm_film* film, const double* gap, int64_t row_stride) {
  return use(film, [&](FilmSolver& solver) { solver.set_gap(&given(gap, "gap"), row_stride); });
}

int airfilm_film_set_attitude(airfilm_film* film, const airfilm_attitude* attitude) {
  return use(film, [&](FilmSolver& solver) { solver.set_attitude(converted(given(attitude, "attitude"))); });
}

int airfilm_film_set_disk(airfilm_film* film, const airfilm_disk* disk) {
  return use(film, [&](FilmSolver& solver) { solver.set_disk(converted(given(disk, "disk"))); });
}

int airfilm_film_solve_steady(airfilm_film* film, airfilm_loads* loads) {
  return use(film, [&](FilmSolver& solver) {
    airfilm_loads& answer = given(loads, "loads");
    answer = flattened(solver.solve_steady(film->progress));
  });
}

int airfilm_film_try_step(airfilm_film* film, double seconds, airfilm_loads* loads) {
  return use(film, [&](FilmSolver& solver) {
    airfilm_loads& answer = given(loads, "loads");
    answer = flattened(solver.try_step(seconds, film->progress));
  });
}

int airfilm_film_accept_step(airfilm_film* film) {
  return use(film, [](FilmSolver& solver) { solver.accept_step(); });
}

int airfilm_film_time(const airfilm_film* film, double* time) {
  return use(film, [&](const FilmSolver& solver) { given(time, "time") = solver.time(); });
}

int airfilm_film_pressure(const airfilm_film* film, const double** data, int64_t* row_stride) {
  return use(film, [&](const FilmSolver& solver) {
    const MapView pressure = solver.pressure();
    given(data, "data") = pressure.data;
    given(row_stride, "row_stride") = pressure.row_stride;
  });
}

int airfilm_film_copy_pressure(const airfilm_film* film, double* to, int64_t row_stride) {
  return use(film, [&](const FilmSolver& solver) { solver.copy_pressure(&given(to, "the destination"), row_stride); });
}

int airfilm_film_stiffness(airfilm_film* film, double* stiffness) {
  return use(film, [&](FilmSolver& solver) {
    double* next = &given(stiffness, "stiffness");
    for (const auto& row : solver.stiffness()) next = std::ranges::copy(row, next).out;
  });
}
