// dynamics.def, the input of CMLAir's dynamic solver.

#include <cmath>
#include <numbers>
#include <utility>

#include "io/cml/files.hpp"
#include "io/cml/settings.hpp"

namespace airfilm::cml {
namespace {

constexpr double rpm = std::numbers::pi / 30;

/// Refuses a setting that is not zero.
void refuse_if_set(const Block& block, double value, std::string_view name, std::string_view what,
                   std::string_view instead) {
  block.line().require(value == 0, what, " (", name, " = ", value, ") cannot be imported; set ", name, " to 0",
                       instead);
}

/// The whole number that comes first on a line of values.
int count(Block& block, std::string_view name, int largest) {
  const double value = block.fields({name})[0];
  return block.line().whole(value, 0, largest, name);
}

/// Returns the altitude.
double read_problem(Block& block, Case& problem, Suspension& suspension, Transient& transient, Remarks& remarks) {
  Slider& slider = problem.slider;
  const auto body = block.fields({"xl", "yl", "xg", "yg", "zg", "halt"});
  const double unit = body[0];
  const auto same = [](double a, double b) { return std::abs(a - b) <= 1e-3 * b; };
  block.line().require(same(unit, slider.length) && same(body[1] * unit, slider.width), "this slider is ", unit * 1e6,
                       " x ", body[1] * unit * 1e6, " um, but that of rail.dat is ", slider.length * 1e6, " x ",
                       slider.width * 1e6, " um");
  const auto place = [&](double x, double y) { return Point{tidy(x * unit), tidy(slider.middle().y + y * unit)}; };
  slider.mass_center = place(body[2], body[3]);
  remarks.note(block.line().says("zg is not used; the lever of in-plane forces is the thickness in rail.dat"));

  const auto load = block.fields({"f0", "xf0", "yf0", "amz", "aip", "air"});
  if (load[2] != 0) {
    remarks.note(
        block.line().says("yf0 is taken as a share of xl, as CMLAir's manual has it, although its label says "
                          "yl; check suspension.load_point"));
  }
  suspension = {.load = tidy(load[0] * gravity), .load_point = place(load[1], load[2])};
  slider.mass = load[3];
  slider.pitch_inertia = load[4];
  slider.roll_inertia = load[5];

  const auto run = block.fields({"rpm", "dt", "tf", "ra"});
  problem.disk = {.rotation = run[0] * rpm, .radius = run[3]};
  transient.step = run[1];
  transient.duration = run[2];
  return body[5];
}

void read_suspension(Block& block, Disk& disk, Suspension& suspension) {
  const auto arm = block.fields({"iact", "xact", "dact", "vact", "ske"});
  refuse_if_set(block, arm[2], "dact", "the arm's angle", ", and give its effect in ra and ske");
  refuse_if_set(block, arm[3], "vact", "the arm's motion", ", and give the seek in transient.disk");
  disk.skew = arm[4] * (std::numbers::pi / 180);
  const int kind = count(block, "isusp", 2);
  refuse_if_set(block, kind, "isusp", kind == 1 ? "a modal suspension" : "a finite-element suspension",
                " for springs and dampers");
  const auto springs = block.fields({"skz", "skp", "skr", "scz", "scp", "scr"});
  suspension.stiffness = springs[0];
  suspension.pitch_stiffness = springs[1];
  suspension.roll_stiffness = springs[2];
  suspension.damping = springs[3];
  suspension.pitch_damping = springs[4];
  suspension.roll_damping = springs[5];
  const auto angles = block.fields({"psa", "rsa"});
  suspension.static_pitch = angles[0];
  suspension.static_roll = angles[1];
}

void read_start(Block& block, const Slider& slider, Transient& transient) {
  const auto values = block.fields({"hm", "hp", "hr", "vz", "vp", "vr"});
  transient.start = {values[0], values[1], values[2]};
  // vz is the rate of the height, which is that of the middle of the trailing edge.
  const Point center = slider.mass_center.value_or(slider.middle());
  const double rise = values[3] + values[4] * (slider.length - center.x) - values[5] * (center.y - slider.middle().y);
  transient.velocity = {tidy(rise), values[4], values[5]};
}

/// Only the node counts carry over: the rest steers CMLAir's own mesher.
void read_grid(Block& block, Grid& grid, Remarks& remarks) {
  const auto values = block.fields({"iadapt", "isymmetry", "ioldgrid", "nx", "ny"});
  const Line& line = block.line();
  if (values[0] == 0 || values[2] != 0) remarks.note(line.says("the given grid is not read; airfilm places the nodes"));
  grid.nodes = {line.whole(values[3], 3, most, "nx"), line.whole(values[4], 3, most, "ny")};
  block.skip();
}

/// The rows of these blocks have no published meaning, so they must be switched off.
void refuse_topography(Blocks& blocks) {
  const auto refuse = [&](std::string_view title, std::initializer_list<std::string_view> names,
                          std::initializer_list<std::pair<std::string_view, std::string_view>> meanings) {
    Block& block = blocks.at(title);
    const auto counts = block.fields(names);
    for (std::size_t k = 0; k < names.size(); ++k) {
      const auto [what, key] = std::data(meanings)[k];
      refuse_if_set(block, counts[k], std::data(names)[k], what, text(", and give it in ", key));
    }
    block.skip();
  };
  refuse("Point by Point Disk Track Profile", {"ims"}, {{"a measured track profile", "transient.profile"}});
  refuse("Numerical Generation of Disk Surface Topography", {"nwave", "nzone", "nasper"},
         {{"the disk's waviness", "transient.waves"},
          {"a zone of the disk's height", "transient.profile"},
          {"an asperity on the disk", "transient.bumps"}});
  refuse("Numerical Generation of Slider Surface Topography", {"nswave", "nsasper"},
         {{"the slider's waviness", "slider.height_maps"}, {"an asperity on the slider", "slider.height_maps"}});
  refuse("Track Accessing Motion", {"nap"}, {{"a seek by the arm's acceleration", "transient.disk"}});
}

void read_speeds(Block& block, const Disk& disk, Schedule& rotation, Remarks& remarks) {
  const std::size_t rows = count(block, "nvp", most);
  const std::vector<double> values = block.labelled_list(2 * rows, "the times and speeds");
  if (rows > 0 && values[0] > 0) {
    remarks.note(block.line().says("before the table's first time, the speed changes evenly from the starting rpm"));
    rotation.push_back({0, disk.rotation});
  }
  for (std::size_t k = 0; k < rows; ++k) rotation.push_back({values[2 * k], values[2 * k + 1] * rpm});
}

void read_flutter(Block& block, Transient& transient) {
  const auto values = block.fields({"iflut", "tsft", "teft", "fqft", "amft"});
  if (is_on(block.line(), values[0], "iflut")) transient.flutter = {values[4], values[3], values[1], values[2]};
}

/// Takes the zone at the slider's radius. Returns whether a model is chosen.
bool read_contact(Block& block, Case& problem, Remarks& remarks) {
  constexpr std::size_t columns = 6;
  /// Above this many deviations the asperities carry a billionth of what they do at no gap.
  constexpr double harmless_glide = 6;
  const auto material = block.fields({"icmod", "ey", "ydst", "pratio", "frcoe"});
  const Line line = block.line();
  const int model = line.whole(material[0], 0, 2, "icmod");
  const std::size_t zones = count(block, "ncz", most);
  const std::vector<double> values = block.labelled_list(columns * zones, "the contact zones");
  if (model == 0) return false;
  for (std::size_t k = 0; k < zones; ++k) {
    const std::span<const double> zone = std::span(values).subspan(k * columns, columns);
    if (problem.disk.radius < zone[3] || problem.disk.radius > zone[4]) continue;
    problem.forces.contact = contact_if_on(model,
                                           {.roughness = zone[0],
                                            .asperity_density = zone[1],
                                            .asperity_radius = zone[2],
                                            .modulus = material[1],
                                            .yield_strength = material[2],
                                            .poisson_ratio = material[3],
                                            .friction = material[4]},
                                           line, remarks);
    block.line().require(!problem.forces.contact || zone[5] >= harmless_glide * zone[0] * (1 - 1e-9),
                         "a glide height that cuts the contact off (glidh = ", zone[5], " in zone ", k + 1,
                         ") cannot be imported; raise it to ", harmless_glide, " times sikm to do without the cut");
    return true;
  }
  remarks.note(line.says("contact is off, as no zone covers the radius"));
  return true;
}

void read_surface_forces(Block& block, bool is_rough, Forces& forces) {
  const auto values = block.fields({"imfmode", "ConstantA", "ConstantB", "elecpot"});
  if (is_on(block.line(), values[0], "imfmode")) forces.intermolecular = {values[1], is_rough ? 0 : values[2]};
  forces.voltage = values[3];
}

void read_shock(Block& block, Transient& transient) {
  const auto values = block.fields({"useshock", "normal", "pitch", "roll", "tstart", "tend"});
  const int kind = block.line().whole(values[0], 0, 2, "useshock");
  if (kind == 2) refuse_if_set(block, kind, "useshock", "a shock from a table", ", and give it in transient.shocks");
  if (kind == 1)
    transient.shocks.push_back({{0 - values[1], values[2], values[3]}, values[4], tidy(values[5] - values[4])});
}

/// The rest of the block belongs to the finite-element suspension.
StatedGas read_air(Block& block, double altitude, Remarks& remarks) {
  const auto values = block.fields({"p0", "al", "vis"});
  if (altitude != 0) remarks.note(block.line().says("standard air at ", altitude, " m replaces these values"));
  block.skip();
  if (altitude != 0) return {.altitude = altitude};
  return {.ambient_pressure = values[0], .viscosity = values[2], .mean_free_path = values[1]};
}

}  // namespace

CaseFile read_dynamics(std::span<const Line> lines, Slider slider, Remarks& remarks) {
  Blocks blocks(lines);
  CaseFile file = CaseFile::of({.slider = std::move(slider)});
  Case& problem = file.stated;
  Transient& transient = problem.transient.emplace();
  Suspension& suspension = problem.suspension.emplace();
  const double altitude = read_problem(blocks.at("Problem Definition"), problem, suspension, transient, remarks);
  read_suspension(blocks.at("Suspension"), problem.disk, suspension);
  read_start(blocks.at("Initial Flying Condition"), problem.slider, transient);
  Block& control = blocks.at("Solution Control");
  const double model = control.fields({"iqpo"})[0];
  problem.gas.rarefaction = rarefaction_of(control.line(), model, "iqpo");
  problem.forces.shear.model = Shear::Model::cmlair;
  read_grid(blocks.at("Grid Control"), problem.grid, remarks);
  refuse_topography(blocks);
  read_speeds(blocks.at("Time-Dependent Disk Velocity"), problem.disk, transient.disk.rotation, remarks);
  read_flutter(blocks.at("Sinusoidal Disk Flutter"), transient);
  const bool is_rough = read_contact(blocks.at("Asperity Contact"), problem, remarks);
  read_surface_forces(blocks.at("Intermolecular Forces"), is_rough, problem.forces);
  read_shock(blocks.at("Shock"), transient);
  file.gas = read_air(blocks.at("Additional Parameters"), altitude, remarks);
  blocks.at("End of Input Data").skip();
  blocks.report_unread(remarks);
  return file;
}

}  // namespace airfilm::cml
