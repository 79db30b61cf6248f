#include <filesystem>
#include <fstream>
#include <numbers>
#include <random>

#include "airfilm/cml.hpp"
#include "io/study/design.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/scratch.hpp"

namespace airfilm::cml {
namespace {

namespace fs = std::filesystem;
using test::FailsWith;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

/// A copy of the sample folder, to edit and import.
class CmlImport : public testing::Test {
 protected:
  CmlImport() {
    for (const fs::path& path : fs::directory_iterator("tests/io/cml/walled")) {
      files[path.filename()] = test::contents(path);
    }
  }

  void replace(const std::string& file, const std::string& from, const std::string& to) {
    std::string& contents = files.at(file);
    ASSERT_THAT(contents, HasSubstr(from));
    for (auto at = contents.find(from); at != std::string::npos; at = contents.find(from, at + to.size())) {
      contents.replace(at, from.size(), to);
    }
  }

  struct Imported {
    Case problem;
    std::vector<std::string> notes;
  };

  /// Touches only the files that have changed, as a disk can be slow to remove one.
  void save() {
    fs::create_directories(folder);
    for (const auto& [name, contents] : saved) {
      if (!files.contains(name) || files.at(name) != contents) fs::remove(folder / name);
    }
    for (const auto& [name, contents] : files) {
      if (!fs::exists(folder / name)) std::ofstream(folder / name, std::ios::binary) << contents;
    }
    saved = files;
  }

  Imported imported(const Options& options = {}) {
    save();
    const auto [file, notes] = import_folder(folder, options);
    return {file.resolve(), notes};
  }

  void expect_refusal(const std::string& words) {
    EXPECT_THAT([&] { imported(); }, FailsWith(Fault::bad_input, words));
  }

  /// Each seeded mutant of a file is read, or refused with its place.
  void expect_to_survive_garbling() {
    const std::string scraps[] = {"", "\n", " ", "-", "0", "9", ".", "e99", "e999", "***", "x", "\xFF", "2147483648 "};
    std::mt19937 random(4);
    const auto clean = files;
    int accepted = 0, refused = 0;
    for (int trial = 0; trial < 1500; ++trial) {
      files = clean;
      std::string& contents = std::next(files.begin(), trial % 3)->second;
      for (auto edits = 1 + random() % 3; edits > 0; --edits) {
        const std::size_t at = random() % contents.size(), count = random() % 6;
        contents.replace(at, count, scraps[random() % std::size(scraps)]);
      }
      try {
        imported({.skip_unknown = trial % 2 == 0});
        ++accepted;
      } catch (const Error& error) {
        ASSERT_EQ(error.fault(), Fault::bad_input) << error.what();
        ASSERT_THAT(error.what(), HasSubstr(folder.string())) << "an error must say where it is";
        ++refused;
      }
    }
    EXPECT_GT(accepted, 100);
    EXPECT_GT(refused, 500);
  }

