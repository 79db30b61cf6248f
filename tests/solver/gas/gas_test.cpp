#include "airfilm/gas.hpp"

#include <cmath>
#include <limits>
#include <numbers>

#include "solver/gas/bgk.hpp"
#include "solver/gas/flow_rate.hpp"
#include "tests/support/backends.hpp"

namespace airfilm {
namespace {

using test::FailsWith;

double rate(const FlowRateTable& table, double d) { return flow_rate(table.data().data(), d).value; }

TEST(Gas, StandardAir) {
  EXPECT_NEAR(Gas::air().mean_free_path, 68.63e-9, 0.01e-9);
  EXPECT_NEAR(Gas::air().viscosity, 1.8372e-5, 0.0001e-5);
  EXPECT_DOUBLE_EQ(Gas::air(Gas::sea_level_pressure / 2).mean_free_path, 2 * Gas::air().mean_free_path);
  EXPECT_EQ(Gas::pressure_at_altitude(0), 101325);
  EXPECT_NEAR(Gas::pressure_at_altitude(3000), 70109, 10);
}

TEST(Gas, MixturesRunFromAirToHelium) {
  EXPECT_EQ(Gas::mixture(0), Gas::air());
  EXPECT_NEAR(Gas::mixture(1).viscosity, 1.98e-5, 0.01e-5);
  EXPECT_NEAR(Gas::mixture(1).mean_free_path / Gas::air().mean_free_path, 2.9, 0.05);
  // Some air makes helium more viscous than either gas alone.
  EXPECT_GT(Gas::mixture(0.8).viscosity, 1.02 * Gas::mixture(1).viscosity);
}

TEST(Gas, RefusesImpossibleConditions) {
  EXPECT_THAT([] { Gas::air(0); }, FailsWith(Fault::bad_input, "ambient_pressure"));
  EXPECT_THAT([] { Gas::air(1e5, -3); }, FailsWith(Fault::bad_input, "temperature"));
  EXPECT_THAT([] { Gas::mixture(1.5); }, FailsWith(Fault::bad_input, "helium"));
  EXPECT_THAT([] { Gas::pressure_at_altitude(5e4); }, FailsWith(Fault::bad_input, "altitude"));
  EXPECT_THAT([] { FlowRateTable(Rarefaction::fukui_kaneko, 0); }, FailsWith(Fault::bad_input, "accommodation"));
}

TEST(FlowRate, FukuiKanekoMatchesKnownValues) {
  const std::pair<double, std::array<double, 5>> columns[] = {{1, {3.0497, 2.03271, 1.53868, 2.76865, 17.6933}},
                                                              {0.88, {3.6697, 2.40605, 1.79206, 3.01770, 17.9507}},
                                                              {0.5, {7.2000, 4.55641, 3.36822, 4.57278, 19.5333}}};
  for (const auto& [accommodation, values] : columns) {
    const FlowRateTable table(Rarefaction::fukui_kaneko, accommodation);
    for (int k = 0; k < 5; ++k) EXPECT_NEAR(rate(table, std::pow(10, k - 2)) / values[k], 1, 2e-5) << accommodation;
  }
}

TEST(FlowRate, FukuiKanekoHasBothAsymptotes) {
  const FlowRateTable diffuse(Rarefaction::fukui_kaneko, 1);
  EXPECT_NEAR(rate(diffuse, 1e6) - 1e6 / 6, 1.016191, 1e-5);
  EXPECT_NEAR(rate(diffuse, 1e9) - 1e9 / 6, 1.016191, 1e-5);
  for (const double accommodation : {1.0, 0.3}) {
    const FlowRateTable table(Rarefaction::fukui_kaneko, accommodation);
    const double per_log = (2 - accommodation) / accommodation * std::numbers::inv_sqrtpi;
    // The next term is of the order D ln² D.
    EXPECT_NEAR(flow_rate(table.data().data(), 1e-7).slope * 1e-7 / per_log, -1, 1e-4);
  }
}

TEST(FlowRate, TableFollowsTheBgkEquationAndItsOwnSlope) {
  for (const double accommodation : {1.0, 0.01}) {
    const FlowRateTable table(Rarefaction::fukui_kaneko, accommodation);
    const BgkChannel channel(accommodation);
    for (double d = 1e-7; d < 1e7; d *= 1.7) {
      const FlowRate found = flow_rate(table.data().data(), d);
      EXPECT_NEAR(found.value / (d / 6 + channel.excess_flow_rate(d)), 1, 1e-7) << d;
      const double change = (rate(table, d * 1.00001) - rate(table, d * 0.99999)) / 2e-5;
      EXPECT_NEAR(found.slope * d, change, 1e-8 * found.value) << d;
    }
  }
}

TEST(FlowRate, SlipLawsMatchTheirFormulas) {
  const double a = (2 - 0.8) / 0.8;
  const FlowRateTable continuum(Rarefaction::continuum, 0.8), first(Rarefaction::first_order, 0.8),
      between(Rarefaction::one_and_a_half_order, 0.8), second(Rarefaction::second_order, 0.8);
  for (double k = 1e-9; k < 1e6; k *= 1.37) {
    EXPECT_NEAR(continuum.flow_factor(k), 1, 1e-15);
    EXPECT_NEAR(first.flow_factor(k) / (1 + 6 * a * k), 1, 1e-14);
    EXPECT_NEAR(between.flow_factor(k) / (1 + 6 * a * k + 8 * k * k / 3), 1, 1e-6);
    EXPECT_NEAR(second.flow_factor(k) / (1 + 6 * a * k + 6 * k * k), 1, 1e-6);
  }
  EXPECT_EQ(second.flow_factor(0), 1);
}

TEST(FlowRate, AnyInputStaysInsideTheTable) {
  const FlowRateTable table(Rarefaction::first_order, 1);
  for (const double d : {-60.0, -0.0, 5e-324, FlowRateTable::lowest, FlowRateTable::highest, 1e300}) {
    EXPECT_DOUBLE_EQ(rate(table, d), d / 6 + half_root_pi);
  }
  EXPECT_TRUE(std::isnan(rate(table, std::numeric_limits<double>::quiet_NaN())));
  EXPECT_TRUE(std::isinf(rate(table, std::numeric_limits<double>::infinity())));
}

}  // namespace
}  // namespace airfilm
