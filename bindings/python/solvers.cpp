#include <nanobind/stl/array.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "airfilm/film_solver.hpp"
#include "airfilm/result_file.hpp"
#include "airfilm/solver.hpp"
#include "bindings/python/support.hpp"

namespace airfilm::python {
namespace {

/// Runs `solve(progress)`, and shows each Newton step to `watch` unless that is None.
template <class Solve>
auto watched(bool& busy, nb::handle watch, const Solve& solve) {
  const Turn turn(busy);
  Interruptible work;
  const auto progress = [&](const Iteration& step) {
    return work.go_on() && (watch.is_none() || work.call([&] { watch(Iteration(step)); }));
  };
  return work.run([&] { return solve(std::cref(progress)); });
}

struct Solution {
  Result result;
  Provenance provenance;
};

class Steady {
 public:
  explicit Steady(const Device& device) : solver_(device), provenance_(Provenance::of(device)) {}

  Solution solve(const CheckedCase& checked, nb::handle watch) {
    Result result = checked.with_problem([&](const Case& problem) {
      return watched(busy_, watch, [&](const Progress& progress) { return solver_.solve(problem, progress); });
    });
    nx_ = result.x.size();
    return {std::move(result), provenance_};
  }

  nb::dict maps() {
    const Turn turn(busy_);
    Maps maps = Interruptible().run([&] { return solver_.maps(); });
    nb::dict arrays;
    const auto add = [&](const std::string& name, std::vector<double>& values) {
      const std::size_t ny = values.size() / nx_;
      arrays[name.c_str()] = to_numpy(std::move(values), {ny, nx_});
    };
    add("pressure", maps.pressure);
    add("gap", maps.gap);
    add("flow_x", maps.flow_x);
    add("flow_y", maps.flow_y);
    for (auto& [name, values] : maps.stresses) add("stress_" + name, values);
    return arrays;
  }

 private:
  Solver solver_;
  Provenance provenance_;
  std::size_t nx_ = 0;
  bool busy_ = false;
};

class Film {
 public:
  Film(const CheckedCase& checked, const std::vector<double>& x, const std::vector<double>& y, const Device& device)
      : solver_(on_nodes(checked.file.resolve(), x, y), device), nx_(x.size()), ny_(y.size()) {}

  /// For calls that keep the GIL.
  FilmSolver& idle() {
    const Turn turn(busy_);
    return solver_;
  }

  void set_gap(nb::handle object) {
    const auto gap = borrowed<nb::ndarray<nb::ro>>(object, "gap");
    require(gap.dtype() == nb::dtype<double>(), "gap must hold float64");
    require(gap.ndim() == 2 && gap.shape(0) == ny_ && gap.shape(1) == nx_, "gap must have the shape (", ny_, ", ", nx_,
            "): a row for each y");
    require(gap.stride(1) == 1 && gap.stride(0) >= static_cast<std::int64_t>(nx_), "gap must be stored row by row");
    const Device& device = solver_.device();
    require(card_of(gap) < 0 || (device.backend == Backend::cuda && card_of(gap) == device.index),
            "gap is on another device than the solver");
    idle().set_gap(static_cast<const double*>(gap.data()), gap.stride(0));
    gap_ = gap;
  }

  FilmLoads solve_steady(nb::handle watch) {
    return watched(busy_, watch, [&](const Progress& progress) { return solver_.solve_steady(progress); });
  }

  FilmLoads try_step(double seconds, nb::handle watch) {
    return watched(busy_, watch, [&](const Progress& progress) { return solver_.try_step(seconds, progress); });
  }

  Matrix3 stiffness() {
    const Turn turn(busy_);
    return Interruptible().run([&] { return solver_.stiffness(); });
  }

  /// A read-only view, which keeps the solver alive.
  nb::object pressure() {
    const MapView map = idle().pressure();
    const auto view = [&]<class Framework>(Framework, int memory) -> nb::object {
      return nb::ndarray<Framework, const double>(map.data, {ny_, nx_}, nb::find(this), {map.row_stride, 1},
                                                  nb::dtype<double>(), memory, solver_.device().index)
          .cast();
    };
    return solver_.device().backend == Backend::cpu ? view(nb::numpy{}, nb::device::cpu::value)
                                                    : view(nb::array_api{}, nb::device::cuda::value);
  }

