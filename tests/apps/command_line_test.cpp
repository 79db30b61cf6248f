// The program itself, run through a shell as its users run it.

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <nlohmann/json.hpp>

#include "airfilm/case_file.hpp"
#include "airfilm/solver.hpp"
#include "airfilm/transient_file.hpp"
#include "tests/support/scratch.hpp"

namespace airfilm {
namespace {

using Json = nlohmann::json;
using test::contents;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr char pad[] = R"(
slider:
  length: 1 mm
  width: 0.5 mm
  points_of_interest: [{name: tip, at: [0.9 mm, 0.25 mm]}]
disk: {speed: 10 m/s}
attitude: {height: 200 nm, pitch: 200 urad}
grid: {nodes: [33, 17]}
analysis: {stiffness: true}
)";

struct Ran {
  int status;
  std::string out, err;
};

std::ostream& operator<<(std::ostream& stream, const Ran& ran) {
  return stream << "status " << ran.status << '\n' << ran.out << ran.err;
}

auto Exits(int status, const std::string& message) {
  return testing::AllOf(testing::Field(&Ran::status, status), testing::Field(&Ran::err, HasSubstr(message)));
}
auto Prints(const std::string& words) {
  return testing::AllOf(testing::Field(&Ran::status, 0), testing::Field(&Ran::out, HasSubstr(words)));
}

class CommandLine : public testing::Test {
 protected:
  void SetUp() override { folder.write("pad.yaml", pad); }

  /// Runs in the folder, with no GPU in sight. `before` is shell text that goes before the program's name.
  Ran airfilm(const std::string& arguments, const std::string& before = "") const {
    const test::Scratch logs;
    const std::string command = "cd '" + folder / "" + "' && unset AIRFILM_DEVICE && export CUDA_VISIBLE_DEVICES= && " +
                                before + " '" AIRFILM_PROGRAM "' >'" + logs / "out" + "' 2>'" + logs / "err" + "' " +
                                arguments;
    const int status = std::system(command.c_str());
    return {WEXITSTATUS(status), contents(logs / "out"), contents(logs / "err")};
  }

  void solve(const std::string& output, const std::string& more = "") const {
    EXPECT_THAT(airfilm("run pad.yaml -o " + output + " " + more), Prints("Forces"));
  }

  /// Copies a.h5 to altered.h5, with the pressure at one inner node multiplied by `factor`.
  void alter_one_pressure(double factor) const {
    StoredResult stored = read_result(folder / "a.h5");
    stored.maps.pressure[8 * 33 + 20] *= factor;
    write_result(folder / "altered.h5", stored);
  }

