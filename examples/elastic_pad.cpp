// Couples the film to an elastic pad: a taper whose surface is a bed of springs and dampers, so that at each node
//
//     damping × dw/dt + stiffness × w = p - ambient,   gap = the rigid taper + w.
//
// The host owns w and the time loop. It retakes each step until the film and the pad agree.

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <vector>

#include "airfilm/film_solver.hpp"

namespace {

constexpr int nx = 61, ny = 41;
constexpr double length = 2e-3, width = 1e-3;
constexpr double stiffness = 5e11, damping = 1e7;  // Pa/m and Pa s/m.
constexpr double step = 2e-5;

int run() {
  airfilm::Case problem;
  problem.disk.speed = 20;
  for (int i = 0; i < nx; ++i) problem.grid.x.push_back(length * i / (nx - 1));
  for (int j = 0; j < ny; ++j) problem.grid.y.push_back(width * j / (ny - 1));
  std::vector<double> rigid(problem.grid.x.size() * problem.grid.y.size());
  for (int n = 0; n < nx * ny; ++n) rigid[n] = 400e-9 + 3e-4 * (length - problem.grid.x[n % nx]);
  const double ambient = problem.gas.ambient_pressure;

  // The pad is solved on the host, which reads the pressure in place if the film is there too.
  airfilm::FilmSolver film(problem, airfilm::Device::cpu());
  const airfilm::MapView pressure = film.pressure();
  std::vector<double> gap = rigid, deflection(rigid.size());
  film.set_gap(gap.data());
  const double rigid_load = film.solve_steady().film.normal;

  for (int k = 0; k < 50; ++k) {
    for (double mismatch = 1; mismatch > 1e-12;) {
      film.set_gap(gap.data());
      film.try_step(step);
      mismatch = 0;
      for (int n = 0; n < nx * ny; ++n) {
        const double force = pressure(n % nx, n / nx) - ambient + damping / step * deflection[n];
        const double change = rigid[n] + force / (stiffness + damping / step) - gap[n];
        gap[n] += 0.7 * change;
        mismatch = std::max(mismatch, std::abs(change));
      }
    }
    film.accept_step();
    for (int n = 0; n < nx * ny; ++n) deflection[n] = gap[n] - rigid[n];
  }

  // The pad has come to rest, so its springs carry the film's load.
  double spring_load = 0;
  for (const double w : deflection) spring_load += stiffness * w * length * width / ((nx - 1) * (ny - 1));
  const double load = film.loads().film.normal;
  std::printf("after %.3g ms the pad has yielded by %.1f nm, and the load has fallen from %.2f to %.2f mN\n",
              1e3 * film.time(), 1e9 * *std::max_element(deflection.begin(), deflection.end()), 1e3 * rigid_load,
              1e3 * load);
  return std::abs(spring_load / load - 1) < 1e-3 && load < rigid_load ? 0 : 1;
}

}  // namespace

int main() try { return run(); } catch (const airfilm::Error& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