  auto copy_pressure() {
    std::vector<double> values(nx_ * ny_);
    idle().copy_pressure(values.data());
    return to_numpy(std::move(values), {ny_, nx_});
  }

 private:
  static Case on_nodes(Case problem, const std::vector<double>& x, const std::vector<double>& y) {
    problem.grid = {.x = x, .y = y};
    return problem;
  }

  FilmSolver solver_;
  std::size_t nx_, ny_;
  nb::ndarray<nb::ro> gap_;  ///< A queued copy may still read it.
  bool busy_ = false;
};

void add_values(nb::module_& module) {
  nb::class_<Attitude>(module, "Attitude")
      .def_ro("height", &Attitude::height)
      .def_ro("pitch", &Attitude::pitch)
      .def_ro("roll", &Attitude::roll);
  nb::class_<Iteration>(module, "Iteration")
      .def_ro("attitude", &Iteration::attitude)
      .def_ro("nodes", &Iteration::nodes)
      .def_ro("residual", &Iteration::residual)
      .def_ro("load", &Iteration::load);
  nb::class_<Force>(module, "Force")
      .def_ro("normal", &Force::normal)
      .def_ro("x", &Force::x)
      .def_ro("y", &Force::y)
      .def_ro("pitch_moment", &Force::pitch_moment)
      .def_ro("roll_moment", &Force::roll_moment);
  nb::class_<FilmLoads>(module, "FilmLoads")
      .def_ro("film", &FilmLoads::film)
      .def_ro("shear", &FilmLoads::shear)
      .def_ro("intermolecular", &FilmLoads::intermolecular)
      .def_ro("electrostatic", &FilmLoads::electrostatic)
      .def_ro("contact", &FilmLoads::contact)
      .def_ro("negative_load", &FilmLoads::negative_load)
      .def_ro("max_pressure", &FilmLoads::max_pressure)
      .def_ro("min_pressure", &FilmLoads::min_pressure)
      .def_ro("residual", &FilmLoads::residual)
      .def_ro("iterations", &FilmLoads::iterations)
      .def_ro("cycles", &FilmLoads::cycles);
  nb::class_<Solution>(module, "Solution")
      .def("attitude", [](const Solution& self) { return self.result.attitude; })
      .def("load", [](const Solution& self) { return self.result.load; })
      .def("min_gap", [](const Solution& self) { return self.result.min_gap.height; })
      .def("x", [](const Solution& self) { return to_numpy(self.result.x, {self.result.x.size()}); })
      .def("y", [](const Solution& self) { return to_numpy(self.result.y, {self.result.y.size()}); })
      .def("json", [](const Solution& self) { return result_json(self.result, self.provenance, self.result.seconds); });
}

}  // namespace

void add_solvers(nb::module_& module) {
  add_values(module);
  const auto watch = nb::arg("progress").none();
  nb::class_<Steady>(module, "Solver")
      .def(nb::init<const Device&>())
      .def("solve", &Steady::solve, nb::arg("case"), watch)
      .def("maps", &Steady::maps);
  nb::class_<Film>(module, "FilmSolver")
      .def(nb::init<const CheckedCase&, const std::vector<double>&, const std::vector<double>&, const Device&>())
      .def("set_gap", &Film::set_gap)
      .def("set_attitude",
           [](Film& self, double height, double pitch, double roll) {
             self.idle().set_attitude({height, pitch, roll});
           })
      .def("set_disk",
           [](Film& self, const CheckedCase& checked) {
             checked.with_problem([&](const Case& problem) { self.idle().set_disk(problem.disk); });
           })
      .def("solve_steady", &Film::solve_steady, watch)
      .def("try_step", &Film::try_step, nb::arg("seconds"), watch)
      .def("accept_step", [](Film& self) { self.idle().accept_step(); })
      .def("time", [](Film& self) { return self.idle().time(); })
      .def("pressure", &Film::pressure)
      .def("copy_pressure", &Film::copy_pressure)
      .def("stiffness", &Film::stiffness);
}

}  // namespace airfilm::python
