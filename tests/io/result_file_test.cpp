#include "airfilm/result_file.hpp"

#include <sys/resource.h>
#include <sys/wait.h>
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

#include <csignal>
#include <nlohmann/json.hpp>

#include "airfilm/case_file.hpp"
#include "io/storage/hdf5.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/scratch.hpp"

namespace airfilm {
namespace {

using test::contents;
using test::FailsWith;
using testing::ElementsAre;
using testing::HasSubstr;

/// No solution of its case, but with a value of its own in every member.
StoredResult sample(int nx = 4) {
  StoredResult stored{read_case("tests/io/data/every-key.yaml"), {}, {}, {"cpu", "cpu (1 thread)", "1.2.3"}};
  double last = 0;
  const auto next = [&] { return last += 1.0 / 3; };
  const auto many = [&](int count) {
    std::vector<double> values(count);
    std::ranges::generate(values, next);
    return values;
  };
  const auto force = [&] { return Force{next(), next(), next(), next(), next()}; };
  const auto matrix = [&] {
    return Matrix3{{{next(), next(), next()}, {next(), next(), next()}, {next(), next(), next()}}};
  };
  stored.result = {
      .x = many(nx),
      .y = many(3),
      .residual = next(),
      .error_estimate = 0.0025,
      .attitude = {20e-9, 150e-6, -5e-6},
      .min_gap = {next(), {next(), next()}},
      .points_of_interest = {{"tête", {next(), next()}, next(), next()}, {"\x1b[b", {next(), next()}, next(), next()}},
      .load = next(),
      .negative_load = -next(),
      .center_of_force = {next(), next()},
      .max_pressure = next(),
      .min_pressure = next(),
      .forces = {{"film", force()}, {"shear", force()}},
      .stiffness = matrix(),
      .total_stiffness = matrix(),
      .history = {{{5, 7}, next(), next(), {next(), next(), next()}, 2},
                  {{9, 13}, next(), next(), {next(), next(), next()}, 3}},
      .seconds = next()};
  stored.maps = {
      many(3 * nx), many(3 * nx), {{"shear_x", many(3 * nx)}, {"contact", many(3 * nx)}}, many(3 * nx), many(3 * nx)};
  return stored;
}

std::string json_of(const StoredResult& stored) { return result_json(stored.result, stored.provenance, 1); }

class ResultFile : public testing::Test {
 protected:
  void SetUp() override { testing::internal::CaptureStderr(); }
  void TearDown() override { EXPECT_EQ(testing::internal::GetCapturedStderr(), ""); }

  void expect_round_trip(const StoredResult& written) const {
    write_result(path, written);
    const StoredResult read = read_result(path);
    EXPECT_EQ(read.problem, written.problem);
    EXPECT_EQ(json_of(read), json_of(written));
    const auto arrays = [](const StoredResult& s) {
      return std::tie(s.result.x, s.result.y, s.maps.pressure, s.maps.gap, s.maps.stresses, s.maps.flow_x,
                      s.maps.flow_y);
    };
    EXPECT_EQ(arrays(read), arrays(written));
    EXPECT_THAT(folder.names(), ElementsAre("out.h5"));
  }

