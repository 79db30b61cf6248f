#include <cmath>
#include <vector>

#include "airfilm/case.hpp"
#include "tests/solver/shape/sliders.hpp"
#include "tests/support/backends.hpp"

namespace airfilm::test {
namespace {

Case good_case() {
  Case problem{.slider = blank(), .disk = {.speed = 10}, .attitude = Attitude{10 * nm, 1e-4, 0}};
  problem.slider.rails = {rectangle(100, 700, 100, 500, 0)};
  return problem;
}

Case with_rail(const std::vector<Point>& points) {
  Case problem = good_case();
  problem.slider.rails.push_back(rail_in_um(points, 0));
  return problem;
}

TEST(Check, TakesRailsAsPeopleDrawThem) {
  const std::vector<std::vector<Point>> outlines{
      {{-50, 0}, {900, 0}, {900, 700}},
      {{0, 0}, {0, 0}, {50, 0}, {100, 0}, {100, 90}, {100, 90}, {0, 0}},
      {{0, 0}, {0, 90}, {50, 90}, {50, 130}, {50, 90}, {90, 90}},                                      // A spike.
      {{0, 0}, {90, 0}, {90, 90}, {0, 90}, {0, 0}, {30, 30}, {30, 60}, {60, 60}, {60, 30}, {30, 30}},  // A ring.
      {{0, 0}, {90, 0}, {90, 90}, {45, 0}, {0, 90}}};                                                  // Touching.
  for (std::vector<Point> points : outlines) {
    EXPECT_NO_THROW(check(with_rail(points)));
    std::reverse(points.begin(), points.end());
    EXPECT_NO_THROW(check(with_rail(points)));
  }
}

TEST(Check, RefusesARailThatCrossesItselfByName) {
  const std::vector<std::vector<Point>> outlines{
      {{0, 0}, {90, 90}, {90, 0}, {0, 90}},
      {{0, 0}, {30, 30}, {90, 90}, {90, 0}, {30, 30}, {0, 45}},  // At a point of both strands.
      {{0, 0}, {90, 90}, {90, 0}, {30, 30}, {0, 45}},            // At a point of one.
      {{0, 0}, {90, 0}, {0, 90}, {0, 0}, {90, 0}, {0, 90}}};     // Twice round.
  for (const auto& points : outlines) {
    EXPECT_THAT([&] { check(with_rail(points)); },
                FailsWith(Fault::bad_input, "slider.rails[1] ('pad') crosses itself"));
  }
}

TEST(Check, NamesEachFault) {
  struct Mistake {
    const char* words;
    void (*make)(Case&);
  };
  const Mistake mistakes[] = {
      {"slider.length must be positive", [](Case& c) { c.slider.length = 0; }},
      {"slider.crown must be a finite", [](Case& c) { c.slider.crown = std::nan(""); }},
      {"slider.taper.length",
       [](Case& c) {
         c.slider.taper = {1, 0.01};
       }},
      {"the etch 'deep'", [](Case& c) { c.slider.base_recess = std::string("deep"); }},
      {"the wall 'soft'", [](Case& c) { c.slider.rails[0].walls.assign(4, "soft"); }},
      {"4 edges, but 2 entries", [](Case& c) { c.slider.rails[0].walls.resize(2); }},
      {"one recess, or three", [](Case& c) { c.slider.rails[0].recess.resize(2); }},
      {"check its unit", [](Case& c) { c.slider.rails[0].points[1].x = 700; }},
      {"at least 3 points", [](Case& c) { c.slider.rails[0].points.resize(2); }},
      {"has no area",
       [](Case& c) {
         c = with_rail({{0, 0}, {10, 30}, {30, 90}});
       }},
      {"has no area",
       [](Case& c) {
         c = with_rail({{5, 5}, {5, 5}, {5, 5}});
       }},
      {"is a ramp",
       [](Case& c) {
         c = with_rail({{0, 0}, {10, 30}, {30, 90}, {90, 0}});
         c.slider.rails[1].recess.resize(3);
       }},
      {"slider.walls.w must not fall",
       [](Case& c) {
         c.slider.walls["w"] = {{um, 0.0}, {0, nm}};
       }},
      {"slider.walls.w needs at least 2", [](Case& c) { c.slider.walls["w"].resize(1); }},
      {"height_maps[0] should have 2 x 2",
       [](Case& c) {
         c.slider.height_maps = {{{0, 0}, {um, um}, 2, 2, {0}}};
       }},
      {"slider.bulge.sigma", [](Case& c) { c.slider.bulge = Bulge{}; }},
      {"'reader' must lie on the slider",
       [](Case& c) {
         c.slider.points_of_interest = {{"reader", {801 * um, 0}}};
       }},
      {"the limit is 1000", [](Case& c) { c.slider.rails.resize(1001); }},
      {"the limit is 10000", [](Case& c) { c.slider.rails[0].points.resize(100'000); }},
      {"gas.viscosity", [](Case& c) { c.gas.viscosity = -1; }},
      {"gas.accommodation", [](Case& c) { c.gas.accommodation = 0; }},
      {"gas.humidity", [](Case& c) { c.gas.humidity = 50; }},
      {"vapour pressure", [](Case& c) { (c.gas = Gas::air(1000)).humidity = 0.9; }},
      {"not both", [](Case& c) { c.disk.rotation = 500; }},
      {"needs a disk.radius", [](Case& c) { c.disk = {.rotation = 500}; }},
      {"edges.inner", [](Case& c) { c.edges.inner.kind = Edge::Kind::pressure; }},
      {"all four are closed",
       [](Case& c) { c.edges.leading = c.edges.trailing = c.edges.inner = c.edges.outer = {Edge::Kind::closed}; }},
      {"needs an attitude", [](Case& c) { c.attitude.reset(); }},
      {"suspension.load_point",
       [](Case& c) {
         c.suspension = Suspension{0.02, Point{-um, 0}};
       }},
      {"forces.contact.roughness", [](Case& c) { c.forces.contact = Contact{}; }},
      {"at least 3 nodes",
       [](Case& c) {
         c.grid.nodes = {2, 50};
       }},
      {"grid.nodes asks for",
       [](Case& c) {
         c.grid.nodes = {65536, 65536};
       }},
      {"grid.nodes asks for",
       [](Case& c) {
         c.grid.nodes = {3, 1'000'001};
       }},
      {"at most one of",
       [](Case& c) {
         c.grid = {.nodes = {{9, 9}}, .tolerance = 0.01};
       }},
      {"grid.x must rise",
       [](Case& c) {
         c.grid = {.x = {0, 0, 800 * um}, .y = {0, um, 600 * um}};
       }},
      {"grid.y must run from 0",
       [](Case& c) {
         c.grid = {.x = {0, um, 800 * um}, .y = {0, um, 599 * um}};
       }},
      {"grid.refine_x[0] lies outside",
       [](Case& c) {
         c.grid.refine_x = {{1, 2, 2}};
       }},
      {"solver.tolerance", [](Case& c) { c.solver.tolerance = 0; }},
      {"analysis.frequencies", [](Case& c) { c.analysis.frequencies = {-1}; }},
      {"analysis.modes needs", [](Case& c) { c.analysis.modes = true; }},
  };
  EXPECT_NO_THROW(check(good_case()));
  for (const Mistake& mistake : mistakes) {
    Case problem = good_case();
    mistake.make(problem);
    EXPECT_THAT([&] { check(problem); }, FailsWith(Fault::bad_input, mistake.words));
  }
}

}  // namespace
}  // namespace airfilm::test
