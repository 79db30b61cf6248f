#include "airfilm/case_file.hpp"

#include <bit>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <random>

#include "io/storage/hdf5.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/scratch.hpp"

namespace airfilm {
namespace {

using test::contents;
using testing::ElementsAre;
using testing::HasSubstr;
namespace dim = dimension;

constexpr char every_key[] = "tests/io/data/every-key.yaml";
constexpr char wedge[] = "slider:\n  length: 5 um\n  width: 1 um\ndisk: {speed: 1 m/s}\nattitude: {height: 50 nm}\n";

auto Refuses(const std::string& words) { return test::FailsWith(Fault::bad_input, words); }

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
    text.replace(at, from.size(), to);
  return text;
}

TEST(Units, ReadsThemAsPeopleTypeThem) {
  for (const char* text :
       {"850 um", "850µm", "850 μm", "0.85 mm", "+8.5E-4 m", ".00085m", "850\u00a0um", " 850\tmicrons "}) {
    EXPECT_EQ(parse_quantity(text, dim::length), 850e-6) << text;
  }
  for (const char* text : {"1.806e-5 Pa*s", "18.06 uPa·s", "1.806e-5 Pa s", "1.806e-5 kg/(m*s)", "1.806e-5 N.s/m2",
                           "0.01806 cP", "1.806e-5 kg m^-1 s⁻¹", "1.806e-5 kg/m/s"}) {
    EXPECT_EQ(parse_quantity(text, dim::viscosity), 1.806e-5) << text;
  }
  for (const char* text : {"5400 rpm", "5400RPM", "5.4 krpm", "90 rev/s", "5400 rev/min"}) {
    EXPECT_DOUBLE_EQ(parse_quantity(text, dim::rotation), 180 * std::numbers::pi) << text;
  }
  for (const char* text : {"25 °C", "25° C", "25 degC", "25℃", "298.15 K", "77 °F"}) {
    EXPECT_DOUBLE_EQ(parse_quantity(text, dim::temperature), 298.15) << text;
  }
  for (const char* text : {"9 um^-2", "9/µm²", "9 1/um**2", "9e12 m^(-2)"})
    EXPECT_EQ(parse_quantity(text, dim::per_area), 9e12) << text;
  for (const char* text : {"3 uN*m", "3 µN-m", "3 uNm", "3 mN*mm"})
    EXPECT_EQ(parse_quantity(text, dim::torque), 3e-6) << text;
  EXPECT_DOUBLE_EQ(parse_quantity("−90°", dim::angle), -std::numbers::pi / 2);
  EXPECT_EQ(parse_quantity("–5 urad", dim::angle), -5e-6);
  EXPECT_DOUBLE_EQ(parse_quantity("2.5 gf", dim::force), 0.024516625);
  EXPECT_NEAR(parse_quantity("1 psi", dim::pressure), 6894.757, 1e-3);
  EXPECT_EQ(parse_quantity("0.2 %", dim::fraction), 0.002);
  EXPECT_EQ(parse_quantity("0", dim::length), 0);
}

TEST(Units, NamesWhatIsWrong) {
  const std::pair<const char*, const char*> lengths[] = {{"5", "needs a unit of length"},
                                                         {"1,5 nm", "comma"},
                                                         {"5 kg", "not a unit of length"},
                                                         {"5 parsec", "'parsec' is not a known"},
                                                         {"nan m", "does not start with a number"},
                                                         {"1e999 m", "out of range"},
                                                         {"5 m)", "not a unit"},
                                                         {"1 000 nm", "not a unit"},
                                                         {"1.2.3 nm", "not a unit"},
                                                         {"5 NM", "'NM' is not a known"},
                                                         {"5 m^99", "not a unit"},
                                                         {"--5 m", "does not start"}};
  for (const auto& each : lengths) EXPECT_THAT([&] { parse_quantity(each.first, dim::length); }, Refuses(each.second));
  EXPECT_THAT([] { parse_quantity("90 Hz", dim::rotation); }, Refuses("such as rpm"));
  EXPECT_THAT([] { parse_quantity("2.5 g", dim::force); }, Refuses("such as gf"));
  EXPECT_THAT([] { parse_quantity("5 degC*m/m", dim::temperature); }, Refuses("not a unit"));
}

TEST(Units, WritesShortlyAndExactly) {
  for (const char* text : {"850 um", "12 nm", "1.4 um", "14.536 mm", "0 nm"})
    EXPECT_EQ(format_quantity(parse_quantity(text, dim::length), dim::length), text);
  EXPECT_EQ(format_quantity(parse_quantity("5400 RPM", dim::rotation), dim::rotation), "5400 rpm");
  std::mt19937_64 random(1);
  for (int i = 0; i < 2000; ++i) {
    const double value =
        i % 2 == 0 ? std::bit_cast<double>(random()) : std::uniform_real_distribution(-400., 400.)(random);
    if (!std::isfinite(value)) continue;
    for (const Dimension& kind : {dim::length, dim::angle, dim::temperature, dim::force, dim::fraction}) {
      ASSERT_EQ(parse_quantity(format_quantity(value, kind), kind), value) << format_quantity(value, kind);
    }
  }
}

TEST(CaseFile, EachKeyReachesItsMember) {
  const Case read = read_case(every_key);
  const Depth step(std::string("step"));
  const Slider slider{
      850e-6,
      700e-6,
      230e-6,
      Depth(std::string("2nd: deep")),
      12e-9,
      3e-9,
      -1e-9,
      {50e-6, 0.01},
      {{"step", 140e-9}, {"2nd: deep", 1.4e-6}},
      {{"steep", {{0, 0.}, {0.5e-6, step}, {2e-6, 1.4e-6}}}},
      {{"front step", {{10e-6, 30e-6}, {300e-6, 30e-6}, {300e-6, 670e-6}, {10e-6, 670e-6}}, {step}, {4, "steep"}},
       {"<pad> #1.5", {{700e-6, 250e-6}, {840e-6, 350.5e-6}, {700e-6, 450e-6}}, {0.}, {"steep", "", "steep"}},
       {"", {{400e-6, 50e-6}, {540e-6, 50e-6}, {540e-6, 130e-6}}, {1e-9, 2e-9, step}}},
      {{{800e-6, 300e-6}, {840e-6, 400e-6}, 3, 2, {1e-9, 2e-9, 3e-9, 4e-9, 5e-9, 6.5e-9}}},
      Bulge{4e-9, {830e-6, 350e-6}, 11e-6, 22e-6},
      {{"tête \"A\"", {835e-6, 349e-6}}, {"null", {100e-6, 100e-6}}},
      5.9e-7,
      3.8e-14,
      2.7e-14,
      Point{420e-6, 351e-6}};
  constexpr double pi = std::numbers::pi;
  EXPECT_EQ(read.slider, slider);
  EXPECT_EQ(read.gas, (Gas{9e4, 18e-6, 63.5e-9, Rarefaction::second_order, 0.95, 40 + 273.15, 0.3}));
  EXPECT_EQ(read.disk, (Disk{0, 5400 * (pi / 30), 14.536e-3, -14.769 * (pi / 180), 0.5}));
  EXPECT_EQ(read.edges, (Edges{{Edge::Kind::pressure, 202650}, {Edge::Kind::pressure, 8e4}, {Edge::Kind::closed}, {}}));
  EXPECT_EQ(read.suspension,
            (Suspension{2.5e-3 * 9.80665, Point{580e-6, 352e-6}, 1e-7, -2e-7, 30e-6, 40e-6, 7e-3, 8e-3}));
  EXPECT_EQ(read.attitude, (Attitude{20e-9, 150e-6, -5e-6}));
  EXPECT_EQ(read.forces,
            (Forces{{Shear::Model::cmlair, 0.8},
                    Intermolecular{2e-19, 3e-76},
                    0.5,
                    Contact{Contact::Model::elastic_plastic, 0.6e-9, 9e12, 20e-9, 1e11, 1e9, 0.25, 0.35}}));
  EXPECT_EQ(
      read.grid,
      (Grid{std::array{65, 33}, {}, {}, {}, Grid::Spacing::uniform, {{700e-6, 850e-6, 3}}, {{200e-6, 500e-6, 2}}}));
  EXPECT_EQ(read.solver, (SolverSettings{SolverSettings::Method::adi, 1e-8, 77}));
  EXPECT_EQ(read.analysis, (Analysis{true, {1e5, 2e6}, true}));
}

TEST(CaseFile, ChoicesFollowTheirEnumerators) {
  const std::pair<std::string, Rarefaction> models[] = {{"fukui-kaneko", Rarefaction::fukui_kaneko},
                                                        {"first-order", Rarefaction::first_order},
                                                        {"one-and-a-half-order", Rarefaction::one_and_a_half_order},
                                                        {"Continuum", Rarefaction::continuum}};
  for (const auto& [name, model] : models)
    EXPECT_EQ(parse_case(wedge, {"gas.rarefaction=" + name}).gas.rarefaction, model);
  EXPECT_EQ(parse_case(wedge, {"forces.shear.model=none"}).forces.shear.model, Shear::Model::none);
}

TEST(CaseFile, TheGasFollowsFromWhatIsStated) {
  EXPECT_EQ(parse_case(wedge).gas, Gas::air());
  EXPECT_EQ(parse_case(wedge, {"gas={altitude: 3 km, temperature: 300 K, helium: 50 %}"}).gas,
            Gas::mixture(0.5, Gas::pressure_at_altitude(3000), 300));
  EXPECT_THAT([] { read_case("configs/femto-fixed.yaml", {"gas.altitude=3 km"}); }, Refuses("gas.altitude sets"));
}

TEST(CaseFile, WhatIsWrittenReadsBackExactly) {
  for (const auto& entry : std::filesystem::directory_iterator("configs")) {
    if (entry.path().extension() != ".yaml") continue;
    const CaseFile file = CaseFile::read(entry.path());
    EXPECT_EQ(parse_case(file.yaml()), file.resolve()) << file.yaml();
  }
  Case odd = read_case(every_key, {"grid={x: [0, 0.1 mm, 850 um], y: [0, 1 nm, 700 um]}", "forces.intermolecular={}"});
  for (double* value : {&odd.disk.skew, &odd.disk.rotation, &odd.gas.temperature, &odd.suspension->load,
                        &odd.slider.rails[0].points[1].x, &odd.slider.height_maps[0].heights[2]}) {
    *value = std::nextafter(*value, 0);
  }
  odd.slider.etches["12 nm"] = 1e-9;
  odd.slider.base_recess = 12e-9;
  odd.slider.rails[2].name = "- a: [b],\n\t'c' ~";
  EXPECT_EQ(parse_case(to_yaml(odd)), odd) << to_yaml(odd);
}

TEST(CaseFile, WritesTidily) {
  EXPECT_EQ(CaseFile::parse(wedge, {"disk.skew=8°", "slider.crown=0 nm", "grid.tolerance=0.002"}).yaml(),
            "slider:\n  length: 5 um\n  width: 1 um\ndisk:\n  speed: 1 m/s\n  skew: 8 deg\nattitude:\n  height: 50 "
            "nm\ngrid:\n  tolerance: 0.2 %\n");
}

TEST(CaseFile, ReadsFilesAsEditorsSaveThem) {
  const std::string clean = contents(every_key);
  for (const std::string& saved :
       {"\ufeff" + clean, replaced(clean, "\n", "\r\n"), replaced(clean, "\n", "\r"),
        replaced(clean, "\n", " \t\n\t\n"), replaced(clean, "0 um", "0µm"), "---\n" + clean + "...\n"}) {
    EXPECT_EQ(parse_case(saved), parse_case(clean)) << saved;
  }
  EXPECT_EQ(parse_case(replaced(clean, "[700, 450]]", "[700, 450], [700, 250]]")), parse_case(clean));
  EXPECT_EQ(parse_case("slider: {length: &side 1 um, width: *side}\nattitude: {height: 9 nm}").slider.width, 1e-6);
}

TEST(CaseFile, ErrorsNameTheFileTheLineAndTheCause) {
  const std::array<std::string, 3> edits[] = {
      {"  width", "  widht", "case:3: slider: unknown key 'widht'; the nearest known key is 'width'"},
      {"  width", "  length", "case:3: the key 'length' is repeated; it is on line 2"},
      {"  width", "\twidth", "case:3: this line is indented with a tab"},
      {"  width: 1 um\n", "", "case:1: slider: the key 'width' is missing"},
      {"1 um", "1", "case:3: slider.width: '1' needs a unit of length"},
      {"1 um", "1,5 um", "case:3: slider.width: '1,5 um' has a comma"},
      {"1 um", "1 \xb5m", "case:3: this text is not in UTF-8"},
      {"1 um", "", "case:3: slider.width: there is no value"},
      {"1 um", "[1 um]", "one value belongs here"},
      {"1 um", "-1 um", "case: slider.width"},
      {"1 m/s", "0,5 m/s", "case:4: disk: unknown key '5 m/s'; is a decimal comma"},
      {"1 m/s}", "1 m/s", "not valid YAML"},
      {"width: ", "width:", "near 'width:1 um' and 'disk:"},
      {"width: ", "width:\u00a0", "'width:<no-break space>1 um'"},
      {"width", "width\u200b", "unknown key 'width<zero-width space>'"},
      {"{speed", "{<<: {skew: 0}, speed", "merge key"},
      {"disk:", "---\ndisk:", "case:5: a second YAML document"},
      {"disk:", "grid: {nodes: [9.5, 9]}\ndisk:", "grid.nodes[0]: '9.5' is not a whole number"},
      {"disk:", "grid: {nodes: 9}\ndisk:", "write this as [nx, ny]"},
      {"disk:", "grid: {tolerance: 0.5}\ndisk:", "write it in %"},
      {"disk:", "solver: {method: fast}\ndisk:", "'fast' is not one of multigrid, adi"},
      {"disk:", "suspension:\ndisk:", "case:4: suspension: there is no value"},
      {"disk:", "  etches: {deep: 1 um}\n  base_recess: dep\ndisk:", "the nearest is 'deep'"},
      {"disk:", "  rails: [{name: pad, recess: 0, points: [[1, 2]]}]\ndisk:",
       "slider.rails[pad].points[0][0]: '1' has no unit; give slider.point_unit"},
      {wedge, "# nothing\n", "case is empty"}};
  for (const auto& edit : edits) EXPECT_THAT([&] { parse_case(replaced(wedge, edit[0], edit[1])); }, Refuses(edit[2]));
  EXPECT_THAT([] { read_case("no-such.yaml"); }, Refuses("cannot read no-such.yaml: No such file"));
}

TEST(CaseFile, RefusesInputPastItsLimits) {
  std::string laughs = "a0: &a0 [x, x]\n";
  for (int i = 1; i < 25; ++i)
    laughs += replaced(replaced("aN: &aN [*aP, *aP, *aP]\n", "N", std::to_string(i)), "P", std::to_string(i - 1));
  EXPECT_THAT([&] { parse_case(laughs); }, Refuses("with aliases expanded"));
  EXPECT_THAT([] { parse_case("a: &a [*a]"); }, Refuses("refers to the block that holds it"));
  EXPECT_THAT([] { parse_case(std::string(100, '[') + std::string(100, ']')); }, Refuses("nested more than 32"));
  EXPECT_THAT([] { parse_case(std::string(1 << 20, '[')); }, Refuses("more than"));
  EXPECT_THAT([] { parse_case(std::string(3 << 20, ' ')); }, Refuses("limit of 2 MiB"));
  EXPECT_THAT([] { parse_case("a: " + std::string(1025, 'x')); }, Refuses("limit of 1024 bytes"));
  const std::string sweep = "sweep: {slider.crown: [0, 1 nm], disk.speed: {from: 0, to: 9 m/s, count: 1000000}}";
  EXPECT_THAT([&] { CaseFile::parse(wedge + sweep); }, Refuses("2e+06 cases"));
}

TEST(Overrides, ReachKeysAndItems) {
  const Case read = read_case(every_key, {"slider.rails.0.recess=5 nm", "slider.rails[<pad> #1.5].points[1]=[830, 340]",
                                          "slider.rails.front step.wall=null", "slider.etches.step=0.1 um",
                                          "grid.nodes.1=17", "suspension=null", "grid.nodes.1=19"});
  EXPECT_THAT(read.slider.rails[0].recess, ElementsAre(Depth(5e-9)));
  EXPECT_TRUE(read.slider.rails[0].walls.empty());
  EXPECT_EQ(read.slider.rails[1].points[1], (Point{830e-6, 340e-6}));
  EXPECT_EQ(read.slider.etches.at("step"), 1e-7);
  EXPECT_EQ(read.grid.nodes, (std::array{65, 19}));
  EXPECT_FALSE(read.suspension);
}

TEST(Overrides, ChooseTheGridWhateverTheFileSays) {
  const Grid wanted{.nodes = std::array{801, 9}};
  EXPECT_EQ(parse_case(wedge, {"grid.nodes=[801, 9]"}).grid, wanted);
  EXPECT_EQ(parse_case(std::string(wedge) + "grid: {tolerance: 1 %}", {"grid.nodes=[801, 9]"}).grid, wanted);
  EXPECT_EQ(read_case("configs/femto-fixed.yaml", {"grid.tolerance=1%"}).grid, Grid{.tolerance = 0.01});
}

TEST(Overrides, NameWhatIsWrong) {
  const std::pair<std::string, const char*> settings[] = {
      {"slider.crown", "write KEY=VALUE"},
      {"slider.crown=", "write KEY=VALUE"},
      {"slider.crown=5", "--set slider.crown: '5' needs a unit"},
      {"slider.crwn=null", "nearest known key is 'crown'"},
      {"gird.nodes=[9, 9]", "--set: unknown key 'gird'"},
      {"slider.rails.3.recess=0", "the list has 3"},
      {"slider.rails.front.recess=0", "the nearest is 'front step'"},
      {"slider.crown.x=0", "has no part 'x'"},
      {"grid.nodes=[9,", "not valid YAML"}};
  for (const auto& each : settings) EXPECT_THAT([&] { read_case(every_key, {each.first}); }, Refuses(each.second));
}

TEST(NumericKeys, ChangeACaseAsOverridesDo) {
  const CaseFile nominal = CaseFile::read(every_key, {"gas={}"});
  const std::pair<std::string, std::string> changes[] = {{"gas.altitude", "3 km"},
                                                         {"slider.etches.step", "99 nm"},
                                                         {"slider.rails.front step.recess", "7 nm"},
                                                         {"suspension.load_point.0", "500 um"},
                                                         {"disk.skew", "3 deg"},
                                                         {"grid.nodes.1", "99"},
                                                         {"edges.inner", "1 bar"}};
  for (const auto& [key, text] : changes) {
    CaseFile file = nominal;
    const double value = parse_quantity(text, file.dimension(key));
    file.set(key, value);
    EXPECT_EQ(file.get(key), value);
    EXPECT_EQ(file.resolve(), read_case(every_key, {"gas={}", std::string(key).append("=").append(text)})) << key;
  }
  EXPECT_EQ(nominal.get("suspension.load_point.y"), 352e-6);
  EXPECT_EQ(nominal.get("gas.viscosity"), std::nullopt);
  EXPECT_THAT([&] { nominal.get("slider.etches.stop"); }, Refuses("nearest is 'step'"));
  EXPECT_THAT([&] { nominal.get("solver.method"); }, Refuses("does not hold one number"));
  EXPECT_THAT([] { CaseFile::parse(wedge).set("suspension.load", 1); }, Refuses("does not give"));
}

class HeightMaps : public testing::Test {
 protected:
  HeightMap read(const std::string& keys) const {
    const std::string setting = "slider.height_maps=[{x: [0, 5 um], y: [0, 1 um], unit: nm, " + keys + "}]";
    return read_case(folder.write("case.yaml", wedge), {setting}).slider.height_maps.at(0);
  }
  HeightMap from_table(const std::string& table) const {
    folder.write("map.txt", table);
    return read("file: map.txt");
  }

