#include <algorithm>
#include <numbers>
#include <optional>
#include <utility>

#include "io/cml/files.hpp"
#include "io/cml/settings.hpp"
#include "io/units/unit.hpp"

namespace airfilm::cml {
namespace {

/// The Additional Parameters, which go by name and are each optional.
struct Extras {
  std::optional<bool> output_shear, use_imf, use_standard_air, do_humidity;
  std::optional<double> temperature, humidity;  ///< °C and %.

  /// Returns whether it knows the name.
  bool set(const std::string& name, double value, const Line& line) {
    const auto take = [&](auto& field, auto given) {
      line.require(!field, name, " is given twice");
      field = given;
      return true;
    };
    if (name == "output_shear") return take(output_shear, value != 0);
    if (name == "use_imf") return take(use_imf, is_on(line, value, name));
    if (name == "use_standard_air") return take(use_standard_air, is_on(line, value, name));
    if (name == "do_humidity") return take(do_humidity, is_on(line, value, name));
    if (name == "temperature") return take(temperature, value);
    if (name == "humidity") return take(humidity, value);
    return false;
  }
};

Extras read_extras(Block* block, Remarks& remarks) {
  Extras extras;
  while (block != nullptr && !block->done()) {
    const Line labels = block->next("");
    labels.require(labels.is_label(), "expected the names of parameters, not more numbers");
    std::vector<std::string_view> names = labels.words();
    std::erase_if(names, [](std::string_view unit) { return unit.starts_with('('); });
    const std::vector<double> values = block->record(names.size(), "the values of " + io::cited(labels.content));
    for (std::size_t k = 0; k < names.size(); ++k) {
      const std::string name = io::lower_case(names[k].substr(0, names[k].find('(')));
      if (!extras.set(name, values[k], block->line())) remarks.unknown(labels, "parameter " + io::cited(names[k]));
    }
  }
  return extras;
}

/// Returns whether the slider flies.
bool read_solution_control(Block& block, Case& problem, Remarks& remarks) {
  const auto values = block.fields({"istiff", "isolv", "ioldg", "iadpt"});
  const Line& line = block.line();
  problem.analysis.stiffness = is_on(line, values[0], "istiff");
  const int job = line.whole(values[1], 0, 3, "isolv");
  line.require(job < 2, "isolv = ", job, job == 2 ? " (geometry only)" : " (a fit to measured gaps)",
               " is not supported; use 0 for a fixed attitude or 1 for flying");
  if (values[2] != 0) remarks.note(line.says("the stored grid (ioldg) is not read; airfilm places the nodes"));
  if (values[3] == 0) remarks.note(line.says("the grid is adapted to the pressure, although iadpt is 0"));
  return job == 1;
}

/// Adds a list of several values to the sweep.
void sweep_over(const char* key, const std::vector<double>& values, const char* unit, CaseFile& file,
                const char* with = "") {
  if (values.size() < 2) return;
  SweptKey& swept = file.study.sweep.emplace_back(SweptKey{.key = key, .with = with});
  for (const double value : values) swept.values.push_back(io::format_number(value).value_or("") + ' ' + unit);
}

/// The case itself is CMLAir's first run: the first radius, at the highest speed and the lowest altitude, which it
/// returns.
double read_runs(Block& block, bool altitude_acts, CaseFile& file, Remarks& remarks) {
  const auto counts = block.fields({"irad", "irpm", "ialt"});
  const Line line = block.line();
  const int radius_count = line.whole(counts[0], 1, most, "the number of radii");
  const int speed_count = line.whole(counts[1], 1, most, "the number of speeds");
  const int altitude_count = line.whole(counts[2], 0, most, "the number of altitudes");
  const std::vector<double> radii = block.labelled_list(radius_count, "the radii");
  const std::vector<double> skews = block.labelled_list(radius_count, "the skews");
  const std::vector<double> speeds = block.labelled_list(speed_count, "the speeds");
  std::vector<double> altitudes;
  if (altitude_count > 0 || !block.done()) altitudes = block.labelled_list(altitude_count, "the altitudes");
  if (!altitude_acts && altitude_count > 0) {
    remarks.note(line.says("altitudes are ignored, as use_standard_air is 0"));
    altitudes.clear();
  }

  file.stated.disk = {.rotation = std::ranges::max(speeds) * (std::numbers::pi / 30),
                      .radius = radii[0],
                      .skew = skews[0] * (std::numbers::pi / 180)};
  sweep_over("disk.rotation", speeds, "rpm", file);
  sweep_over("gas.altitude", altitudes, "m", file);
  std::vector<double> millimetres(radii.size());
  std::ranges::transform(radii, millimetres.begin(), [](double radius) { return tidy(radius * 1e3); });
  sweep_over("disk.radius", millimetres, "mm", file);
  sweep_over("disk.skew", skews, "deg", file, "disk.radius");
  if (speeds.size() > 1 && altitudes.size() > 1) {
    remarks.note(line.says("the sweep has every speed at every altitude, where CMLAir changes only one at a time"));
  }
  return altitudes.empty() ? 0 : std::ranges::min(altitudes);
}

void read_air(Block& block, const Extras& extras, double altitude, CaseFile& file, Remarks& remarks) {
  const auto values = block.fields({"p0", "al", "vis"});
  if (extras.use_standard_air.value_or(true)) {
    file.gas = {.altitude = altitude};
    remarks.note(block.line().says(
        "standard air at ", altitude, " m replaces these Air Parameters, as ",
        extras.use_standard_air ? "use_standard_air is 1" : "CMLAir takes an absent use_standard_air for 1"));
  } else {
    file.gas = {.ambient_pressure = values[0], .viscosity = values[2], .mean_free_path = values[1]};
  }
  Gas& gas = file.stated.gas;
  if (extras.temperature) gas.temperature = *extras.temperature + 273.15;
  if (extras.do_humidity.value_or(false)) {
    block.line().require(extras.humidity.has_value(), "do_humidity is 1, but the file gives no humidity");
    gas.humidity = extras.humidity.value_or(0) / 100;
  }
}

Suspension read_load(Block& block, const Slider& slider) {
  const auto load = block.fields({"f0", "xf0", "yf0", "psa", "rsa", "usestiff"}, {0, 0, 0});
  const bool has_springs = is_on(block.line(), load[5], "usestiff");
  const auto torques = has_springs ? block.fields({"xfs", "yfs", "emax", "skp", "skr"}) : block.fields({"xfs", "yfs"});
  Suspension suspension{.load = tidy(load[0] * gravity),
                        .load_point = Point{tidy(slider.middle().x + load[1]), tidy(slider.middle().y + load[2])}};
  if (has_springs) {
    suspension.static_pitch = load[3];
    suspension.static_roll = load[4];
    suspension.pitch_stiffness = torques[3];
    suspension.roll_stiffness = torques[4];
  } else {
    suspension.pitch_torque = tidy(torques[0] / 1e6);
    suspension.roll_torque = tidy(torques[1] / 1e6);
  }
  return suspension;
}

/// Only the node counts carry over: the rest steers CMLAir's own mesher.
void read_grid(Blocks& blocks, Grid& grid, Remarks& remarks) {
  Block& control = blocks.at("Grid Control");
  const auto counts = control.fields({"nx", "ny"});
  grid.nodes = {control.line().whole(counts[0], 3, most, "nx"), control.line().whole(counts[1], 3, most, "ny")};
  control.skip();
  if (Block* adaptive = blocks.find("Adaptive Grid")) adaptive->skip();
  for (const char* title : {"Mesh Refinement in X Direction", "Mesh Refinement in Y Direction"}) {
    Block* block = blocks.find(title);
    if (block == nullptr) continue;
    if (block->fields({"the number of regions"})[0] != 0) {
      remarks.note(block->line().says("the regions of ", title, " are left out; airfilm places the nodes"));
    }
    block->skip();
  }
}

void read_reynolds_equation(Block& block, Case& problem) {
  const auto values = block.fields({"ischeme", "imodel", "akmax", "beta", "gamma", "accommodation"}, {0, 0, 0, 1});
  problem.gas.rarefaction = rarefaction_of(block.line(), values[1], "imodel");
  problem.forces.shear = {Shear::Model::cmlair, values[5]};
}

void read_partial_contact(Block& block, const Extras& extras, Forces& forces, Remarks& remarks) {
  const Intermolecular usual;
  const auto surface =
      block.fields({"icmodel", "stdasp", "dnsasp", "ConstantA", "ConstantB"}, {usual.attraction, usual.repulsion});
  const Line line = block.line();
  const int model = line.whole(surface[0], 0, 3, "icmodel");
  const auto asperity = block.fields({"rdsasp", "eyoung", "yldstr", "elecpot"}, {0});
  const auto sliding = block.fields({"frcoe", "pratio"});

  const bool is_rough = model == 1 || model == 2;
  forces.voltage = asperity[3];
  if (extras.use_imf.value_or(model == 3)) forces.intermolecular = {surface[3], is_rough ? 0 : surface[4]};
  if (!is_rough) return;
  const Contact contact{.roughness = surface[1],
                        .asperity_density = surface[2],
                        .asperity_radius = asperity[0],
                        .modulus = asperity[1],
                        .yield_strength = asperity[2],
                        .poisson_ratio = sliding[1],
                        .friction = sliding[0]};
  forces.contact = contact_if_on(model, contact, line, remarks);
}

void read_sensitivities(Block& block, Case& problem, Remarks& remarks) {
  const auto any = [&](std::initializer_list<std::string_view> names) {
    return std::ranges::any_of(block.fields(names), [](double increment) { return increment != 0; });
  };
  const bool bow = any({"crown", "camber", "twist"});
  const bool taper = any({"taper length", "taper angle", "load"});
  const bool wanted = any({"pitch torque", "roll torque", "base recess"}) || bow || taper;
  const bool widens = !block.done() && any({"iwscale"});
  if (!wanted) return;
  problem.analysis.sensitivities = problem.suspension.has_value();
  if (!problem.suspension)
    return remarks.note(block.line().says("sensitivities are left out, as the attitude is fixed"));
  remarks.note(block.line().says("the sensitivities are derivatives by every parameter, so the increments are not used",
                                 widens ? "; nor is iwscale, as walls keep their width" : ""));
}

}  // namespace

CaseFile read_run(std::span<const Line> lines, Slider slider, Remarks& remarks) {
  Blocks blocks(lines);
  const Extras extras = read_extras(blocks.find("Additional Parameters"), remarks);
  // The last blocks are optional, so only what comes last tells a whole file from one that was cut short.
  blocks.last_line().require(blocks.has_comments() || extras.humidity,
                             "the file ends here, before its Comments; if it is whole, add the line ***Comments***");

  CaseFile file = CaseFile::of({.slider = std::move(slider)});
  Case& problem = file.stated;
  const bool flies = read_solution_control(blocks.at("Solution Control"), problem, remarks);
  const auto attitude = blocks.at("Initial Attitude").fields({"height", "pitch", "roll"});
  problem.attitude = {attitude[0], attitude[1], attitude[2]};
  const double altitude = read_runs(blocks.at("Runs"), extras.use_standard_air.value_or(true), file, remarks);
  read_air(blocks.at("Air Parameters"), extras, altitude, file, remarks);
  const Suspension suspension = read_load(blocks.at("Load Parameters"), problem.slider);
  if (flies) problem.suspension = suspension;
  read_grid(blocks, problem.grid, remarks);
  read_reynolds_equation(blocks.at("Reynolds Equation"), problem);
  read_partial_contact(blocks.at("Partial Contact"), extras, problem.forces, remarks);
  if (Block* block = blocks.find("Sensitivities")) read_sensitivities(*block, problem, remarks);
  blocks.report_unread(remarks);
  return file;
}

}  // namespace airfilm::cml