  test::Scratch folder;
};

TEST_F(CommandLine, RunPrintsJsonAndStoresTheSameResult) {
  const Ran ran = airfilm(
      "run --set 'grid.nodes=[41, 9]' pad.yaml --set 'disk.speed=12 m/s' -o a.h5 --backend cpu --threads 1 --json");
  ASSERT_EQ(ran.status, 0) << ran;
  EXPECT_EQ(ran.err, "airfilm: running on cpu (1 thread)\n");
  const Json json = Json::parse(ran.out);
  const StoredResult stored = read_result(folder / "a.h5");
  EXPECT_EQ(json["converged"], true);
  EXPECT_EQ(json["backend"], "cpu");
  EXPECT_EQ(json["nodes"], Json({41, 9}));
  EXPECT_EQ(json["load"], stored.result.load);
  EXPECT_GT(stored.result.load, 0);
  EXPECT_GT(json["seconds"]["total"], json["seconds"]["solve"]);
  EXPECT_EQ(stored.problem, parse_case(pad, {"grid.nodes=[41, 9]", "disk.speed=12 m/s"}));
  EXPECT_THAT(folder.names(), ElementsAre("a.h5", "a.xdmf", "pad.yaml"));
}

TEST_F(CommandLine, TheDeviceIsNamedAndNeverChangedInSilence) {
  EXPECT_THAT(airfilm("run pad.yaml"), Exits(0, "falling back to the CPU: "));
  EXPECT_THAT(airfilm("run pad.yaml --backend cuda"), Exits(3, "cannot use CUDA"));
  EXPECT_THAT(airfilm("run pad.yaml --device cuda:1"), Exits(3, "cannot use CUDA"));
  EXPECT_THAT(airfilm("run pad.yaml", "AIRFILM_DEVICE=0"), Exits(3, "cannot use CUDA"));
  EXPECT_THAT(airfilm("run pad.yaml --backend cuda", "AIRFILM_DEVICE=cpu"), Exits(3, "cannot use CUDA"));
  EXPECT_THAT(airfilm("run pad.yaml --device cpu", "AIRFILM_DEVICE=0"), Exits(0, "running on cpu"));
  EXPECT_THAT(airfilm("run pad.yaml", "AIRFILM_DEVICE=best"), Exits(2, "AIRFILM_DEVICE is 'best'"));
  EXPECT_THAT(airfilm("run pad.yaml --backend cpu --device 0"), Exits(2, "contradicts"));
  EXPECT_THAT(airfilm("devices"), Prints("cuda: not usable: "));
}

TEST_F(CommandLine, EachFailureHasItsStatusAndSparesTheEarlierResult) {
  solve("a.h5");
  const std::string earlier = contents(folder / "a.h5");
  EXPECT_THAT(airfilm("run pad.yaml -o a.h5 --set 'attitude.height=-5 nm'"), Exits(1, "gap"));
  EXPECT_THAT(airfilm("run pad.yaml -o a.h5 --set slider.crown=5"), Exits(2, "needs a unit"));
  EXPECT_THAT(airfilm("run a.h5 -o a.h5"), Exits(2, "not a case file"));
  EXPECT_THAT(airfilm("run pad.yaml -o ./pad.yaml"), Exits(2, "would replace the input"));
  EXPECT_THAT(airfilm("run pad.yaml -o a.h5", "ulimit -f 20 &&"), Exits(3, "make room"));
  {
    const ResultWriter other_run(folder / "a.h5");
    EXPECT_THAT(airfilm("run pad.yaml -o a.h5"), Exits(3, "another run is writing"));
  }
  EXPECT_TRUE(contents(folder / "a.h5") == earlier);
  EXPECT_EQ(contents(folder / "pad.yaml"), pad);
  EXPECT_THAT(folder.names(), ElementsAre("a.h5", "a.xdmf", "pad.yaml"));
}

TEST_F(CommandLine, AnUnwritablePlaceIsNoticedBeforeTheSolve) {
  const Ran ran = airfilm("run pad.yaml -o none/a.h5 --json");
  EXPECT_THAT(ran, Exits(3, "cannot write none/a.h5"));
  EXPECT_THAT(ran.err, testing::Not(HasSubstr("running on")));
  EXPECT_EQ(Json::parse(ran.out)["converged"], false);
}

TEST_F(CommandLine, ARunRemovesTheXdmfFileThatAKilledOneBegan) {
  folder.write(".a.xdmf.lock", "");
  folder.write("a.xdmf.123.partial", "<?xml");
  solve("a.h5");
  EXPECT_FALSE(std::filesystem::exists(folder / "a.xdmf.123.partial"));
}

TEST_F(CommandLine, VerifyFailsOnOneAlteredPressure) {
  solve("a.h5");
  EXPECT_THAT(airfilm("verify a.h5"), Prints("a.h5 holds"));
  alter_one_pressure(1.001);
  EXPECT_THAT(airfilm("verify altered.h5"), Exits(1, "fails the check"));
  EXPECT_THAT(airfilm("verify pad.yaml"), Exits(2, "not an HDF5 file"));
}

TEST_F(CommandLine, VerifyNeedsNoHeightMapFile) {
  const std::string table = folder.write("map.txt", "0 0 0\n0 50 0\n0 0 0\n");
  const std::string setting = "--set 'slider.height_maps=[{x: [0, 1 mm], y: [0, 0.5 mm], unit: nm, file: map.txt}]'";
  EXPECT_THAT(airfilm("run pad.yaml -o map.txt " + setting), Exits(2, "would replace the input"));
  solve("a.h5", setting);
  std::filesystem::remove(table);
  EXPECT_THAT(airfilm("verify a.h5"), Prints("holds"));
}

TEST_F(CommandLine, CompareHoldsLikeGridsTightly) {
  solve("a.h5");
  solve("faster.h5", "--set 'disk.speed=10.1 m/s'");
  EXPECT_THAT(airfilm("compare a.h5 a.h5 --tolerance 0"), Prints("agree"));
  EXPECT_THAT(airfilm("compare a.h5 faster.h5"), Exits(1, "differ in load"));
  EXPECT_THAT(airfilm("compare a.h5 faster.h5 --tolerance 3%"), Prints("agree"));
  EXPECT_THAT(airfilm("compare a.h5 faster.h5 --tolerance 3% --stiffness-tolerance 1e-6"),
              Exits(1, "differ in stiffness"));
  EXPECT_THAT(airfilm("compare a.h5 a.h5 --tolerance 3nm"), Exits(2, "--tolerance"));
  for (const double factor : {1.001, std::nan("")}) {
    alter_one_pressure(factor);
    EXPECT_THAT(airfilm("compare a.h5 altered.h5"), Exits(1, "differ in pressure map\n"));
  }
}

TEST_F(CommandLine, CompareAllowsForUnlikeGrids) {
  solve("a.h5", "--set 'grid.nodes=[65, 33]'");
  solve("finer.h5", "--set 'grid.nodes=[90, 47]'");
  solve("faster.h5", "--set 'grid.nodes=[90, 47]' --set 'disk.speed=12 m/s'");
  EXPECT_THAT(airfilm("compare a.h5 finer.h5"), Prints("agree"));
  EXPECT_THAT(airfilm("compare finer.h5 a.h5"), Prints("agree"));
  EXPECT_THAT(airfilm("compare a.h5 faster.h5"), Exits(1, "pressure map"));
}

TEST_F(CommandLine, CompareHoldsStudiesCaseByCase) {
  const auto study = [&](const std::string& output, const std::string& more) {
    EXPECT_THAT(airfilm("run pad.yaml --set 'sweep[disk.speed]=[5 m/s, 10 m/s]' -o " + output + " " + more),
                Prints("Cases"));
  };
  study("a.h5", "");
  study("higher.h5", "--set 'attitude.height=201 nm'");
  study("longer.h5", "--set 'sweep[disk.speed]=[5 m/s, 10 m/s, 15 m/s]'");
  EXPECT_THAT(airfilm("compare a.h5 a.h5 --tolerance 0"), Prints("agree"));
  EXPECT_THAT(airfilm("compare a.h5 higher.h5"), Exits(1, "min_gap"));
  EXPECT_THAT(airfilm("compare a.h5 higher.h5 --tolerance 3%"), Prints("agree"));
  EXPECT_THAT(airfilm("compare a.h5 longer.h5 --tolerance 3%"), Exits(1, "differ in disk.speed"));
}

TEST_F(CommandLine, CompareCoversSensitivities) {
  ASSERT_EQ(airfilm("init").status, 0);
  ASSERT_EQ(airfilm("run case.yaml -o a.h5 --set 'grid.nodes=[49, 49]' --set analysis.sensitivities=true").status, 0);
  StoredResult stored = read_result(folder / "a.h5");
  stored.result.sensitivities.at(0).attitude.pitch *= 1.01;
  write_result(folder / "altered.h5", stored);
  EXPECT_THAT(airfilm("compare a.h5 altered.h5"), Exits(1, "differ in sensitivity to suspension.load\n"));
}

TEST_F(CommandLine, ATableOrAnImportReplacesNoResult) {
  solve("a.h5");
  const std::string before = contents(folder / "a.h5");
  const std::string walled = std::filesystem::absolute("tests/io/cml/walled");
  EXPECT_THAT(airfilm("run pad.yaml --set 'sweep[disk.speed]=[5 m/s]' --csv a.h5"), Exits(2, "holds a result"));
  EXPECT_THAT(airfilm("run pad.yaml --set 'sweep[disk.speed]=[5 m/s]' --csv -"), Exits(2, "name a file"));
  EXPECT_THAT(airfilm("import '" + walled + "' -o a.h5"), Exits(2, "holds a result"));
  EXPECT_EQ(contents(folder / "a.h5"), before);
}

TEST_F(CommandLine, AResumedStudyReplacesOnlyItsOwnResult) {
  solve("a.h5");
  const std::string before = contents(folder / "a.h5");
  const std::string study = "run pad.yaml -o a.h5 --set 'sweep[slider.points_of_interest[tip].at.x]=[0.8 mm]'";
  EXPECT_THAT(airfilm(study + " --resume"), Exits(2, "holds a run of another case"));
  EXPECT_EQ(contents(folder / "a.h5"), before);
  ASSERT_TRUE(std::filesystem::exists(folder / "a.xdmf"));
  EXPECT_THAT(airfilm(study), Exits(0, ""));
  EXPECT_FALSE(std::filesystem::exists(folder / "a.xdmf"));
  EXPECT_THAT(airfilm(study + " --resume"), Exits(0, ""));
  EXPECT_THAT(airfilm(study + " --resume --set 'disk.speed=9 m/s'"), Exits(2, "holds a run of another case"));
}

TEST_F(CommandLine, ASliderThatNeverTouchesDownMeetsOnlyTheLimitsThatItMust) {
  const std::string study = "run '" + std::filesystem::absolute("configs/femto-flying.yaml").string() +
                            "' --set 'grid.nodes=[51, 51]' --set 'touchdown={key: disk.rotation, to: 5300 rpm}'"
                            " --set 'tolerance={samples: 1, vary: {slider.crown: {sigma: 0.1 nm}}}'"
                            " --set 'tolerance.limits.touchdown=";
  EXPECT_THAT(airfilm(study + "{max: 5350 rpm}'"), Prints("the yield is 100 %"));
  EXPECT_THAT(airfilm(study + "{max: 5000 rpm}'"), Prints("the yield is 0 %"));
}

TEST_F(CommandLine, RemovingAKeyOfAnAbsentBlockChangesNothing) {
  solve("a.h5");
  solve("b.h5", "--set forces.intermolecular.attraction=null");
  EXPECT_EQ(read_result(folder / "b.h5").problem, read_result(folder / "a.h5").problem);
}

TEST_F(CommandLine, ASettingThatDoesNotDoWhatItSeemsToGetsANote) {
  const std::string given = "run pad.yaml --set 'gas={viscosity: 18 uPa*s, mean_free_path: 65 nm}' --set ";
  const auto noted = [&](const std::string& setting, const std::string& words) {
    EXPECT_THAT(airfilm(given + setting), Exits(0, "note: " + words));
  };
  noted("gas.helium=1", "gas.helium has no effect");
  noted("'sweep[gas.temperature]=[5 degC]'", "gas.temperature has no effect");
  noted("'sweep[gas.ambient_pressure]=[0.7 atm]'", "gas.mean_free_path stays");
  noted("'slider.etches.cavty=1 um'", "no recess names the etch 'cavty'");
  noted("'slider.etches.deep=1 um' --set 'slider.walls.w=[[0, 0], [1 um, 2 um], [2 um, deep]]'",
        "the wall 'w' goes deeper than the etch 'deep'");
  noted("'sweep[disk.speed]=[5 m/s]' --set 'disk.speed=6 m/s'", "the sweep overrules the setting of disk.speed");
  noted("'tolerance={samples: 1, vary: {gas.temperature: {sigma: 1 %}}}'", "a width of gas.temperature in %");
  noted("forces.shear.accommodation=0.9", "forces.shear.accommodation is for");
  noted("'transient={duration: 1 us, step: 1 us, disk: {speed: [[0, 9 m/s], [1 us, 10 m/s]]}}'",
        "transient.disk.speed does not begin");
  EXPECT_THAT(airfilm(given + "'gas.temperature=40 degC' --set gas.humidity=0.5").err, testing::Not(HasSubstr("note")));
}

TEST_F(CommandLine, TheArmSetsTheSkewThroughoutASeek) {
  const auto on_arm = [](const std::string& radius, const std::string& seek) {
    return parse_case(pad, {"disk={rotation: 5400 rpm, arm: {length: 32 mm, pivot_distance: 39 mm}}",
                            "disk.radius=" + radius, "transient=" + seek});
  };
  const Case seek = on_arm("15 mm", "{duration: 1 ms, disk: {radius: [[0, 15 mm], [1 ms, 17.4 mm]]}}");
  const Schedule skews = seek.transient.value_or(Transient()).disk.skew;
  ASSERT_EQ(skews.size(), 9);
  EXPECT_EQ(skews.front().value, seek.disk.skew);
  EXPECT_DOUBLE_EQ(skews[4].time, 0.5e-3);
  EXPECT_NEAR(skews[4].value, on_arm("16.2 mm", "null").disk.skew, 1e-12);
  EXPECT_NEAR(skews.back().value, on_arm("17.4 mm", "null").disk.skew, 1e-12);
}

TEST_F(CommandLine, InitWritesACaseThatFliesAndReplacesNothing) {
  EXPECT_THAT(airfilm("init"), Exits(0, "case.yaml"));
  EXPECT_THAT(airfilm("run case.yaml --set 'grid.nodes=[65, 65]'"), Prints("Flying attitude"));
  EXPECT_THAT(airfilm("init pad.yaml"), Exits(2, "exists"));
  EXPECT_EQ(contents(folder / "pad.yaml"), pad);
}

TEST_F(CommandLine, ACmlFolderAndItsImportGiveOneAnswer) {
  std::filesystem::copy("tests/io/cml/walled", folder / "cml");
  EXPECT_THAT(airfilm("import cml -o cml.yaml"), Exits(0, "note: cml/run.dat:22: standard air"));
  EXPECT_THAT(airfilm("run cml -o a.h5 --set 'grid.nodes=[41, 33]'"), Prints("41 x 33"));
  EXPECT_THAT(airfilm("run cml.yaml -o b.h5 --set 'grid.nodes=[41, 33]'"), Prints("Flying attitude"));
  EXPECT_EQ(read_result(folder / "a.h5").maps.pressure, read_result(folder / "b.h5").maps.pressure);

  EXPECT_THAT(airfilm("import cml -o cml/rail.dat"), Exits(2, "would replace the input"));
  EXPECT_THAT(airfilm("run cml/run.dat"), Exits(2, "give the folder"));
  folder.write("cml/run.dat", "*** Heater ***\n" + contents(folder / "cml/run.dat"));
  EXPECT_THAT(airfilm("run cml"), Exits(2, "unknown block 'Heater'"));
  EXPECT_THAT(airfilm("import cml -o cml.yaml --skip-unknown"), Exits(0, "left out the unknown block"));
}

TEST_F(CommandLine, ImpedanceAndModesArePrintedStoredAndCompared) {
  folder.write("struck.yaml", contents("tests/io/data/struck.yaml"));
  const std::string run =
      "run struck.yaml --set transient=null --set 'analysis={frequencies: [1 kHz, 50 kHz], modes: true}' ";
  const Json json = Json::parse(airfilm(run + "-o a.h5 --json").out);
  const Result stored = read_result(folder / "a.h5").result;
  EXPECT_EQ(json["impedance"][1], Json({{"frequency", 5e4},
                                        {"stiffness", stored.impedance.at(1).stiffness},
                                        {"damping", stored.impedance.at(1).damping}}));
  const Mode& mode = stored.modes.at(2);
  EXPECT_EQ(json["modes"][2], Json({{"frequency", mode.frequency},
                                    {"damping_ratio", mode.damping_ratio},
                                    {"stable", true},
                                    {"shape", {{"real", mode.shape_real}, {"imag", mode.shape_imag}}}}));
  EXPECT_THAT(airfilm(run + "-o b.h5 --set 'suspension.roll_damping=1e-10 N*m*s/rad'"), Prints("Modes"));
  EXPECT_THAT(airfilm("compare a.h5 b.h5"), Exits(1, "modes.0.damping_ratio"));
}

class TransientCommandLine : public CommandLine {
 protected:
  void SetUp() override { folder.write("struck.yaml", contents("tests/io/data/struck.yaml")); }

