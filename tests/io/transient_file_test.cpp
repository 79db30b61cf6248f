#include "airfilm/transient_file.hpp"

#include "airfilm/case_file.hpp"
#include "airfilm/solver.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/scratch.hpp"

namespace airfilm {
namespace {

using Status = Ending::Status;
using test::contents;
using test::FailsWith;
using testing::ElementsAre;

constexpr char struck[] = "tests/io/data/struck.yaml";

auto Refuses(const std::string& words) { return FailsWith(Fault::bad_input, words); }

std::vector<double> values_of(const Sample& sample) {
  const auto& [number, time, attitude, velocity, lowest, gaps, forces, highest, least, residual, iterations, cycles] =
      sample;
  std::vector<double> values{static_cast<double>(number),
                             time,
                             attitude.height,
                             attitude.pitch,
                             attitude.roll,
                             velocity.z,
                             velocity.pitch,
                             velocity.roll,
                             lowest.height,
                             lowest.at.x,
                             lowest.at.y,
                             highest,
                             least,
                             residual,
                             1.0 * iterations,
                             1.0 * cycles};
  values.insert(values.end(), gaps.begin(), gaps.end());
  for (const auto& [name, f] : forces) values.insert(values.end(), {f.normal, f.x, f.y, f.pitch_moment, f.roll_moment});
  return values;
}

using History = std::vector<std::vector<double>>;

History history_in(const std::string& path) {
  History rows;
  TransientReader(path).for_each_sample([&](const Sample& sample) { rows.push_back(values_of(sample)); });
  return rows;
}

StoredResult start_of(const Case& problem, const Device& device) {
  Solver solver(device);
  const Result steady = solver.solve(steady_start(problem));
  return {problem, steady, solver.maps(), Provenance::of(device)};
}

/// Returns the run, at its end.
TransientSolver resume_to_the_end(const std::string& path, const Device& device) {
  TransientSolver run(read_result(path).problem, TransientReader(path).checkpoint().value(), device);
  TransientWriter writer(path);
  writer.resume();
  while (!run.finished()) {
    run.advance();
    writer.record(run);
  }
  writer.end(run, {Status::finished});
  return run;
}

AIRFILM_ON_BOTH_BACKENDS(TransientFile);

TEST_P(TransientFile, ARunThatDiesGoesOnFromItsLastCheckpointToTheSameBits) {
  const test::Scratch folder;
  const std::string path = folder / "run.h5";
  // More steps than a new file has room for, so that it is copied both before the death and after it.
  const Case problem =
      read_case(struck, {"transient.step=20 ns", "transient.snapshots=[0, 20 us, 90 us]", "grid.nodes=[9, 5]"});
  const StoredResult start = start_of(problem, device);
  TransientSolver run(problem, start.result, start.maps, device);
  History history{values_of(run.sample())};
  {
    TransientWriter writer(path);
    writer.begin(start, run);
    EXPECT_EQ(TransientReader(path).sample_count(), 1);
    while (!run.finished()) {
      const Sample& sample = run.advance();
      history.push_back(values_of(sample));
      writer.record(run);
      if (sample.number == 10 || sample.number == 2500) writer.checkpoint(run);
    }
  }
  const TransientReader left(path);
  EXPECT_EQ(left.ending().status, Status::running);
  ASSERT_THAT(left.sample_count(), testing::AnyOf(11, 2501)) << "the second checkpoint may have waited for the disk";
  EXPECT_LE(left.snapshot_times().size(), 2);

  resume_to_the_end(path, device);
  EXPECT_TRUE(history_in(path) == history);
  const TransientReader whole(path);
  EXPECT_EQ(whole.ending().status, Status::finished);
  EXPECT_FALSE(whole.checkpoint());
  ASSERT_EQ(whole.snapshot_times().size(), 4);
  EXPECT_EQ(whole.snapshot(0).pressure.size(), 9 * 5);
  EXPECT_TRUE(whole.snapshot(0).before.empty());
  const Snapshot stored = whole.snapshot(3), last = run.snapshot();
  EXPECT_EQ(std::tie(stored.time, stored.attitude, stored.pressure, stored.gap),
            std::tie(last.time, last.attitude, last.pressure, last.gap));
  const Instant &a = stored.before.at(1), &b = last.before.at(1);
  EXPECT_EQ(std::tie(a.time, a.attitude, a.pressure), std::tie(b.time, b.attitude, b.pressure));
  EXPECT_EQ(read_result(path).problem, problem);
  EXPECT_THAT(folder.names(), ElementsAre("run.h5"));
}

// A change to what a checkpoint holds needs a new format version. The file is from this run, stopped by Ctrl-C:
//   airfilm run tests/io/data/struck.yaml --set transient.tolerance=1e-5 -o tests/io/data/checkpoint-format-1.h5
TEST(TransientFormat1, ACheckpointStillResumes) {
  const test::Scratch folder;
  const std::string path = folder.write("run.h5", contents("tests/io/data/checkpoint-format-1.h5"));
  EXPECT_EQ(TransientReader(path).ending().status, Status::interrupted);
  EXPECT_GT(TransientReader(path).sample_count(), 100);
  const Sample resumed = resume_to_the_end(path, Device::cpu()).sample();

  const StoredResult start = read_result(path);
  TransientSolver unbroken(start.problem, start.result, start.maps, Device::cpu());
  while (!unbroken.finished()) unbroken.advance();
  const double swing = std::abs(unbroken.sample().attitude.height - start.result.attitude.height);
  EXPECT_NEAR(resumed.attitude.height, unbroken.sample().attitude.height, 0.01 * swing);
}

TEST(TransientDamage, AChangedByteOfACheckpointOrAHistoryIsNoticed) {
  const test::Scratch folder;
  const std::string path = folder / "run.h5";
  const StoredResult start = start_of(read_case(struck), Device::cpu());
  TransientSolver run(start.problem, start.result, start.maps, Device::cpu());
  const auto damaged = [&](std::span<const double> values) {
    std::string bytes = contents(path);
    bytes.at(bytes.find(reinterpret_cast<const char*>(values.data()), 0, values.size_bytes())) ^= 1;
    return folder.write("damaged.h5", bytes);
  };
  TransientWriter(path).begin(start, run);
  const std::string killed = damaged(run.checkpoint().state);
  EXPECT_THAT([&] { TransientReader(killed).checkpoint(); }, Refuses("checksum"));
  resume_to_the_end(path, Device::cpu());
  const std::string finished = damaged(TransientReader(path).history("velocity_z"));
  EXPECT_THAT([&] { history_in(finished); }, Refuses("damaged"));
  EXPECT_THAT([] { TransientReader("tests/io/data/format-1.h5"); }, Refuses("holds no transient run"));
}

constexpr char every_input[] = R"(transient={
  duration: 1 ms, tolerance: 1e-3, max_step: 2 us, start: {height: 300 nm, pitch: 250 urad},
  displacement: {z: 1 nm, pitch: 2 urad, roll: 3 urad}, velocity: {z: 4 mm/s, pitch: 5 rad/s, roll: 6 rad/s},
  impulse: {z: 7 nN*s, pitch: 8e-12 N*m*s, roll: 9e-12 N*m*s},
  shocks: [{peak: {z: -1 mN, pitch: 2 uN*m}, start: 3 us, duration: 4 us}, {peak: {roll: 5 uN*m}, table: [[0, 0], [6 us, 0.7]]}],
  waves: [{amplitude: 1 nm, wavelength: 2 mm, angle: 0.3 rad, from: 4 mm, length: 5 mm}],
  bumps: [{height: -1 nm, distance: 2 mm, offset: 3 um, length: 40 um, width: 50 um}],
  profile: {from: 1 mm, spacing: 2 um, unit: nm, values: [3, -4, 5]},
  flutter: {amplitude: 1 um, frequency: 2 kHz, start: 3 us, end: 4 us},
  disk: {speed: [[1 us, 9 m/s]], skew: [[2 us, 0.1 rad]], seek_velocity: [[3 us, 0.2 m/s]]},
  snapshots: [1 us, 2 us]})";

