#include "bindings/c/handles.hpp"

using namespace airfilm;
using namespace airfilm::c;

namespace {

template <class Change>
int change(airfilm_case* handle, const Change& apply) noexcept {
  return status_of([&] { apply(given(handle, "the case").problem); });
}

}  // namespace

int airfilm_case_create(airfilm_case** problem) {
  return create(problem, [] { return Case{}; });
}

void airfilm_case_destroy(airfilm_case* problem) { delete problem; }

int airfilm_case_set_slider(airfilm_case* problem, const airfilm_slider* slider) {
  return change(problem, [&](Case& changed) {
    const airfilm_slider& body = given(slider, "slider");
    changed.slider.length = body.length;
    changed.slider.width = body.width;
    changed.slider.thickness = body.thickness;
    changed.slider.base_recess = body.base_recess;
    changed.slider.crown = body.crown;
    changed.slider.camber = body.camber;
    changed.slider.twist = body.twist;
    changed.slider.taper = {body.taper_length, body.taper_angle};
  });
}

int airfilm_case_add_rail(airfilm_case* problem, int count, const double* points, double recess) {
  return change(problem, [&](Case& changed) {
    given(points, "points");
    Rail rail{.name = text("rail ", changed.slider.rails.size() + 1), .recess = {recess}};
    for (int k = 0; k < count; ++k) rail.points.push_back({points[2 * k], points[2 * k + 1]});
    changed.slider.rails.push_back(std::move(rail));
  });
}

int airfilm_case_set_gas(airfilm_case* problem, const airfilm_gas* gas) {
  return change(problem, [&](Case& changed) {
    const Rarefaction model = enumerated(given(gas, "gas").rarefaction, Rarefaction::continuum, "a rarefaction model");
    changed.gas = {gas->ambient_pressure, gas->viscosity, gas->mean_free_path, model, gas->accommodation};
  });
}

int airfilm_case_set_disk(airfilm_case* problem, const airfilm_disk* disk) {
  return change(problem, [&](Case& changed) { changed.disk = converted(given(disk, "disk")); });
}

int airfilm_case_set_edge(airfilm_case* problem, int edge, int kind, double pressure) {
  return change(problem, [&](Case& changed) {
    constexpr std::array edges{&Edges::leading, &Edges::trailing, &Edges::inner, &Edges::outer};
    changed.edges.*edges[enumerated<int>(edge, AIRFILM_OUTER, "an edge")] = {
        enumerated(kind, Edge::Kind::pressure, "a kind of edge"), kind == AIRFILM_PRESSURE ? pressure : 0};
  });
}

int airfilm_case_set_attitude(airfilm_case* problem, const airfilm_attitude* attitude) {
  return change(problem, [&](Case& changed) { changed.attitude = converted(given(attitude, "attitude")); });
}

int airfilm_case_set_suspension(airfilm_case* problem, const airfilm_suspension* suspension) {
  return change(problem, [&](Case& changed) {
    const auto& [load, x, y, pitch_torque, roll_torque] = given(suspension, "suspension");
    changed.suspension = Suspension{load, Point{x, y}, pitch_torque, roll_torque};
  });
}

int airfilm_case_set_grid(airfilm_case* problem, int nx, int ny, const double* x, const double* y) {
  return change(problem, [&](Case& changed) {
    require(nx > 0 && ny > 0, "a grid cannot have ", nx, " x ", ny, " nodes");
    require((x == nullptr) == (y == nullptr), "give the nodes of both x and y, or of neither");
    changed.grid = x == nullptr ? Grid{.nodes = std::array{nx, ny}} : Grid{.x = {x, x + nx}, .y = {y, y + ny}};
  });
}

int airfilm_case_set_tolerance(airfilm_case* problem, double tolerance) {
  return change(problem, [&](Case& changed) { changed.solver.tolerance = tolerance; });
}

int airfilm_case_request_stiffness(airfilm_case* problem) {
  return change(problem, [](Case& changed) { changed.analysis.stiffness = true; });
}
