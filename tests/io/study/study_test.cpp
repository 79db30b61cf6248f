#include <cmath>
#include <numeric>

#include "io/study/journal.hpp"
#include "io/study/table.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/scratch.hpp"

namespace airfilm {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsNan;

const std::string pad = test::contents("tests/io/data/pad.yaml");

CaseFile study(const std::string& blocks, const Overrides& overrides = {}) {
  return CaseFile::parse(pad + blocks, overrides);
}

StudyResult solved(const std::string& blocks, const Overrides& overrides = {}) {
  return solve_study(study(blocks, overrides), Device::cpu(2));
}

TEST(Sweep, IsAProductOfListsAndRangesWithKeysInStep) {
  const StudyResult result = solved(R"(
sweep:
  disk.skew: {values: [-10 deg, 0, 12 deg], with: disk.radius}
  gas.altitude: [0, 3 km]
  disk.radius: {from: 14 mm, to: 22 mm, count: 3}
)");
  EXPECT_THAT(result.case_axes, ElementsAre("gas.altitude", "disk.radius"));
  EXPECT_THAT(result.at("disk.radius").values, ElementsAre(0.014, 0.018, 0.022));
  EXPECT_THAT(result.at("disk.skew").axes, ElementsAre("disk.radius"));
  const Case last = parse_case(pad, {"gas.altitude=3 km", "disk.radius=22 mm", "disk.skew=12 deg"});
  EXPECT_EQ(result.at("load").values.at(5), Solver(Device::cpu()).solve(last).load);
  const std::vector<StudyColumn> columns = result.columns();
  EXPECT_EQ(columns[0].at(4), 0);
  EXPECT_EQ(columns[1].at(2), 0);
  EXPECT_EQ(columns[1].at(3), 3000);
}

TEST(Sweep, RangesGiveTheNumbersThatOneWouldType) {
  const auto values = [](const std::string& entry) {
    return io::Design(study("sweep: {" + entry + "}")).inputs()[0].values;
  };
  EXPECT_THAT(values("slider.twist: {from: 0.3 nm, to: -0.15 nm, step: 0.1 nm}"),
              ElementsAre(3e-10, 2e-10, 1e-10, 0, -1e-10));
  EXPECT_THAT(values("gas.temperature: {from: 0 degC, to: 20 degC, step: 10 degC}"),
              ElementsAre(273.15, 283.15, 293.15));
  EXPECT_THAT(values("disk.radius: {from: 1 mm, to: 100 mm, count: 3, logarithmic: true}"),
              ElementsAre(1e-3, 1e-2, 0.1));
}

TEST(Sweep, AnArmSetsTheSkewAndAnEtchTakesItsWallsAlong) {
  // At 30 mm the spindle, the slider and the pivot make a right angle.
  const io::Design design(study("sweep: {disk.radius: [20 mm, 30 mm], slider.etches.step: [200 nm]}",
                                {"disk.arm={length: 40 mm, pivot_distance: 50 mm}"}));
  EXPECT_NEAR(design.case_at(1).disk.skew, 0, 1e-12);
  const double skew = design.case_at(0).disk.skew;
  EXPECT_NEAR(std::hypot(0.04 - 0.02 * std::sin(skew), 0.02 * std::cos(skew)), 0.05, 1e-12);
  EXPECT_DOUBLE_EQ(design.case_at(0).slider.walls.at("slope")[1].recess.metres, 50e-9);
}

TEST(Sweep, RecordsFailuresAndForcesThatActInOnlySomeCases) {
  const StudyResult result = solved("sweep: {attitude.height: [-50 nm, 90 nm], forces.voltage: [0, 2 V]}");
  EXPECT_THAT(result.at("status").values, ElementsAre(1, 1, 0, 0));
  EXPECT_THAT(result.failures.at(1).message, HasSubstr("the gap closes"));
  EXPECT_EQ(result.shortfall(), "2 of the 4 cases failed");
  const std::vector<StudyColumn> columns = result.columns();
  const auto column = [&](const char* name) { return *std::ranges::find(columns, name, &StudyColumn::name); };
  EXPECT_THAT(column("load").at(0), IsNan());
  EXPECT_THAT(column("force_normal[electrostatic]").at(2), IsNan());
  EXPECT_LT(column("force_normal[electrostatic]").at(3), 0);
  EXPECT_EQ(column("force_normal[film]").at(3), column("load").at(3));
}

/// The noise of the flying height, from its third differences over a stretch too short for the curve to have any.
double roughness(const std::string& nodes, const std::string& shared) {
  const CaseFile file =
      CaseFile::read("configs/femto-profile.yaml", {"sweep={suspension.load: {from: 2.5 gf, to: 2.55 gf, count: 6}}",
                                                    "grid={nodes: " + nodes + ", shared: " + shared + "}"});
  std::vector<double> values = solve_study(file, Device::cpu(1)).at("height").values;
  const double height = values[0];
  for (int order = 0; order < 3; ++order) {
    std::adjacent_difference(values.begin(), values.end(), values.begin());
    values.erase(values.begin());
  }
  return std::max(std::ranges::max(values), -std::ranges::min(values)) / 4 / height;
}

TEST(Sweep, CurvesAreSmooth) {
  EXPECT_LT(roughness("[201, 201]", "false"), 1e-3);
  EXPECT_LT(roughness("[51, 51]", "true"), 1e-6);
}

TEST(Tolerance, ASampleDependsOnTheSeedAndItsIndexAlone) {
  const auto crown = [](const std::string& blocks, std::size_t index) {
    return io::Design(study(blocks)).case_at(index).slider.crown;
  };
  const double drawn = crown("tolerance: {samples: 8, seed: 5, vary: {slider.crown: {sigma: 2 nm}}}", 7);
  EXPECT_EQ(
      drawn,
      crown("sweep: {disk.radius: [15 mm, 25 mm]}\n"
            "tolerance: {samples: 100, seed: 5, vary: {slider.twist: {sigma: 1 nm}, slider.crown: {sigma: 2 nm}}}",
            107));
  EXPECT_NE(drawn, crown("tolerance: {samples: 8, seed: 6, vary: {slider.crown: {sigma: 2 nm}}}", 7));
}

TEST(Tolerance, DrawsTheStatedDistributionsIndependently) {
  constexpr int count = 20000;
  const std::vector<StudyVariable> inputs = io::Design(study(R"(
tolerance:
  samples: 20000
  vary:
    slider.crown: {sigma: 20 %}
    gas.temperature: {plus_minus: 6 degC}
    disk.radius: {from: 15 mm, to: 21 mm}
)"))
                                                .inputs();
  const auto moment = [&](std::size_t k, double about, double scale, int power) {
    double sum = 0;
    for (const double value : inputs[k].values) sum += std::pow((value - about) / scale, power);
    return sum / count;
  };
  // The bounds are four standard errors.
  EXPECT_NEAR(moment(1, 10e-9, 2e-9, 1), 0, 0.03);
  EXPECT_NEAR(moment(1, 10e-9, 2e-9, 2), 1, 0.04);
  EXPECT_NEAR(moment(1, 10e-9, 2e-9, 4), 3, 0.28);
  EXPECT_NEAR(moment(2, 298.15, 6, 2), 1.0 / 3, 0.009);
  EXPECT_THAT(inputs[3].values, testing::Each(DoubleNear(0.018, 0.003)));
  EXPECT_NEAR(moment(3, 0.018, 0.003, 2), 1.0 / 3, 0.009);
  double product = 0;
  for (int k = 0; k < count; ++k) product += (inputs[2].values[k] - 298.15) / 6 * (inputs[3].values[k] - 0.018) / 0.003;
  EXPECT_NEAR(product / count, 0, 0.01);
}

constexpr char scattered_height[] = R"(
sweep: {attitude.height: [20 nm, 60 nm]}
tolerance:
  samples: 41
  vary: {attitude.height: {plus_minus: 40 nm}}
  limits: {height: {max: 80 nm}, point_gap.tip: {min: 25 nm}}
)";

TEST(Tolerance, StatisticsLeaveOutFailuresAndYieldsCountThem) {
  const StudyResult result = solved(scattered_height);
  const std::vector<double>&drawn = result.at("attitude.height.drawn").values, &gaps = result.at("point_gap").values;
  std::vector<double> answered;
  double low_passes = 0, high_passes = 0, both = 0;
  for (std::size_t k = 0; k < 41; ++k) {
    EXPECT_NEAR(drawn[41 + k] - drawn[k], 40e-9, 1e-20);
    if (result.at("status").values[k] == 0) answered.push_back(drawn[k]);
    low_passes += gaps[k] >= 25e-9;
    high_passes += drawn[41 + k] <= 80e-9 && gaps[41 + k] >= 25e-9;
    both += gaps[k] >= 25e-9 && drawn[41 + k] <= 80e-9;
  }
  ASSERT_LT(answered.size(), 41);
  ASSERT_GT(both, 0);
  EXPECT_THAT(result.at("solved").values, ElementsAre(answered.size(), 41));
  EXPECT_THAT(result.at("yield").values, ElementsAre(low_passes / 41, high_passes / 41));
  EXPECT_DOUBLE_EQ(result.at("overall_yield").values[0], both / 41);

  const double mean = std::reduce(answered.begin(), answered.end()) / answered.size();
  double squares = 0;
  for (const double value : answered) squares += (value - mean) * (value - mean);
  EXPECT_NEAR(result.at("height_mean").values[0], mean, 1e-20);
  EXPECT_NEAR(result.at("height_deviation").values[0], std::sqrt(squares / (answered.size() - 1)), 1e-20);
  std::vector<double> high(drawn.begin() + 41, drawn.end());
  std::ranges::sort(high);
  const std::span percentiles = std::span(result.at("height_percentile").values).subspan(11);
  EXPECT_EQ(percentiles[5], high[20]);
  EXPECT_NEAR(percentiles[8], 0.4 * high[39] + 0.6 * high[40], 1e-20);
  EXPECT_THAT(study_summary(result),
              HasSubstr("attitude.height = 60 nm: 41 of 41 samples have an answer; the yield is"));
}

TEST(Study, IsRefusedBeforeAnyWorkWithTheCause) {
  const std::pair<const char*, const char*> faults[] = {
      {"sweep: {disk.raduis: [1 mm]}", "case:15: sweep.disk.raduis"},
      {"sweep: {disk.raduis: [1 mm]}", "the nearest known key is 'radius'"},
      {"sweep: {disk: {radius: [1 mm]}}", "in one word"},
      {"sweep: {disk.radius: [15, 20]}", "needs a unit of length"},
      {"sweep: {disk.radius: [15 mm, 20 rpm]}", "rpm"},
      {"sweep: {disk.radius: []}", "give either a list of values, or a range"},
      {"sweep: {disk.radius: 15 mm}", "a list belongs here"},
      {"sweep: {gas.rarefaction: [1]}", "does not hold one number"},
      {"sweep: {suspension.load: [1 gf]}", "the case does not give the key"},
      {"sweep: {disk.radius: {from: 1 mm, to: 2 mm}}", "either a count or a step"},
      {"sweep: {disk.radius: {from: 1 mm, to: 2 mm, count: 2000000000}}", "from 2 to 1000000 values"},
      {"sweep: {disk.radius: {from: 1 mm, to: 2 mm, step: 1e-300 m}}", "from 2 to 1000000 values"},
      {"sweep: {disk.radius: {from: 1 mm, to: 2 mm, count: 2000}, disk.skew: {from: 0, to: 1 deg, count: 2000}}",
       "4e+06 cases"},
      {"sweep: {disk.radius: [1 mm, 2 mm], disk.skew: {values: [0], with: disk.radius}}",
       "has 1 values, but moves with"},
      {"sweep: {disk.skew: {values: [0], with: disk.radius}}", "must be a swept key"},
      {"sweep: {disk.radius: [1 mm], 'disk[radius]': [2 mm]}", "twice"},
      {"sweep: {disk.radius: [1 mm, -2 mm]}", "disk.radius"},
      {"sweep: {disk.speed: [1 m/s]}", "not both"},
      {"tolerance: {samples: 0, vary: {slider.crown: {sigma: 1 nm}}}", "from 1 to 1000000"},
      {"tolerance: {samples: 9, vary: {slider.crown: {sigma: 1 nm, plus_minus: 1 nm}}}", "give one of"},
      {"tolerance: {samples: 9, vary: {slider.crown: {sigma: -1 nm}}}", "cannot be negative"},
      {"tolerance: {samples: 9, vary: {slider.twist: {sigma: 5 %}}}", "the mean is zero"},
      {"tolerance: {samples: 9, vary: {slider.base_recess: {sigma: 1 nm}}}", "no number of its own"},
      {"tolerance: {samples: 9, vary: {grid.nodes.nx: {sigma: 1}}}", "not a whole number"},
      {"tolerance: {samples: 9, vary: {slider.crown: {sigma: 1 nm}}, limits: {mingap: {min: 1 nm}}}",
       "nearest output is 'min_gap'"},
      {"tolerance: {samples: 9, vary: {slider.crown: {sigma: 1 nm}}, limits: {load: {min: 2 N, max: 1 N}}}",
       "above the max"},
      {"sweep: {slider.crown: [0, 9 nm]}\ntolerance: {samples: 9, vary: {slider.crown: {from: 1 nm, to: 2 nm}}}",
       "scatters about its swept values"},
      {"sweep: {grid.tolerance: [0.5, 0.2]}", "write it in %"},
      {"touchdown: {key: disk.rotation, to: 0}", "needs a suspension"}};
  for (const auto& fault : faults) {
    EXPECT_THAT([&] { io::Design(study(fault.first)); }, test::FailsWith(Fault::bad_input, fault.second))
        << fault.first;
  }
}

TEST(StudyFile, ReadsBackWhatWasWrittenAndItsCsvHasARowForEachCase) {
  const test::Scratch folder;
  StudyResult result = solved(scattered_height, {"slider.etches[a/b]=1 nm", "sweep[slider.etches.a/b]=[1 nm]"});
  result.failures.at(0).message = "=1+\"1\"";
  write_study(folder / "a.h5", result);
  const StudyResult read = read_study(folder / "a.h5");
  EXPECT_EQ(study_json(read, 0, 0), study_json(result, 0, 0));
  EXPECT_EQ(study_summary(read), study_summary(result));
  EXPECT_EQ(read.file.yaml(), result.file.yaml());
  EXPECT_THAT([&] { read_result(folder / "a.h5"); }, test::FailsWith(Fault::bad_input, "holds the result of a study"));

  write_study_csv(folder / "a.csv", read);
  const std::string csv = test::contents(folder / "a.csv");
  EXPECT_EQ(std::ranges::count(csv, '\n'), 83);
  EXPECT_THAT(csv, testing::StartsWith(R"csv("attitude.height (m)","slider.etches.a/b (m)","sample",)csv"));
  EXPECT_THAT(csv, HasSubstr(R"(,"'=1+""1""")"));
}

TEST(StudyFile, KeepsTheAnalysesOfEachCaseAsASingleResultDoes) {
  const test::Scratch folder;
  const Overrides analysed{"grid.nodes=[41, 41]", "analysis={sensitivities: true, frequencies: [1 kHz, 50 kHz]}",
                           "sweep={gas.altitude: [1 km, 0]}"};
  const CaseFile file = CaseFile::read("configs/femto-profile.yaml", analysed);
  write_study(folder / "study.h5", solve_study(file, Device::cpu(1)));
  Solver solver(Device::cpu(1));
  write_result(folder / "one.h5", {file.resolve(), solver.solve(file.resolve()), solver.maps()});
  const Result one = read_result(folder / "one.h5").result;
  const StudyResult many = read_study(folder / "study.h5");
  const std::vector<StudyColumn> columns = many.columns();
  const auto second = [&](const char* name) {
    const auto found = std::ranges::find(columns, name, &StudyColumn::name);
    return found != columns.end() ? found->at(1) : NAN;
  };
  EXPECT_EQ(second("sensitivity_point_gap[slider.etches.shallow][reader]"), one.sensitivities.back().gaps.at(0));
  EXPECT_EQ(second("sensitivity_roll[suspension.load]"), one.sensitivities.front().attitude.roll);
  EXPECT_EQ(second("impedance_damping[50000][z][pitch]"), one.impedance.at(1).damping[0][1]);
}

TEST(StudyFile, OfFormat1StillReads) {
  const StudyResult result = read_study("tests/io/data/study-format-1.h5");
  EXPECT_THAT(result.case_axes, ElementsAre("disk.radius", "sample"));
  EXPECT_EQ(result.at("min_gap").values.size(), 6);
  EXPECT_THAT(study_summary(result), HasSubstr("the yield is"));
}

TEST(Journal, KeepsTheWholeRecordsWhereverItIsCutOrDamaged) {
  const test::Scratch folder;
  const auto held = [&](std::optional<std::size_t> more = {}) {
    io::Journal journal(folder / "a.h5", "study");
    std::vector<std::string> layouts;
    journal.replay([&](const io::Record& record) { layouts.push_back(record.layout); });
    if (more) journal.append({.index = *more, .layout = "layout", .values = {1, 2}});
    return layouts;
  };
  held(0);
  const std::size_t one = std::filesystem::file_size(folder / "a.h5.journal");
  held(1);
  const std::string whole = test::contents(folder / "a.h5.journal");
  for (std::size_t at = one; at < whole.size(); at += 7) {
    std::string damaged = whole;
    damaged[at] ^= 4;
    for (const std::string& bytes : {whole.substr(0, at), damaged}) {
      folder.write("a.h5.journal", bytes);
      EXPECT_THAT(held(1), ElementsAre("layout"));
      EXPECT_THAT(held(), ElementsAre("layout", "layout"));
    }
  }
  EXPECT_THAT([&] { io::Journal(folder / "a.h5", "other"); }, test::FailsWith(Fault::bad_input, "another study"));
  EXPECT_EQ(test::contents(folder / "a.h5.journal"), whole);
}

}  // namespace
}  // namespace airfilm
