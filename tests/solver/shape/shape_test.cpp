#include "solver/shape/shape.hpp"

#include <functional>

#include "solver/case/checks.hpp"
#include "tests/solver/shape/sliders.hpp"
#include "tests/support/backends.hpp"

namespace airfilm::test {
namespace {

using testing::DoubleEq;
using testing::ElementsAre;

/// In nm, at a point in µm.
double etched(const Slider& slider, double x, double y) { return Shape(slider).view().etched(x * um, y * um) / nm; }

HeightMap map_of(Point low, Point high, int nx, int ny, const std::function<double(double, double)>& height) {
  HeightMap map{low, high, nx, ny, {}};
  for (int j = 0; j < ny; ++j) {
    for (int i = 0; i < nx; ++i) {
      map.heights.push_back(height(std::lerp(low.x, high.x, i / (nx - 1.0)), std::lerp(low.y, high.y, j / (ny - 1.0))));
    }
  }
  return map;
}

TEST(Etched, LaysRailsRampsAndTheTaper) {
  Slider slider = blank();
  slider.etches = {{"shallow", 100 * nm}};
  slider.rails = {rectangle(-50, 400, 100, 300, 0), rectangle(300, 500, 200, 400, 0), rectangle(600, 700, 0, 100, 0)};
  slider.rails[1].recess = {std::string("shallow")};
  slider.rails[2].recess = {10 * nm, 30 * nm, 70 * nm};
  slider.taper = {100 * um, 0.001};
  EXPECT_NEAR(etched(slider, 200, 200), 0, 1e-4);
  EXPECT_NEAR(etched(slider, 350, 250), 100, 1e-4);
  EXPECT_NEAR(etched(slider, 650, 25), 30, 1e-4);
  EXPECT_NEAR(etched(slider, 40, 200), 60, 1e-4);
  EXPECT_NEAR(etched(slider, 40, 500), 1000, 1e-4);
}

TEST(Etched, WallsGoRoundConvexCornersAndEndAtVerticalEdges) {
  Slider slider = blank();
  slider.walls["wall"] = {{0, 0.0}, {10 * um, 500 * nm}, {20 * um, 600 * nm}};
  slider.rails = {rectangle(100, 200, 100, 200, 0, "wall"), rectangle(500, 600, 100, 200, 1500 * nm, "wall")};
  slider.rails[0].walls[2] = "";
  EXPECT_NEAR(etched(slider, 204, 150), 200, 1e-4);
  EXPECT_NEAR(etched(slider, 215, 150), 550, 1e-4);
  EXPECT_NEAR(etched(slider, 203, 96), 250, 1e-4);
  EXPECT_NEAR(etched(slider, 219, 81), 600, 1e-4) << "the mitre's tip";
  EXPECT_NEAR(etched(slider, 203, 201), 1000, 1e-4) << "past the vertical edge";
  EXPECT_NEAR(etched(slider, 604, 150), 1000, 1e-4) << "a pocket has no walls";
}

TEST(Etched, WallsReplaceInsideTheEdgeAndOnlyRaiseOutside) {
  Slider slider = blank();
  slider.walls["wall"] = {{-10 * um, 0.0}, {10 * um, 400 * nm}};
  slider.rails = {rectangle(0, 800, 0, 600, 250 * nm), rectangle(100, 200, 100, 200, 0, "wall")};
  EXPECT_NEAR(etched(slider, 195, 150), 100, 1e-4);
  EXPECT_NEAR(etched(slider, 193, 194), 100, 1e-4);
  EXPECT_NEAR(etched(slider, 201, 150), 220, 1e-4);
  EXPECT_NEAR(etched(slider, 208, 150), 250, 1e-4);
}

TEST(Etched, AgreesWithALiteralStatementOnRandomSliders) {
  for (unsigned seed = 0; seed < 60; ++seed) {
    Random random(seed);
    const Slider slider = random_slider(random);
    check_slider(slider);
    const Shape shape(slider);
    for (int k = 0; k < 1000; ++k) {
      const Point p{random(0, slider.length), random(0, slider.width)};
      ASSERT_NEAR(shape.view().etched(p.x, p.y), literal::etched(slider, p), 1e-3 * nm) << seed << " " << k;
    }
  }
}

TEST(Etched, IgnoresWindingAndRepeatedAndCollinearPoints) {
  Slider clean = blank();
  clean.walls["wall"] = {{-5 * um, 0.0}, {30 * um, 900 * nm}};
  Slider untidy = clean;
  clean.rails = {rail_in_um({{100, 100}, {400, 200}, {200, 500}}, 0, "wall")};
  untidy.rails = {rail_in_um({{100, 100}, {200, 500}, {200, 500}, {400, 200}, {250, 150}, {100, 100}}, 0, "wall")};
  const Shape expected(clean), shape(untidy);
  Random random(1);
  for (int k = 0; k < 20000; ++k) {
    const double x = random(50, 450) * um, y = random(50, 550) * um;
    ASSERT_NEAR(shape.view().etched(x, y), expected.view().etched(x, y), 1e-3 * nm);
  }
}

TEST(Etched, LeavesNoCrackBetweenRailsOrWalls) {
  Slider slider = blank();
  slider.walls["wall"] = {{0, 0.0}, {90 * um, 90 * nm}};
  slider.rails = {rail_in_um({{0, 0}, {700, 300}, {0, 300}}, 0), rail_in_um({{0, 0}, {490, 0}, {490, 210}}, 0),
                  rail_in_um({{490, 0}, {700, 0}, {700, 300}, {490, 210}}, 0),
                  rectangle(100, 200, 400, 500, 0, "wall")};
  const Shape shape(slider);
  for (int k = 0; k <= 10000; ++k) {
    ASSERT_EQ(shape.view().etched(k * 0.07 * um, k * 0.03 * um), 0) << k;
    ASSERT_NEAR(shape.view().etched((200 + k * 0.005) * um, (500 + k * 0.005) * um), k * 0.005 * std::sqrt(2) * nm,
                1e-4 * nm);
  }
}

TEST(Level, IsNeverWrongAndSeldomTooCareful) {
  int level = 0, found = 0;
  for (unsigned seed = 0; seed < 30; ++seed) {
    Random random(seed);
    const Shape shape(random_slider(random));
    for (int k = 0; k < 5000; ++k) {
      const double size = k % 10 == 0 ? 100 * um : 4 * um;
      const double x0 = random(0, 700) * um, x1 = x0 + random(0, size), y0 = random(0, 500) * um,
                   y1 = y0 + random(0, size);
      bool equal = true;
      for (int n = 1; n < 16; ++n) {
        equal = equal && shape.cell_sample(x0, x1, y0, y1, n % 4, n / 4) == shape.cell_sample(x0, x1, y0, y1, 0, 0);
      }
      const bool said = shape.view().is_level(x0, x1, y0, y1);
      ASSERT_TRUE(equal || !said) << seed << " " << k;
      level += equal;
      found += said;
    }
  }
  EXPECT_GT(found, 0.95 * level);
}

TEST(Level, HoldsBesideAnEdgeOnTheCellsBorder) {
  Slider slider = blank();
  slider.rails = {rectangle(100, 200, 100, 200, 0)};
  const Shape shape(slider);
  EXPECT_TRUE(shape.view().is_level(98 * um, 100 * um, 100 * um, 102 * um));
  EXPECT_TRUE(shape.view().is_level(100 * um, 102 * um, 100 * um, 102 * um));
  EXPECT_FALSE(shape.view().is_level(99 * um, 101 * um, 100 * um, 102 * um));
  EXPECT_EQ(shape.cell_sample(99 * um, 101 * um, 100 * um, 102 * um, 1, 3), 1e-6F);
  EXPECT_EQ(shape.cell_sample(99 * um, 101 * um, 100 * um, 102 * um, 2, 0), 0);
}

TEST(Relief, AddsBowBulgeAndMapsWithTheirSigns) {
  Slider slider = blank();
  slider.crown = 12 * nm;
  slider.camber = 5 * nm;
  slider.twist = 3 * nm;
  slider.bulge = {4 * nm, {610 * um, 130 * um}, 10 * um, 40 * um};
  const auto quadratic = [](double x, double y) { return 0.01 * x * x - 0.02 * x * y + 0.03 * y * y; };
  slider.height_maps = {map_of({500 * um, 100 * um}, {700 * um, 200 * um}, 7, 3, quadratic),
                        map_of({0, 0}, {800 * um, 600 * um}, 2, 2, [](double x, double) { return 1e-6 * x; })};
  const Shape shape(slider);
  for (const double x : {499 * um, 500 * um, 507 * um, 600 * um, 613 * um, 690 * um, 700 * um, 701 * um}) {
    const double y = 160 * um, a = 2 * x / slider.length - 1, b = 2 * y / slider.width - 1;
    const double bulge = 4 * nm * std::exp(-(std::pow((x - 610 * um) / (10 * um), 2) + 0.75 * 0.75) / 2);
    const double maps = (x >= 500 * um && x <= 700 * um ? quadratic(x, y) : 0) + 1e-6 * x;
    const double relief = -(12 * (1 - a * a) + 5 * (1 - b * b) + 3 * a * b) * nm - bulge - maps;
    EXPECT_NEAR(shape.relief(x, y), relief, 1e-8 * nm);
    EXPECT_NEAR(shape.gap({9 * nm, 1e-4, 2e-5}, {x, y}),
                1009 * nm + 1e-4 * (slider.length - x) - 2e-5 * (y - slider.width / 2) + relief, 1e-4 * nm);
  }
}

TEST(Lowest, FindsCornersEdgesAndCrowns) {
  Slider slider = blank();
  slider.rails = {rail_in_um({{100, 100}, {900, 100}, {700, 500}, {100, 500}}, 0)};
  const auto expect = [&](const Attitude& attitude, double height, double x, double y) {
    const LowestPoint low = Shape(slider).lowest(attitude);
    EXPECT_NEAR(low.height / nm, height, 1e-6);
    EXPECT_NEAR(low.at.x / um, x, 1e-6);
    EXPECT_NEAR(low.at.y / um, y, 1e-6);
  };
  expect({10 * nm, 1e-4, 1e-6}, 10, 800, 300);
  expect({10 * nm, 1e-4, -1e-5}, 8, 800, 100);
  slider.crown = 20 * nm;
  expect({50 * nm, 5e-5, -1e-5}, 43, 600, 100);
  slider.camber = 10 * nm;
  expect({50 * nm, 5e-5, 0}, 35, 600, 300);
  slider.rails.push_back(rectangle(500, 800, 0, 600, 2000 * nm));
  expect({50 * nm, 5e-5, 0}, 36.25, 500, 300);
}

TEST(Lowest, EndsOnAPlateauAndOnABadAttitude) {
  Slider slider = blank();
  slider.height_maps = {map_of({0, 0}, {800 * um, 600 * um}, 500, 500, [](double, double) { return 2 * nm; })};
  EXPECT_NEAR(Shape(slider).lowest({}).height, 998 * nm, 1e-6 * nm);
  EXPECT_TRUE(std::isnan(Shape(slider).lowest({0, std::nan(""), 0}).height));
}

/// The least gap on ever finer lattices round the best point so far.
double brute_force(const Shape& shape, const Attitude& attitude, Point best, double reach, int steps) {
  double least = 1;
  for (; reach > 1e-12; reach *= 3.0 / steps, steps = 12) {
    const Point middle = best;
    for (int j = -steps; j <= steps; ++j) {
      for (int i = -steps; i <= steps; ++i) {
        const Point p{std::clamp(middle.x + reach * i / steps, 0.0, 800 * um),
                      std::clamp(middle.y + reach * j / steps, 0.0, 600 * um)};
        if (const double gap = shape.gap(attitude, p); gap < least) least = gap, best = p;
      }
    }
  }
  return least;
}

TEST(Lowest, AgreesWithBruteForceOnRandomSliders) {
  for (unsigned seed = 0; seed < 250; ++seed) {
    Random random(seed);
    Slider slider = random_slider(random);
    slider.crown = random(-10, 40) * nm;
    slider.camber = random(-10, 20) * nm;
    slider.twist = random(-10, 10) * nm;
    const Attitude attitude{20 * nm, random(-1e-4, 2e-4), random(-5e-5, 5e-5)};
    const Point near = Shape(slider).lowest(attitude).at;
    const auto around = [&](double from, double to) {
      return Point{near.x + random(from, to) * um, near.y + random(from, to) * um};
    };
    if (seed % 3 == 0) slider.bulge = {random(-10, 30) * nm, around(-40, 40), random(5, 50) * um, random(5, 50) * um};
    if (seed % 4 == 0) {
      const Point low = around(-150, -10), high = around(10, 150);
      slider.height_maps = {map_of(low, high, 40, 13, [&](double, double) { return random(-3, 3) * nm; })};
    }
    const Shape shape(slider);
    const LowestPoint low = shape.lowest(attitude);
    EXPECT_LT(low.height, brute_force(shape, attitude, slider.middle(), 400 * um, 100) + 1e-3 * nm) << seed;
    EXPECT_LT(low.height, brute_force(shape, attitude, low.at, 10 * um, 20) + 1e-3 * nm) << seed;
    EXPECT_NEAR(low.height, brute_force(shape, attitude, low.at, 2e-12, 40), 1e-3 * nm) << seed;
  }
}

TEST(StraightEdges, AreTheLongUnwalledOnesInsideTheSlider) {
  Slider slider = blank();
  slider.walls["wall"] = {{0, 0.0}, {10 * um, 1000 * nm}};
  slider.rails = {rectangle(0, 300, 100, 200, 0), rectangle(300, 500, 450, 900, 0), rectangle(600, 700, 50, 55, 0),
                  rectangle(650, 750, 300, 400, 0, "wall")};
  slider.taper = {80 * um, 0.01};
  const Shape shape(slider);
  EXPECT_THAT(shape.straight_edges(0), ElementsAre(80 * um, 300 * um, 500 * um));
  EXPECT_THAT(shape.straight_edges(1), ElementsAre(100 * um, 200 * um, 450 * um, DoubleEq(50 * um), DoubleEq(55 * um)));
}

TEST(Shape, UploadsACopyThatOutlivesIt) {
  Random random(3);
  Slider slider = random_slider(random);
  slider.height_maps = {map_of({0, 0}, {800 * um, 600 * um}, 5, 5, [](double x, double y) { return x * y; })};
  const auto executor = Executor::on(Device::cpu());
  Buffer<std::byte> storage;
  const ShapeView copy = Shape(slider).upload(*executor, storage);
  const Shape shape(slider);
  for (int k = 0; k < 1000; ++k) {
    const double x = random(0, slider.length), y = random(0, slider.width);
    ASSERT_EQ(copy.etched(x, y), shape.view().etched(x, y));
    ASSERT_EQ(copy.relief(x, y), shape.relief(x, y));
  }
}

TEST(Shape, RefusesMoreWallsInOnePlaceThanItsLimit) {
  Slider slider = blank();
  slider.walls["wide"] = {{0, 0.0}, {50 * um, 1000 * nm}};
  slider.rails.assign(400, rectangle(400, 401, 300, 301, 0, "wide"));
  EXPECT_THAT([&] { Shape{slider}; }, FailsWith(Fault::bad_input, "crowd together"));
}

}  // namespace
}  // namespace airfilm::test
