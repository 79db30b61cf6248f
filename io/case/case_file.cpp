#include "airfilm/case_file.hpp"

#include <cmath>

#include "io/case/height_map.hpp"
#include "io/case/values.hpp"
#include "io/storage/files.hpp"
#include "io/words.hpp"

namespace airfilm {
namespace {

constexpr std::size_t most_inline_heights = 400;

Gas resolve_gas(const StatedGas& stated, Gas gas) {
  require(!stated.altitude || !(stated.ambient_pressure || stated.mean_free_path),
          "gas.altitude sets gas.ambient_pressure and gas.mean_free_path; remove those, or the altitude");
  gas.ambient_pressure = stated.altitude ? Gas::pressure_at_altitude(*stated.altitude)
                                         : stated.ambient_pressure.value_or(Gas::sea_level_pressure);
  const Gas usual = Gas::mixture(stated.helium, gas.ambient_pressure, gas.temperature);
  gas.viscosity = stated.viscosity.value_or(usual.viscosity);
  gas.mean_free_path = stated.mean_free_path.value_or(usual.mean_free_path);
  return gas;
}

/// The law of cosines, in the triangle of the spindle, the pivot and the slider.
double skew_on(const Arm& arm, const Disk& disk) {
  require(disk.skew == 0, "disk.arm sets disk.skew; remove one of them");
  require(arm.length > 0 && arm.pivot_distance > 0 && disk.radius > 0,
          "disk.arm needs a positive length and pivot_distance, and a disk.radius");
  const double sine = (arm.length * arm.length + disk.radius * disk.radius - arm.pivot_distance * arm.pivot_distance) /
                      (2 * arm.length * disk.radius);
  require(std::abs(sine) <= 1, "disk.arm cannot reach a radius of ", disk.radius * 1e3, " mm");
  return std::asin(sine) + arm.angle;
}

/// The arm's skew during a seek. It is not linear in the radius, so rows lie at most 1% of the arm's length apart.
Schedule skews_on(const Arm& arm, const Schedule& radii) {
  const auto skew_at = [&](double radius) { return skew_on(arm, {.radius = radius}); };
  Schedule skews;
  for (std::size_t k = 0; k < radii.size(); ++k) {
    const TimedValue &from = radii[k > 0 ? k - 1 : 0], &to = radii[k];
    const double last = skew_at(to.value);
    const int pieces = static_cast<int>(std::ceil(100 * std::abs(to.value - from.value) / arm.length));
    for (int piece = 1; piece < pieces; ++piece) {
      const double share = static_cast<double>(piece) / pieces;
      skews.push_back({std::lerp(from.time, to.time, share), skew_at(std::lerp(from.value, to.value, share))});
    }
    skews.push_back({to.time, last});
  }
  return skews;
}

}  // namespace

CaseFile CaseFile::of(const Case& problem) {
  const Gas& gas = problem.gas;
  return {.stated = problem,
          .gas = {.ambient_pressure = gas.ambient_pressure,
                  .viscosity = gas.viscosity,
                  .mean_free_path = gas.mean_free_path},
          .point_unit = problem.slider.rails.empty() ? "" : "um",
          .name = "case"};
}

CaseFile CaseFile::read(const std::filesystem::path& path, const Overrides& overrides) {
  CaseFile file = parse(io::read_file(path, io::TreeLimits().bytes), overrides, path.string());
  file.inputs.push_back(path);
  return file;
}

CaseFile CaseFile::parse(std::string_view yaml, const Overrides& overrides, const std::string& name) {
  require(!yaml.starts_with("\x89HDF"), name, " is an HDF5 file, not a case file");
  io::Node root = io::parse_tree(yaml, name);
  require(root.kind != io::Node::Kind::null || !overrides.empty(), name, " is empty");
  for (const std::string& setting : overrides) io::apply_override(root, setting);
  return io::read_keys(root, {name, name});
}

Case CaseFile::resolve() const {
  return io::located([&] { return name; },
                     [&] {
                       Case problem = stated;
                       problem.gas = resolve_gas(gas, stated.gas);
                       if (arm) problem.disk.skew = skew_on(*arm, stated.disk);
                       check(problem);
                       if (arm && problem.transient && problem.transient->disk.skew.empty()) {
                         problem.transient->disk.skew = skews_on(*arm, problem.transient->disk.radius);
                       }
                       return problem;
                     });
}

std::string CaseFile::yaml() const { return io::print_tree(io::write_keys(*this, {})); }

void CaseFile::write(const std::filesystem::path& path, std::string_view comment) const {
  io::PendingFile file(path);
  const auto store_map = [&](const HeightMap& map) -> std::optional<io::MapPlace> {
    if (map.heights.size() <= most_inline_heights) return std::nullopt;
    // Named after its content, so that it replaces no table which an earlier case file needs.
    const std::string table = io::height_table(map);
    const std::string table_name =
        text(path.stem().string(), "-map-", std::hex, std::hash<std::string>()(table), ".txt");
    io::write_file(path.parent_path() / table_name, table);
    return io::MapPlace{table_name};
  };
  std::istringstream lines{std::string(comment)};
  for (std::string line; std::getline(lines, line);)
    file.append((line.empty() ? "#" : "# ") + io::printable(line) + '\n');
  file.append(io::print_tree(io::write_keys(*this, {.store_map = store_map})));
  file.commit();
}

}  // namespace airfilm