  test::Scratch folder;
  const HeightMap expected{{0, 0}, {5e-6, 1e-6}, 3, 2, {1e-9, 2e-9, -4e-9, 0, 0.5e-9, 8e-9}};
};

TEST_F(HeightMaps, ComeFromTablesAsPeopleSaveThem) {
  for (const char* table : {"1 2 -4\n\n0 .5 8", "\ufeff1,2,-4\r\n0,0.5,8\r\n,,\r\n",
                            "# nm\n\n 1\t2\t−4\n0\t5E-1\t+8 # end\n", "1;2;-4;\r\"0\"; 0.5; 8;\r"}) {
    EXPECT_EQ(from_table(table), expected) << table;
  }
  EXPECT_EQ(read("transposed: true, values: [[1, 0], [2, 0.5], [-4, 8]]"), expected);
}

TEST_F(HeightMaps, BadTablesAreRefusedByLine) {
  const std::pair<const char*, const char*> tables[] = {{"1 2\n3\n", "map.txt:2: this row has 1"},
                                                        {"1,5;2,5\n3;4", "map.txt:1: '1,5' has a comma"},
                                                        {"1,5 2,5\n3,5 4,5", "decimals with a point"},
                                                        {"1,,2\n3,4,5", "a cell is empty"},
                                                        {"x y\n1 2", "'x' is not a number"},
                                                        {"1 nan\n3 4", "'nan' is not"},
                                                        {"1\t\t2\n3\t4\t", "two tabs is empty"},
                                                        {"1,2\n,\n3,4", "map.txt:3: a row above this one is empty"},
                                                        {"1\n\n2\n", "a row above this one is empty"},
                                                        {"#REF!,2\n3,4\n5,6", "'#REF!,2' is not"},
                                                        {"1 2", "at least 2 rows"}};
  for (const auto& each : tables) EXPECT_THAT([&] { from_table(each.first); }, Refuses(each.second));
  EXPECT_THAT([&] { read("file: none.txt"); }, Refuses("none.txt: No such file"));
}

TEST_F(HeightMaps, TooManyValuesAreRefusedBeforeTheyAreRead) {
  // With the six values of a first map, these are one too many. None is a number.
  std::string table(2 * ((1 << 24) - 5), 'x');
  for (std::size_t i = 1; i < table.size(); i += 2) table[i] = ' ';
  folder.write("large.txt", table);
  folder.write("map.txt", "# in nm\n1, 2, 3\n4, 5, 6");
  EXPECT_THAT([&] { read("file: map.txt}, {x: [0, 5 um], y: [0, 1 um], unit: nm, file: large.txt"); },
              Refuses("height_maps[1]: the height maps hold more than the limit"));
}

TEST_F(HeightMaps, ComeFromHdf5) {
  auto file = io::hdf5::File::create(folder.write("map.h5", ""), "map.h5");
  file.write("/scan/z", {2, 3}, std::vector<double>{1, 2, -4, 0, 0.5, 8}, H5T_IEEE_F32LE);
  file.write("holes", {2, 2}, std::vector<double>{1, 2, NAN, 0});
  file.close();
  EXPECT_EQ(read("file: map.h5, dataset: /scan/z"), expected);
  EXPECT_THAT([&] { read("file: map.h5, dataset: /scam/z"); }, Refuses("has no dataset '/scam/z'"));
  EXPECT_THAT([&] { read("file: map.h5, dataset: holes"); }, Refuses("holds nan"));
  EXPECT_THAT([&] { read("file: map.h5"); }, Refuses("name its `dataset`"));
}

TEST_F(HeightMaps, LargeOnesAreWrittenBesideTheCase) {
  Case problem = parse_case(wedge);
  problem.slider.height_maps.push_back({{0, 0}, {5e-6, 1e-6}, 30, 20});
  for (int i = 0; i < 600; ++i) problem.slider.height_maps[0].heights.push_back(1e-9 * std::sin(i));
  CaseFile::of(problem).write(folder / "rough.yaml", "A rough\nwedge");
  EXPECT_THAT(folder.names(), ElementsAre(testing::StartsWith("rough-map-"), "rough.yaml"));
  EXPECT_THAT(contents(folder / "rough.yaml"), testing::StartsWith("# A rough\n# wedge\nslider:"));
  EXPECT_EQ(read_case(folder / "rough.yaml"), problem);
}

TEST(KeyReference, TheManualHasTheCurrentOne) {
  EXPECT_THAT(case_key_reference(), HasSubstr("| `rails[].points` | list of [x, y] | required |"));
  EXPECT_TRUE(contents("docs/case-file.md").ends_with(case_key_reference()))
      << "Replace the end of docs/case-file.md by the output of `airfilm keys`.";
  EXPECT_THAT(case_schema(), HasSubstr("\"asperity_density\": {"));
}

TEST(KeyReference, TheManualsExampleIsACase) {
  const std::string page = contents("docs/case-file.md");
  const std::size_t start = page.find("slider:");
  EXPECT_EQ(parse_case(page.substr(start, page.find("```", start) - start)).slider.rails.size(), 2);
}

/// Overwrites, inserts, deletes or repeats a few stretches.
std::string mutated(std::string text, std::mt19937& random) {
  const std::string pieces[] = {"[",   "]",  "{",    "}", ",",   ":",    "-", "\n", " ", "\t",
                                "&a ", "*a", "\"",   "#", "e99", "e-",   ".", "^",  "/", "(",
                                ")",   "µ",  "\xff", "0", "9",   "null", "!", "? ", "|", std::string(1, '\0')};
  for (auto edits = 1 + random() % 3; edits > 0; --edits) {
    const std::size_t at = random() % (text.size() + 1), length = random() % 6;
    const std::string piece =
        random() % 4 == 0 ? text.substr(random() % (text.size() + 1), length) : pieces[random() % std::size(pieces)];
    text.replace(at, random() % 2 == 0 ? length : 0, piece);
  }
  return text;
}

/// Each mutant is either refused as bad input, or read as something that is written and read back unchanged.
template <class Check>
void fuzz(const std::string& seed, int mutants, const Check& check) {
  std::mt19937 random(7);
  int refused = 0;
  for (int i = 0; i < mutants; ++i) {
    const std::string text = mutated(seed, random);
    SCOPED_TRACE(text);
    try {
      check(text);
    } catch (const Error& error) {
      ASSERT_EQ(error.fault(), Fault::bad_input);
      ++refused;
    }
  }
  EXPECT_GT(refused, 0);
  EXPECT_LT(refused, mutants);
}

TEST(Fuzz, Units) {
  fuzz("-1.806e-5 kg/(m^1*s)", 10'000, [](const std::string& text) {
    const double value = parse_quantity(text, dim::viscosity);
    EXPECT_NO_THROW(EXPECT_EQ(parse_quantity(format_quantity(value, dim::viscosity), dim::viscosity), value));
  });
}

TEST(Fuzz, CaseFiles) {
  fuzz(contents(every_key), 600, [](const std::string& text) {
    const Case problem = parse_case(text);
    EXPECT_NO_THROW(EXPECT_EQ(parse_case(to_yaml(problem)), problem));
  });
}

}  // namespace
}  // namespace airfilm