  test::Scratch scratch;
  const fs::path folder = scratch / "slider";
  std::map<std::string, std::string> files, saved;
};

TEST_F(CmlImport, ReadsTheSlider) {
  const auto [problem, notes] = imported();
  const Slider& slider = problem.slider;
  EXPECT_THAT((std::array{slider.length, slider.width, slider.thickness}), ElementsAre(9e-4, 6e-4, 2e-4));
  EXPECT_THAT((std::array{slider.crown, slider.camber, slider.twist}), ElementsAre(11e-9, 4e-9, -1e-9));
  EXPECT_EQ(slider.taper, (Taper{4e-5, 8e-3}));
  EXPECT_EQ(slider.etches, (std::map<std::string, double>{{"base", 1.2e-6}, {"etch_1", 1.5e-7}, {"etch_2", 2.5e-6}}));
  EXPECT_EQ(slider.base_recess.etch, "base");

  ASSERT_EQ(slider.rails.size(), 4);
  EXPECT_EQ(slider.rails[0].points[1], (Point{3.2e-4, 3e-5}));
  EXPECT_EQ(slider.rails[0].recess[0].etch, "etch_1");
  EXPECT_THAT(slider.rails[0].walls, ElementsAre("wall_1", "wall_1", "", ""));
  EXPECT_THAT(slider.rails[2].recess, ElementsAre(6e-8, 0.0, 0.0));
  EXPECT_TRUE(slider.rails[2].walls.empty() && slider.rails[3].walls.empty()) << "ramps and pockets have no walls";
  EXPECT_EQ(slider.walls.size(), 2);
  EXPECT_THAT(slider.walls.at("wall_2"),
              ElementsAre(WallPoint{-2e-6, 0.0}, WallPoint{4e-6, 1.5e-7}, WallPoint{22e-6, std::string("base")}));

  ASSERT_EQ(slider.points_of_interest.size(), 4);
  EXPECT_EQ(slider.points_of_interest[1], (NamedPoint{"point_2", {8.7e-4, 1.7e-4}}));
  EXPECT_THAT(notes, Contains(HasSubstr("point of interest 5")));
}

TEST_F(CmlImport, ReadsHeightMapsUpToTheFirstMissingNumber) {
  files["USERGEOM02.DAT"] = files["Usergeom04.dat"] = files["Usergeom01.dat"];
  const auto [problem, notes] = imported();
  ASSERT_EQ(problem.slider.height_maps.size(), 2);
  const HeightMap& map = problem.slider.height_maps[0];
  EXPECT_THAT((std::array{map.nx, map.ny}), ElementsAre(3, 4));
  EXPECT_DOUBLE_EQ(map.high.x, 0.88e-3);
  EXPECT_DOUBLE_EQ(map.low.y, 0.25e-3);
  EXPECT_DOUBLE_EQ(map.heights.at(2 * 3 + 1), 1.25e-9);
  EXPECT_THAT(notes, Contains(HasSubstr("usergeom04.dat")));
  EXPECT_EQ(import_folder(folder).file.inputs.size(), 4);
}

TEST_F(CmlImport, ReadsTheRun) {
  const auto [problem, notes] = imported();
  EXPECT_EQ(problem.attitude, (Attitude{30e-9, 120e-6, -2e-6}));
  EXPECT_EQ(problem.disk.radius, 0.021);
  EXPECT_DOUBLE_EQ(problem.disk.rotation, 240 * std::numbers::pi);
  EXPECT_DOUBLE_EQ(problem.disk.skew, -std::numbers::pi / 60);
  EXPECT_EQ(problem.suspension, (Suspension{14.715e-3, Point{460e-6, 296e-6}, -0.25e-6, 0.0625e-6}));
  Gas gas = Gas::air(Gas::pressure_at_altitude(1500), 273.15 + 40);
  gas.humidity = 0.3;
  EXPECT_EQ(problem.gas, gas);
  EXPECT_EQ(problem.forces, (Forces{.shear = {Shear::Model::cmlair, 0.9}}));
  EXPECT_EQ(problem.grid.nodes, (std::array{97, 65}));
  EXPECT_TRUE(problem.analysis.stiffness);
  EXPECT_THAT(notes, Contains(HasSubstr("Mesh Refinement in Y")));
}

TEST_F(CmlImport, SpringsReplaceTheTorquesAndAFixedAttitudeHasNeither) {
  replace("run.dat", "-1.0000E-003  0", "-1.0000E-003  1");
  const Case sprung = imported().problem;
  EXPECT_EQ(sprung.suspension, (Suspension{14.715e-3, sprung.pivot(), 0, 0, 3e-5, 4e-5, 0.02, -0.001}));
  replace("run.dat", "1  1  0  1  0", "0  0  0  1  0");
  EXPECT_FALSE(imported().problem.suspension || imported().problem.analysis.stiffness);
}

TEST_F(CmlImport, StandardAirIsOnUnlessSwitchedOff) {
  const Case standard = imported().problem;
  replace("run.dat", "use_standard_air\n0  1", "\n0");
  EXPECT_EQ(imported().problem, standard);
  EXPECT_THAT(imported().notes, Contains(HasSubstr("absent use_standard_air")));

  replace("run.dat", "output_shear", "use_standard_air");
  replace("run.dat", "1  1  1  0", "1  1  2  0");
  replace("run.dat", "1.5000E+003", "1.5000E+003\n3000");
  replace("run.dat", "1  40.0", "0  40.0");
  replace("run.dat", "2  3  1.0E-007", "2  15  1.0E-007");
  EXPECT_EQ(imported().problem.gas, (Gas{9.9e4, 1.85e-5, 66e-9, Rarefaction::one_and_a_half_order, 1, 273.15 + 40}));
}

TEST_F(CmlImport, ReadsBackFromYamlAndTakesOverrides) {
  Case expected = imported().problem;
  EXPECT_EQ(parse_case(import_folder(folder).file.yaml()), expected);
  expected.grid.nodes = {33, 17};
  expected.gas = Gas::air(Gas::sea_level_pressure, expected.gas.temperature);
  expected.gas.humidity = 0.3;
  EXPECT_EQ(imported({.overrides = {"grid.nodes=[33, 17]", "gas.altitude=0 m"}}).problem, expected);
}

TEST_F(CmlImport, SelectsTheForces) {
  replace("run.dat", "0  5.0000E-010", "3  5.0000E-010");
  replace("run.dat", "E+009  0.0", "E+009  -0.5");
  EXPECT_EQ(imported().problem.forces, (Forces{{Shear::Model::cmlair, 0.9}, Intermolecular{2e-20, 3e-77}, -0.5}));
  replace("run.dat", "output_shear", "use_imf");
  EXPECT_FALSE(imported().problem.forces.intermolecular);

  replace("run.dat", "air\n0", "air\n1");
  replace("run.dat", "3  5.0000E-010", "2  5.0000E-010");
  const auto [problem, notes] = imported();
  EXPECT_EQ(problem.forces.intermolecular, (Intermolecular{2e-20, 0}));
  EXPECT_EQ(problem.forces.contact,
            (Contact{Contact::Model::elastic_plastic, 5e-10, 2e13, 4e-8, 9e10, 5e9, 0.25, 0.2}));
  EXPECT_THAT(notes, Contains(HasSubstr("will differ from CMLAir's")));
  replace("run.dat", "4.0000E-008", "0");
  EXPECT_FALSE(imported().problem.forces.contact);
}

TEST_F(CmlImport, GivesOneCaseHoweverTheFilesAreSaved) {
  const Case clean = imported().problem;
  replace("run.dat", "uNM", "\xB5NM");
  replace("run.dat", "Intial Attitude", "INITIAL  ATTITUDE");
  replace("run.dat", "hm(m)", "hm (m)");
  replace("run.dat", "ny\n97  65", "ny  later\n97  +65.0  7  ! a remark");
  replace("rail.dat", "5.0000E-006  1.8000E-005", "5.D-6\n\n+.18d-4");
  replace("rail.dat", "  ", " ,\t");
  files["Usergeom01.dat"].insert(0, "\xEF\xBB\xBF");
  files["Usergeom01.dat"].pop_back();
  for (const char* name : {"rail.dat", "run.dat"}) replace(name, "\n", " \r\n");
  files["Rail.DAT"] = files.extract("rail.dat").mapped();
  EXPECT_EQ(imported().problem, clean);
}

TEST_F(CmlImport, MakesASweepOfTheRunLists) {
  replace("run.dat", "1  1  1  0", "3  2  2  0");
  replace("run.dat", "2.1000E-002", "0.015 0.021 0.029");
  replace("run.dat", "-3.0000E+000", "-12 -3 9.5");
  replace("run.dat", "7.2000E+003", "5400 7200");
  replace("run.dat", "1.5000E+003", "3000 0");
  const auto [first, notes] = imported();
  EXPECT_THAT(notes, Contains(HasSubstr("every speed at every altitude")));
  const io::Design design(CaseFile::parse(import_folder(folder).file.yaml()));
  ASSERT_EQ(design.size(), 12);
  EXPECT_THAT(design.case_axes(), ElementsAre("disk.rotation", "gas.altitude", "disk.radius"));
  EXPECT_EQ(design.case_at(9), first);
  const Case third = design.case_at(2);
  EXPECT_EQ(third.disk.radius, 0.029);
  EXPECT_DOUBLE_EQ(third.disk.skew, 9.5 * std::numbers::pi / 180);
  EXPECT_DOUBLE_EQ(third.disk.rotation, 180 * std::numbers::pi);
  EXPECT_EQ(third.gas.ambient_pressure, Gas::pressure_at_altitude(3000));
}

TEST_F(CmlImport, AsksForSensitivitiesWhereAnIncrementIsGiven) {
  EXPECT_FALSE(imported().problem.analysis.sensitivities);
  replace("run.dat", "0.00  0.00  0.00", "0  1e-3  0");
  EXPECT_TRUE(imported().problem.analysis.sensitivities);
  replace("run.dat", "1  1  0  1  0", "1  0  0  1  0");
  EXPECT_THAT(imported().notes, Contains(HasSubstr("sensitivities are left out")));
}

TEST_F(CmlImport, RefusesByNameAndLine) {
  const auto clean = files;
  const std::array<std::string, 4> faults[] = {
      {"run.dat", "1  1  1  0", "3  1  1  0", "run.dat:14: expected the rest of the radii"},
      {"run.dat", "1  1  0  1  0", "1  3  0  1  0", "isolv = 3"},
      {"run.dat", "2  3  1.0E-007", "2  22  1.0E-007", "imodel = 22"},
      {"run.dat", "1.8500E-005", "", "run.dat:22: expected 3 number(s) for p0, al, vis, but found 2"},
      {"run.dat", "0.2  0.25", "0,2  0,25", "run.dat:58: expected 2 number(s)"},
      {"run.dat", "  0.9  4", "", "run.dat:51: expected 7 number(s)"},
      {"run.dat", "7.2000E+003", "7200 5400", "run.dat:17: expected 1 number(s) for the speeds"},
      {"run.dat", "Adaptive Grid", "Runs", "run.dat:37: the block 'Runs' is repeated"},
      {"run.dat", "Air Parameters", "Gas", "no block 'Air Parameters'"},
      {"rail.dat", "1.4000E-004", "1.4OOOE-004", "rail.dat:13: '1.4OOOE-004' is not a number"},
      {"rail.dat", "1.4000E-004", "nan", "rail.dat:13: 'nan' is not a number"},
      {"rail.dat", "3  1\n", "4  1\n", "rail.dat:15: expected 3 number(s)"},
      {"rail.dat", "4  3\n", "4e9  3\n", "rail.dat:4: the number of rails must be"},
      {"rail.dat", "3.2000E-004  5.7000E-004", "1.0000E-005  4.0000E-004", "('rail_1') crosses itself"},
      {"Usergeom01.dat", "3  4", "4  3", "Usergeom01.dat:3: expected 3 number(s)"},
      {"Usergeom01.dat", "3  4", "2  4", "Usergeom01.dat:5: there are more than"},
      {"Usergeom01.dat", "0.80", std::string(1, '\0'), "is not plain text"}};
  for (const auto& [file, from, to, words] : faults) {
    files = clean;
    replace(file, from, to);
    expect_refusal(words);
  }
}

TEST_F(CmlImport, SkipsWhatItDoesNotKnowOnlyOnRequest) {
  const Case known = imported().problem;
  const auto clean = files;
  const std::array<std::string, 3> additions[] = {
      {"********** Comments", "*** Heater ***\nany thing\n*** Comments", "unknown block 'Heater'"},
      {"output_shear", "use_lubricant", "unknown parameter 'use_lubricant'"},
      {"0.2  0.25", "0.2  0.25\nadhesion\n1", "unknown entry 'adhesion'"}};
  for (const auto& [from, to, words] : additions) {
    files = clean;
    replace("run.dat", from, to);
    expect_refusal(words);
    const auto [problem, notes] = imported({.skip_unknown = true});
    EXPECT_EQ(problem, known);
    EXPECT_THAT(notes, Contains(HasSubstr(words)));
  }
}

TEST_F(CmlImport, RefusesMissingAmbiguousAndHugeFiles) {
  EXPECT_THAT([&] { import_folder(folder); }, FailsWith(Fault::bad_input, "cannot open the folder"));
  files["RUN.DAT"] = files["run.dat"];
  expect_refusal("run.dat in more than one letter case");
  files["rail.dat"].append(1 << 20, '\n');
  expect_refusal("limit of 1 MiB");
  files.erase("rail.dat");
  expect_refusal("has no rail.dat");
}

TEST_F(CmlImport, RefusesAFileCutShortAtAnyLine) {
  for (auto& [name, contents] : files) {
    const std::string whole = contents;
    const std::size_t needed = whole.rfind('\n', std::min(whole.find("\n********** Comments"), whole.size() - 1) - 1);
    for (std::size_t end = 0; end <= needed; end = whole.find('\n', end + 1)) {
      contents = whole.substr(0, end);
      expect_refusal(name + ":");
    }
    contents = whole;
  }
}

TEST_F(CmlImport, SurvivesSeededGarbling) { expect_to_survive_garbling(); }

class CmlDynamics : public CmlImport {
 protected:
  CmlDynamics() {
    files.erase("run.dat");
    files[def] = test::contents("tests/io/cml/dynamics.def");
  }