TEST(TransientKeys, ReachTheirMembersAndAreWrittenBack) {
  const Case problem =
      read_case(struck, {every_input, "suspension.stiffness=1 N/m", "suspension.damping=2 mN*s/m",
                         "suspension.pitch_damping=3e-12 N*m*s/rad", "suspension.roll_damping=4e-12 N*m*s/rad"});
  const Transient expected{
      .duration = 1e-3,
      .tolerance = 1e-3,
      .max_step = 2e-6,
      .start = Attitude{300e-9, 250e-6},
      .displacement = {1e-9, 2e-6, 3e-6},
      .velocity = {4e-3, 5, 6},
      .impulse = {7e-9, 8e-12, 9e-12},
      .shocks = {{{-1e-3, 2e-6}, 3e-6, 4e-6}, {.peak = {0, 0, 5e-6}, .table = {{0, 0}, {6e-6, 0.7}}}},
      .waves = {{1e-9, 2e-3, 0.3, 4e-3, 5e-3}},
      .bumps = {{-1e-9, 2e-3, 3e-6, 40e-6, 50e-6}},
      .profile = TrackProfile{1e-3, 2e-6, {3e-9, -4e-9, 5e-9}},
      .flutter = Flutter{1e-6, 2e3, 3e-6, 4e-6},
      .disk = {.speed = {{1e-6, 9}}, .skew = {{2e-6, 0.1}}, .seek_velocity = {{3e-6, 0.2}}},
      .snapshots = {1e-6, 2e-6}};
  EXPECT_EQ(problem.transient, expected);
  const Suspension spring = problem.suspension.value();
  EXPECT_THAT((std::array{spring.stiffness, spring.damping, spring.pitch_damping, spring.roll_damping}),
              ElementsAre(1, 2e-3, 3e-12, 4e-12));
  EXPECT_EQ(parse_case(to_yaml(problem)), problem);
}

TEST(TransientKeys, AProfileComesFromAColumnAndSurvivesWritingAndStoring) {
  const test::Scratch folder;
  const std::string path = folder.write("case.yaml", contents(struck));
  const Overrides profile{"transient.profile={spacing: 1 um, unit: nm, file: track.csv}"};
  std::string column = "\ufeff# heights\r\n";
  for (int k = 0; k < 1000; ++k) column += std::to_string(k % 7) + ".5\r\n";
  folder.write("track.csv", column);
  const CaseFile file = CaseFile::read(path, profile);
  const Case problem = file.resolve();
  const std::vector<double> heights = problem.transient.value().profile.value().heights;
  ASSERT_EQ(heights.size(), 1000);
  EXPECT_EQ(heights[8], 1.5e-9);

  file.write(folder / "copy.yaml");
  EXPECT_LT(contents(folder / "copy.yaml").size(), 1000);
  EXPECT_EQ(read_case(folder / "copy.yaml"), problem);
  write_result(folder / "start.h5", start_of(problem, Device::cpu()));
  EXPECT_EQ(read_result(folder / "start.h5").problem, problem);

  folder.write("track.csv", "0, 1.5\n1, 2.5\n");
  EXPECT_THAT([&] { read_case(path, profile); }, Refuses("has 2 columns"));
  folder.write("track.csv", "");
  EXPECT_THAT([&] { read_case(path, profile); }, Refuses("no heights"));
}

}  // namespace
}  // namespace airfilm
