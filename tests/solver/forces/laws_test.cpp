#include "solver/forces/laws.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>
#include <vector>

namespace airfilm {
namespace {

using std::numbers::pi;

Contact rough(double yield_strength) {
  return {yield_strength > 0 ? Contact::Model::elastic_plastic : Contact::Model::greenwood_williamson,
          0.6e-9,
          2e15,
          2e-8,
          1.1e11,
          yield_strength,
          0.25,
          0.3};
}

/// The midpoint rule over the asperities' heights, with many points.
double contact_by_quadrature(const Contact& c, double h) {
  const double pressure = (1.282 + 1.158 * c.poisson_ratio) * c.yield_strength, deepest = 10 * c.roughness;
  const double critical = c.asperity_radius * std::pow(pi * pressure / (2 * c.modulus), 2);
  const double yield = c.yield_strength > 0 ? std::min(critical, deepest) : deepest;
  const auto integral = [&](double from, double to, const auto& load) {
    constexpr int n = 20000;
    double sum = 0;
    for (int k = 0; k < n; ++k) {
      const double s = (k + 0.5) / n, w = from + (to - from) * s * s, z = (h + w) / c.roughness;
      sum += load(w) * std::exp(-z * z / 2) * 2 * s * (to - from) / n;
    }
    return c.asperity_density * sum / (c.roughness * std::sqrt(2 * pi));
  };
  return integral(0, yield, [&](double w) { return 4.0 / 3 * c.modulus * std::sqrt(c.asperity_radius * w) * w; }) +
         integral(yield, deepest, [&](double w) { return pi * c.asperity_radius * pressure * (2 * w - critical); });
}

/// The shear stress over μU/h from the linearised BGK equation, by discrete ordinates and source iteration. The walls
/// move at ±1/2, and molecules going down mirror those going up.
double bgk_shear_factor(double d, double accommodation) {
  constexpr int cells = 60, speeds = 40;
  std::vector<double> velocity(cells + 1), arriving(speeds);
  double stress = 0;
  for (int iteration = 0; iteration < 200; ++iteration) {
    std::vector<double> next(cells + 1);
    stress = 0;
    for (int m = 0; m < speeds; ++m) {
      const double root = 2.2 * (m + 0.5) / speeds, speed = root * root;
      const double weight = std::exp(-speed * speed) / std::sqrt(pi) * 2 * root * 2.2 / speeds;
      const double depth = d / cells / speed, decay = std::exp(-depth), mean = (1 - decay) / depth;
      double g = accommodation / 2 - (1 - accommodation) * arriving[m];
      for (int k = 0; k <= cells; ++k) {
        if (k > 0) g = g * decay + velocity[k] * (1 - mean) + velocity[k - 1] * (mean - decay);
        next[k] += weight * g;
        next[cells - k] -= weight * g;
        if (k == cells / 2) stress += 4 * d * weight * speed * g;
      }
      arriving[m] = g;
    }
    velocity = next;
  }
  return stress;
}

TEST(SurfaceLaws, AreZeroWhenOff) {
  const SurfaceLaws laws = SurfaceLaws::of({});
  EXPECT_FALSE(laws.any);
  for (const Stress stress : {laws.intermolecular(0), laws.electrostatic(0), laws.contact(0)}) {
    EXPECT_EQ(stress.value, 0);
    EXPECT_EQ(stress.slope, 0);
  }
}

TEST(SurfaceLaws, MatchClosedForms) {
  const Contact contact = rough(0);
  const SurfaceLaws laws = SurfaceLaws::of({{}, Intermolecular{1e-19, 1e-76}, -2, contact});
  EXPECT_TRUE(laws.any);
  EXPECT_EQ(laws.friction, 0.3);
  EXPECT_NEAR(laws.intermolecular(1e-9).value, -1e8 / (6 * pi) + 1e5 / (45 * pi), 1e-6);
  EXPECT_NEAR(laws.electrostatic(1e-8).value, -177083.756, 1e-3);
  const double moment = std::pow(2, 0.25) * std::tgamma(1.25) / std::sqrt(2 * pi);
  const double scale = 4.0 / 3 * 2e15 * 1.1e11 * std::sqrt(2e-8) * std::pow(0.6e-9, 1.5);
  EXPECT_NEAR(laws.contact(0).value / (scale * moment), 1, 1e-8);
  EXPECT_EQ(laws.contact(8.01 * contact.roughness).value, 0);
}

TEST(SurfaceLaws, ContactMatchesQuadrature) {
  for (const double yield_strength : {0.0, 1e8, 1e9, 2e9, 4e9, 6e9, 1e10, 1.5e10, 1e12}) {
    const Contact contact = rough(yield_strength);
    const SurfaceLaws laws = SurfaceLaws::of({.contact = contact});
    for (const double t : {0.0, 0.3, 1.0, 2.2, 3.7, 5.0, 6.5, 7.99}) {
      const double h = t * contact.roughness;
      EXPECT_NEAR(laws.contact(h).value / contact_by_quadrature(contact, h), 1, 1e-7) << yield_strength << " " << t;
    }
  }
}

TEST(SurfaceLaws, SlopesMatchFiniteDifferences) {
  for (const double yield_strength : {0.0, 4e9}) {
    const SurfaceLaws laws = SurfaceLaws::of({{}, Intermolecular{}, 1.5, rough(yield_strength)});
    for (const auto law : {&SurfaceLaws::intermolecular, &SurfaceLaws::electrostatic, &SurfaceLaws::contact}) {
      for (const double h : {0.1e-9, 0.5e-9, 2e-9, 4.5e-9}) {
        const double step = 1e-6 * h, rise = (laws.*law)(h + step).value - (laws.*law)(h - step).value;
        EXPECT_NEAR(rise / (2 * step) / (laws.*law)(h).slope, 1, 1e-7) << h;
      }
    }
  }
}

TEST(CouetteShear, HasTheContinuumSlipAndFreeMolecularLimits) {
  EXPECT_EQ(couette_shear_factor(0, 0.7), 1);
  const double knudsen = 1e-5, d = std::sqrt(pi) / (2 * knudsen);
  EXPECT_NEAR((1 / couette_shear_factor(knudsen, 1) - 1) * d / 2, 1.01619, 1e-4);
  EXPECT_NEAR(couette_shear_factor(1e7, 0.5) * 2 * 3 * 1e7, 1, 1e-6);
}

TEST(CouetteShear, MatchesTheBgkEquation) {
  for (const double accommodation : {1.0, 0.8, 0.3}) {
    for (const double d : {0.03, 0.3, 1.0, 3.0}) {
      const double factor = couette_shear_factor(std::sqrt(pi) / (2 * d), accommodation);
      EXPECT_NEAR(factor / bgk_shear_factor(d, accommodation), 1, 0.003) << accommodation << " " << d;
    }
  }
}

TEST(Condensation, TakesOffTheVapourAboveSaturation) {
  Gas gas = Gas::air(1e5, 298.15);
  EXPECT_EQ(Condensation::of(gas).loss(1e7), 0);
  gas.humidity = 0.5;
  const Condensation vapour = Condensation::of(gas);
  const double saturation = 3164.7;
  EXPECT_EQ(vapour.loss(1.99e5), 0);
  EXPECT_NEAR(vapour.loss(1e6), 0.5 * saturation * 10 - saturation, 1);
  EXPECT_NEAR(vapour.loss_slope(1e6), vapour.loss(1e6 + 1) - vapour.loss(1e6), 1e-9);
}

}  // namespace
}  // namespace airfilm