  test::Scratch folder;
  std::string path = folder / "out.h5";
};

TEST_F(ResultFile, HoldsEverythingExactly) { expect_round_trip(sample()); }

TEST_F(ResultFile, LeavesAbsentWhatIsAbsent) {
  const StoredResult full = sample();
  expect_round_trip(
      {full.problem, {full.result.x, full.result.y}, {full.maps.pressure, full.maps.gap}, full.provenance});
}

TEST_F(ResultFile, HoldsALargeCase) {
  StoredResult stored = sample();
  stored.problem.analysis.frequencies.assign(4000, 1e5 / 3);
  stored.problem.slider.height_maps.push_back({{0, 0}, {1e-4, 1e-4}, 300, 200, std::vector(60'000, 1e-9 / 3)});
  expect_round_trip(stored);
}

TEST_F(ResultFile, OneOfFormat1StaysReadable) {
  const StoredResult stored = read_result("tests/io/data/format-1.h5");
  EXPECT_EQ(stored.result.load, 0.05585961959662392);
  EXPECT_EQ(stored.result.points_of_interest.at(0).name, "tip");
  EXPECT_EQ(stored.maps.pressure.size(), 17 * 13);
  EXPECT_THAT(stored.problem.slider.height_maps.at(0).heights, ElementsAre(1e-9, 2e-9, 3e-9, 4e-9));
}

TEST_F(ResultFile, HasUnitsAndDimensionScales) {
  write_result(path, sample());
  const auto file = io::hdf5::File::open(path);
  EXPECT_THAT(file.shape("pressure"), ElementsAre(3, 4));
  EXPECT_EQ(file.attribute("pressure", "units"), "Pa");
  EXPECT_EQ(file.attribute("x", "CLASS"), "DIMENSION_SCALE");
  EXPECT_GT(H5Aexists_by_name(file.id(), "pressure", "DIMENSION_LIST", H5P_DEFAULT), 0);
}

TEST_F(ResultFile, AFullDiskLeavesTheEarlierResult) {
  write_result(path, sample());
  const std::string earlier = contents(path);
  const StoredResult large = sample(20'000);
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  for (const rlim_t room : {10'000, 300'000, 1'500'000}) {
    const rlimit tight{room, usual.rlim_max};
    setrlimit(RLIMIT_FSIZE, &tight);
    EXPECT_THAT([&] { write_result(path, large); }, FailsWith(Fault::system, "make room"));
    setrlimit(RLIMIT_FSIZE, &usual);
  }
  std::signal(SIGXFSZ, handler);
  EXPECT_TRUE(contents(path) == earlier);
  EXPECT_THAT(folder.names(), ElementsAre("out.h5"));
}

TEST_F(ResultFile, ABadPlaceIsNoticedAtOnce) {
  EXPECT_THAT([&] { ResultWriter{folder / "none/out.h5"}; }, FailsWith(Fault::system, "No such file or directory"));
  EXPECT_THAT([&] { ResultWriter{folder / ""}; }, FailsWith(Fault::system, "not a plain file"));
}

TEST_F(ResultFile, OneRunAtATimeHasAnOutput) {
  {
    const ResultWriter first(path);
    EXPECT_THAT([&] { ResultWriter{path}; }, FailsWith(Fault::system, "another run is writing"));
  }
  expect_round_trip(sample());
}

TEST_F(ResultFile, AKillDuringAWriteLeavesTheEarlierResult) {
  write_result(path, sample());
  const std::string earlier = contents(path);
  if (fork() == 0) {
    const rlimit tight{1'500'000, 1'500'000};
    setrlimit(RLIMIT_FSIZE, &tight);
    std::signal(SIGXFSZ, [](int) { std::raise(SIGKILL); });
    write_result(path, sample(20'000));
    _exit(0);
  }
  int status = 0;
  wait(&status);
  EXPECT_EQ(WTERMSIG(status), SIGKILL);
  EXPECT_TRUE(contents(path) == earlier);
  EXPECT_THAT(folder.names(), ElementsAre(".out.h5.lock", "out.h5", testing::EndsWith(".partial")));

  folder.write("out.h5.mine.partial", "");
  write_result(path, sample());
  EXPECT_THAT(folder.names(), ElementsAre("out.h5", "out.h5.mine.partial"));
}

TEST_F(ResultFile, KeepsALinkAndItsPermissions) {
  namespace fs = std::filesystem;
  const std::string real = folder.write("real.h5", "old");
  fs::permissions(real, fs::perms::owner_read | fs::perms::owner_write);
  fs::create_symlink(real, path);
  write_result(path, sample());
  EXPECT_EQ(read_result(real).provenance.version, "1.2.3");
  EXPECT_EQ(fs::status(real).permissions(), fs::perms::owner_read | fs::perms::owner_write);
}

TEST_F(ResultFile, ForeignFilesAreRefused) {
  const auto read = [&] { read_result(path); };
  EXPECT_THAT(read, FailsWith(Fault::bad_input, "No such file"));
  folder.write("out.h5", "slider: {}");
  EXPECT_THAT(read, FailsWith(Fault::bad_input, "is not an HDF5 file"));
  io::hdf5::File::create(path, path).close();
  EXPECT_THAT(read, FailsWith(Fault::bad_input, "not a result of airfilm"));
  auto later = io::hdf5::File::create(path, path);
  later.set_attribute("/", "format", "airfilm result");
  later.set_attribute("/", "format_version", "2");
  later.close();
  EXPECT_THAT(read, FailsWith(Fault::bad_input, "format version '2'"));
}

TEST_F(ResultFile, DamagedFilesAreRefused) {
#ifdef __SANITIZE_ADDRESS__
  const __lsan::ScopedDisabler disabler;  // HDF5 1.10 leaks a block whose checksum is wrong.
  H5garbage_collect();                    // Or it would take one that an earlier test allocated.
#endif
  StoredResult stored = sample(400);
  stored.problem.analysis.frequencies.assign(400, 1e5 / 3);  // A long case.
  write_result(path, stored);
  const std::string whole = contents(path);
  const auto edited = [&](std::string_view bytes) {
    std::string copy = whole;
    ++copy.at(whole.find(bytes));
    return copy;
  };
  const auto bytes_of = [](const double& value) { return std::string_view(reinterpret_cast<const char*>(&value), 8); };
  for (const std::string& damaged : {whole.substr(0, whole.size() / 2), whole.substr(0, 20), edited("850 um"),
                                     edited(bytes_of(stored.result.load)), edited(bytes_of(stored.maps.gap[700]))}) {
    folder.write("out.h5", damaged);
    EXPECT_THAT([&] { read_result(path); }, FailsWith(Fault::bad_input, "is damaged"));
  }
}

TEST(ResultJson, HasTheFixedKeys) {
  const StoredResult stored = sample();
  const Result& result = stored.result;
  const auto json = nlohmann::json::parse(json_of(stored));
  const nlohmann::json fixed = {
      {"converged", true},
      {"backend", "cpu"},
      {"nodes", {4, 3}},
      {"residual", result.residual},
      {"attitude", {{"height", 20e-9}, {"pitch", 150e-6}, {"roll", -5e-6}}},
      {"min_gap", {{"height", result.min_gap.height}, {"x", result.min_gap.at.x}, {"y", result.min_gap.at.y}}},
      {"load", result.load},
      {"negative_load", result.negative_load},
      {"center_of_force", {result.center_of_force.x, result.center_of_force.y}},
      {"max_pressure", result.max_pressure},
      {"min_pressure", result.min_pressure},
      {"stiffness", result.stiffness.value_or(Matrix3{})},
      {"seconds", {{"solve", result.seconds}, {"total", 1}}}};
  for (const auto& item : fixed.items()) EXPECT_EQ(json.at(item.key()), item.value()) << item.key();
}

TEST(ResultSummary, ShowsTheDeviceTheErrorAndTheBalance) {
  StoredResult stored = sample();
  stored.problem.suspension = {.load = 0.025, .pitch_torque = 1e-6, .pitch_stiffness = 0.02, .static_pitch = 250e-6};
  stored.result.forces = {{"film", {.normal = 0.026, .pitch_moment = 7e-6}}};
  const std::string summary = result_summary(stored.problem, stored.result, stored.provenance);
  EXPECT_THAT(summary, HasSubstr("cpu (1 thread)"));
  EXPECT_THAT(summary, HasSubstr("estimated error 0.25 % of the gap"));
  EXPECT_THAT(summary, testing::ContainsRegex("sum +1 +4 +0 "));
  EXPECT_THAT(summary, HasSubstr("Point \\x1b[b"));
}

}  // namespace
}  // namespace airfilm