  /// Starts a run, and sends it the signal once its file holds more than `samples`. Returns its wait status.
  int stopped(const std::string& arguments, int signal, std::size_t samples) const {
    const std::string command = "cd '" + folder / "" + "' && exec '" AIRFILM_PROGRAM "' " + arguments + " >log 2>&1";
    const pid_t child = ::fork();
    if (child == 0) ::_exit(::execl("/bin/sh", "sh", "-c", command.c_str(), nullptr));
    const auto far_enough = [&] {
      return std::filesystem::exists(folder / "b.h5") && TransientReader(folder / "b.h5").sample_count() > samples;
    };
    int status = 0;
    while (!far_enough()) {
      if (::waitpid(child, &status, WNOHANG) == child) return status;
      ::usleep(5000);
    }
    ::kill(child, signal);
    ::waitpid(child, &status, 0);
    return status;
  }
};

TEST_F(TransientCommandLine, RunVerifyAndCompare) {
  const Ran ran = airfilm("run struck.yaml -o a.h5 --json");
  ASSERT_EQ(ran.status, 0) << ran;
  const Json json = Json::parse(ran.out);
  const TransientReader stored(folder / "a.h5");
  EXPECT_EQ(json["converged"], true);
  EXPECT_EQ(json["transient"]["last"]["step"], stored.sample_count() - 1);
  EXPECT_EQ(json["transient"]["lowest"]["min_gap"]["height"], std::ranges::min(stored.history("min_gap")));
  EXPECT_THAT(airfilm("verify a.h5"), Prints("its step at 100 us holds"));
  EXPECT_THAT(airfilm("run struck.yaml -o a.h5 --resume"), Exits(0, "holds the whole run already"));

  EXPECT_THAT(airfilm("run struck.yaml -o b.h5 --set transient.tolerance=1e-3"), Prints("finished at 100 us"));
  EXPECT_THAT(airfilm("compare a.h5 b.h5"), Prints("agree"));
  EXPECT_THAT(airfilm("run struck.yaml -o b.h5 --set 'transient.impulse.z=-2 nN*s'"), Prints("finished"));
  EXPECT_THAT(airfilm("compare a.h5 b.h5"), Exits(1, "transient.min_gap"));
  EXPECT_THAT(airfilm("run struck.yaml -o b.h5 --set transient=null"), Prints("Forces"));
  EXPECT_THAT(airfilm("compare a.h5 b.h5"), Exits(1, "differ in transient"));
}

TEST_F(TransientCommandLine, ModesAreRefusedWhereTheStartHoldsTheSlider) {
  EXPECT_THAT(airfilm("run struck.yaml --set analysis.modes=true"
                      " --set 'transient.start={height: 100 nm, pitch: 100 urad}'"),
              Exits(2, "would lack its suspension"));
}

TEST_F(TransientCommandLine, VerifyFailsOnAStepOfAnotherGas) {
  StoredResult start{read_case(folder / "struck.yaml")};
  Solver solver(Device::cpu());
  start.result = solver.solve(start.problem);
  start.maps = solver.maps();
  Case other = start.problem;
  other.gas.viscosity *= 1.01;
  other.transient->snapshots.clear();
  TransientSolver run(other, start.result, start.maps, Device::cpu());
  TransientWriter writer(folder / "a.h5");
  for (writer.begin(start, run); !run.finished(); writer.record(run)) run.advance();
  writer.end(run, {Ending::Status::finished});
  EXPECT_THAT(airfilm("verify a.h5"), Exits(1, "its step at 100 us fails the check"));
}

TEST_F(TransientCommandLine, CtrlCAndKillThenResumeGiveTheUnbrokenRun) {
  const std::string run =
      "run struck.yaml --backend cpu --threads 1 --set 'transient.duration=8 ms' "
      "--set 'transient.waves=[{amplitude: 5 nm, wavelength: 0.2 mm}]' --checkpoint-seconds 0.02 -o ";
  EXPECT_THAT(airfilm(run + "a.h5"), Prints("finished"));
  const int interrupted = stopped(run + "b.h5", SIGINT, 1);
  ASSERT_TRUE(WIFEXITED(interrupted) && WEXITSTATUS(interrupted) == 1) << contents(folder / "log");
  EXPECT_THAT(contents(folder / "log"), HasSubstr("--resume goes on"));
  EXPECT_EQ(TransientReader(folder / "b.h5").ending().status, Ending::Status::interrupted);
  EXPECT_THAT(airfilm(run + "b.h5"), Exits(2, "add --resume"));
  EXPECT_THAT(airfilm(run + "b.h5 --resume --set 'suspension.load=1.1 gf'"), Exits(2, "another case"));

  const int killed = stopped(run + "b.h5 --resume", SIGKILL, TransientReader(folder / "b.h5").sample_count());
  ASSERT_TRUE(WIFSIGNALED(killed)) << contents(folder / "log");
  EXPECT_THAT(airfilm("verify b.h5"), Prints("holds"));
  EXPECT_THAT(airfilm(run + "b.h5 --resume"), Exits(0, "going on from step"));
  EXPECT_THAT(airfilm("compare a.h5 b.h5 --tolerance 0"), Prints("agree"));
}

TEST_F(TransientCommandLine, ACrashTellsItsTimeAndPlaceAndKeepsTheHistory) {
  const Ran ran = airfilm(
      "run struck.yaml -o a.h5 --json "
      "--set 'transient.bumps=[{height: 2 um, distance: 0.3 mm, length: 0.4 mm}]'");
  EXPECT_THAT(ran, Exits(1, "crashed into the disk at "));
  const Json json = Json::parse(ran.out);
  const TransientReader stored(folder / "a.h5");
  const Crash crash = stored.ending().crash.value();
  EXPECT_EQ(json["converged"], false);
  EXPECT_EQ(json["transient"]["crash"], Json({{"time", crash.time}, {"x", crash.at.x}, {"y", crash.at.y}}));
  EXPECT_EQ(stored.history("time").back(), crash.time);
  EXPECT_GT(stored.sample_count(), 10);
  EXPECT_THAT(airfilm("verify a.h5"), Prints("holds"));
}

TEST_F(TransientCommandLine, AFullDiskLeavesARunThatResumes) {
  const std::string run = "run struck.yaml --set 'transient.step=20 ns' --set 'grid.nodes=[9, 5]' -o a.h5";
  EXPECT_THAT(airfilm(run, "ulimit -f 4000 &&"), Exits(3, "make room"));
  EXPECT_THAT(airfilm(run + " --resume"), Exits(0, "going on from step"));
}

TEST_F(CommandLine, DescribesItself) {
  EXPECT_THAT(airfilm("--version"), Prints("airfilm " + std::string(version())));
  EXPECT_THAT(airfilm("run --help"), Prints("--backend"));
  EXPECT_EQ(Json::parse(airfilm("schema").out)["properties"]["slider"]["required"], Json({"length", "width"}));
  EXPECT_THAT(airfilm("schema >/dev/full"), Exits(3, "standard output"));
  EXPECT_THAT(airfilm("verfy a.h5"), Exits(2, "the nearest is 'verify'"));
  EXPECT_THAT(airfilm("run pad.yaml --backend tpu"), Exits(2, "--backend"));
  EXPECT_THAT(airfilm(""), Exits(2, "--help"));
}

}  // namespace
}  // namespace airfilm
