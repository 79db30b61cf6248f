#include <fmt/core.h>

#include "airfilm/transient_file.hpp"
#include "io/result/tables.hpp"
#include "io/words.hpp"

namespace airfilm {
namespace {

constexpr double nano = 1e9, micro = 1e6, milli = 1e3, newtons_in_a_gram = 9.80665e-3;

std::string line(std::string_view label, const std::string& words) { return fmt::format("{:<16} {}\n", label, words); }

std::string place(const Point& at) { return fmt::format("({:.5g}, {:.5g}) um", at.x * micro, at.y * micro); }

std::string described(const Attitude& attitude) {
  return fmt::format("height {:.5g} nm, pitch {:.5g} urad, roll {:.5g} urad", attitude.height * nano,
                     attitude.pitch * micro, attitude.roll * micro);
}

std::string solve_lines(const Case& problem, const Result& result, const Provenance& provenance) {
  const std::string error = result.error_estimate
                                ? fmt::format("estimated error {:.2g} % of the {}", *result.error_estimate * 100,
                                              problem.suspension ? "gap" : "load")
                                : "no error estimate, for want of a coarser answer";
  const Grid& grid = problem.grid;
  const bool missed = grid.refines() && !grid.tolerance && result.error_estimate.value_or(1) > Grid::default_tolerance;
  return line("Device", provenance.device) +
         line("Grid", fmt::format("{} x {} nodes, {}{}", result.x.size(), result.y.size(), error,
                                  missed ? ", which MISSES the default tolerance on the finest grid" : "")) +
         line("Solve", fmt::format("{:.1f} ms, {} Newton steps, residual {:.1e}", result.seconds * milli,
                                   result.history.size(), result.residual));
}

std::string film_lines(const Case& problem, const Result& result) {
  std::string lines =
      line(problem.suspension ? "Flying attitude" : "Fixed attitude", described(result.attitude)) +
      line("Minimum gap", fmt::format("{:.5g} nm at {}", result.min_gap.height * nano, place(result.min_gap.at))) +
      line("Load",
           fmt::format("{:.5g} mN ({:.5g} gf) at {}; negative part {:.5g} mN", result.load * milli,
                       result.load / newtons_in_a_gram, place(result.center_of_force), result.negative_load * milli)) +
      line("Pressure",
           fmt::format("{:.5g} to {:.5g} kPa, absolute", result.min_pressure / milli, result.max_pressure / milli));
  for (const Probe& probe : result.points_of_interest) {
    lines += line("Point " + io::printable(probe.name),
                  fmt::format("gap {:.5g} nm, pressure {:.5g} kPa at {}", probe.gap * nano, probe.pressure / milli,
                              place(probe.at)));
  }
  return lines;
}

std::string force_row(const std::string& name, const Force& force) {
  return line("  " + name,
              fmt::format("{:>12.5g} {:>12.5g} {:>12.5g} {:>12.5g} {:>12.5g}", force.normal * milli,
                          force.pitch_moment * micro, force.roll_moment * micro, force.x * milli, force.y * milli));
}

std::string balance_table(const Case& problem, const Result& result) {
  std::string table = '\n' + line("Forces", fmt::format("{:>12} {:>12} {:>12} {:>12} {:>12}", "normal mN", "pitch uN*m",
                                                        "roll uN*m", "x mN", "y mN"));
  for (const auto& [name, force] : io::force_balance(problem, result)) table += force_row(name, force);
  return table;
}

std::string stiffness_table(std::string_view title, const Matrix3& matrix) {
  constexpr const char* rows[] = {"  force N", "  pitch N*m", "  roll N*m"};
  std::string table =
      '\n' + line(title, fmt::format("{:>12} {:>12} {:>12}", "per m of z", "rad of pitch", "rad of roll"));
  for (int i = 0; i < 3; ++i)
    table += line(rows[i], fmt::format("{:>12.5g} {:>12.5g} {:>12.5g}", matrix[i][0], matrix[i][1], matrix[i][2]));
  return table;
}

std::string impedance_table(const std::vector<Impedance>& impedance) {
  constexpr auto columns = "{:>12} {:>12} {:>12} {:>12} {:>12} {:>12}";
  std::string table =
      '\n' +
      line("Film impedance", fmt::format("{:^38} {:^38}", "stiffness, on the diagonal", "damping, on the diagonal")) +
      line("  at kHz", fmt::format(columns, "z N/m", "pitch N*m", "roll N*m", "z N*s/m", "pitch N*m*s", "roll N*m*s"));
  for (const auto& [frequency, k, c] : impedance) {
    table += line(fmt::format("  {:.6g}", frequency / milli),
                  fmt::format("{:>12.5g} {:>12.5g} {:>12.5g} {:>12.5g} {:>12.5g} {:>12.5g}", k[0][0], k[1][1], k[2][2],
                              c[0][0], c[1][1], c[2][2]));
  }
  return table;
}

/// The shapes are the real parts, for 1 nm at the corner that moves most.
std::string mode_table(const std::vector<Mode>& modes) {
  std::string table = '\n' + line("Modes", fmt::format("{:>12} {:>12} {:>12} {:>12} {:>12}", "kHz", "damping %", "z nm",
                                                       "pitch urad", "roll urad"));
  int number = 0;
  for (const Mode& mode : modes) {
    const auto [z, pitch, roll] = mode.shape_real;
    table += line(fmt::format("  {}", ++number),
                  fmt::format("{:>12.5g} {:>12.3g} {:>12.3f} {:>12.3f} {:>12.3f}{}", mode.frequency / milli,
                              mode.damping_ratio * 100, z, pitch * micro / nano, roll * micro / nano,
                              mode.stable() ? "" : "  UNSTABLE"));
  }
  return table;
}

std::string sensitivity_table(const Result& result) {
  std::string table = fmt::format("\n{:<26} {:>8} {:>11} {:>11} {:>11} {:>11}", "Sensitivities", "for", "height nm",
                                  "pitch urad", "roll urad", "min gap nm");
  for (const Probe& probe : result.points_of_interest)
    table += fmt::format(" {:>11}", io::printable(probe.name) + " nm");
  for (const Sensitivity& rates : result.sensitivities) {
    const auto [change, size] = io::usual_change(rates.key);
    table += fmt::format("\n  {:<24} {:>8} {:>11.4g} {:>11.4g} {:>11.4g} {:>11.4g}", io::printable(rates.key), change,
                         rates.attitude.height * size * nano, rates.attitude.pitch * size * micro,
                         rates.attitude.roll * size * micro, rates.min_gap * size * nano);
    for (const double gap : rates.gaps) table += fmt::format(" {:>11.4g}", gap * size * nano);
  }
  return table + '\n';
}

}  // namespace

std::string result_summary(const Case& problem, const Result& result, const Provenance& provenance) {
  std::string summary =
      solve_lines(problem, result, provenance) + film_lines(problem, result) + balance_table(problem, result);
  if (result.stiffness) summary += stiffness_table("Film stiffness", *result.stiffness);
  if (!result.impedance.empty()) summary += impedance_table(result.impedance);
  if (!result.modes.empty()) summary += mode_table(result.modes);
  if (!result.sensitivities.empty()) summary += sensitivity_table(result);
  return summary;
}

std::string transient_summary(const StoredResult& start, const TransientDigest& digest) {
  const Sample &last = digest.last, &lowest = digest.lowest;
  return result_summary(steady_start(start.problem), start.result, start.provenance) + '\n' +
         line("Transient", fmt::format("{} at {:.6g} us, after {} step{}; {:.3g} s", digest.ending.status_name(),
                                       last.time * micro, last.number, last.number == 1 ? "" : "s", digest.seconds)) +
         line("Last attitude", described(last.attitude)) +
         line("Lowest gap", fmt::format("{:.5g} nm at {}, at {:.6g} us", lowest.min_gap.height * nano,
                                        place(lowest.min_gap.at), lowest.time * micro)) +
         line("Peak pressure", fmt::format("{:.5g} kPa, absolute", digest.max_pressure / milli));
}

}  // namespace airfilm