  const std::string def = "Dynamics.def";
};

TEST_F(CmlDynamics, ReadsEverySettingThatActs) {
  const auto [problem, notes] = imported();
  const Slider& slider = problem.slider;
  EXPECT_THAT((std::array{slider.mass, slider.pitch_inertia, slider.roll_inertia}),
              ElementsAre(4.5e-7, 3.1e-14, 1.4e-14));
  EXPECT_EQ(slider.mass_center, (Point{405e-6, 309e-6}));
  EXPECT_EQ(problem.suspension,
            (Suspension{0.014715, Point{495e-6, 300e-6}, 0, 0, 4e-5, 5e-5, 2e-3, -1e-3, 12, 2e-3, 3e-11, 6e-11}));
  constexpr double rpm = std::numbers::pi / 30;
  EXPECT_EQ(problem.disk, (Disk{0, 7200 * rpm, 0.021, -4.5 * (std::numbers::pi / 180)}));
  EXPECT_THAT((std::array{problem.gas.ambient_pressure, problem.gas.mean_free_path, problem.gas.viscosity}),
              ElementsAre(9.9e4, 6.6e-8, 1.85e-5));
  EXPECT_EQ(problem.gas.rarefaction, Rarefaction::second_order);
  EXPECT_EQ(problem.grid.nodes, (std::array{50, 34}));
  EXPECT_EQ(problem.forces,
            (Forces{{Shear::Model::cmlair},
                    Intermolecular{2e-19, 0},
                    0.25,
                    Contact{Contact::Model::greenwood_williamson, 7e-10, 6e12, 3e-8, 8e10, 2e9, 0.27, 0.4}}));
  // The mass centre rises at -1 mm/s + 2 rad/s × 495 um - 10 rad/s × 9 um.
  EXPECT_EQ(problem.transient,
            (Transient{.duration = 2e-5,
                       .step = 5e-8,
                       .start = Attitude{3e-8, 1.4e-4, 2e-6},
                       .velocity = {-1e-4, 2, 10},
                       .shocks = {{{-0.003, 1e-7, -2e-7}, 2e-6, 6e-6}},
                       .flutter = Flutter{4e-8, 800, 1e-6, 9e-6},
                       .disk = {.rotation = {{0, 7200 * rpm}, {1e-5, 6000 * rpm}, {3e-5, 3000 * rpm}}}}));

  replace(def, "0.11  0", "0.11  3000");
  replace(def, "0.55  0", "0.55  0.02");
  replace(def, "\n", "\r\n");
  const auto [high, more] = imported();
  EXPECT_EQ(high.gas.ambient_pressure, Gas::pressure_at_altitude(3000));
  EXPECT_THAT(more, Contains(HasSubstr("yf0 is taken as a share of xl")));
}

TEST_F(CmlDynamics, RefusesByNameWhatItCannotReproduce) {
  const std::string clean = files[def];
  const std::array<std::string, 3> changes[] = {
      {"beta\n0", "beta\n2", "a finite-element suspension (isusp = 2)"},
      {"beta\n0", "beta\n1", "a modal suspension"},
      {"0.033  0  0", "0.033  0.1  0", "dact"},
      {"0.033  0  0", "0.033  0  5", "vact"},
      {"nfy\n0", "nfy\n1", "track profile (ims"},
      {"nasper\n0  0  0", "nasper\n1  0  0", "nwave"},
      {"nasper\n0  0  0", "nasper\n0  1  0", "nzone"},
      {"nasper\n0  0  0", "nasper\n0  0  1", "nasper"},
      {"nsasper\n0  0", "nsasper\n1  0", "nswave"},
      {"nsasper\n0  0", "nsasper\n0  2", "nsasper"},
      {"nap\n0", "nap\n3", "a seek"},
      {"tend\n1", "tend\n2", "a shock from a table"},
      {"0.031  5e-9", "0.031  2e-9", "glide height"},
      {"idisc\n2", "idisc\n8", "iqpo = 8"},
      {"9e-4  0.666667", "9e-4  0.8", "that of rail.dat is 900 x 600 um"},
      {"********** End", "*** Heater ***\npower\n1\n********** End", "unknown block 'Heater'"}};
  for (const auto& [from, to, words] : changes) {
    files[def] = clean;
    replace(def, from, to);
    expect_refusal(words);
  }
  for (std::size_t end = 0; end < clean.rfind("\n**"); end = clean.find('\n', end + 1)) {
    files[def] = clean.substr(0, end);
    expect_refusal(def + ":");
  }
}

TEST_F(CmlDynamics, SurvivesSeededGarbling) { expect_to_survive_garbling(); }

TEST_F(CmlDynamics, BesideRunDatItHasToBeNamed) {
  files["run.dat"] = test::contents("tests/io/cml/walled/run.dat");
  const auto [problem, notes] = imported();
  EXPECT_FALSE(problem.transient);
  EXPECT_THAT(notes, Contains(HasSubstr("dynamics.def")));
  EXPECT_TRUE(import_folder(folder / def).file.stated.transient);
}

}  // namespace
}  // namespace airfilm::cml
