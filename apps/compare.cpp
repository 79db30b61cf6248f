#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "airfilm/study_file.hpp"
#include "airfilm/transient_file.hpp"
#include "apps/commands.hpp"
#include "io/words.hpp"

namespace airfilm::cli {
namespace {

struct Tolerances {
  double general, pressure, stiffness;
};

bool same_counts(const Result& a, const Result& b) { return a.x.size() == b.x.size() && a.y.size() == b.y.size(); }

Tolerances tolerances(const CompareOptions& options, bool like_grids) {
  const auto read = [](const char* flag, const std::string& given, double usual) {
    if (given.empty()) return usual;
    const double value = io::located([&] { return flag; }, [&] { return parse_quantity(given, dimension::fraction); });
    require(value >= 0, flag, " must not be negative");
    return value;
  };
  const double general = read("--tolerance", options.tolerance, like_grids ? 1e-4 : 0.01);
  const double local = like_grids || !options.tolerance.empty() ? general : 0.05;
  return {general, read("--pressure-tolerance", options.pressure_tolerance, local),
          read("--stiffness-tolerance", options.stiffness_tolerance, local)};
}

/// The larger of the two, or NaN if either is.
double worse(double a, double b) { return std::isnan(a) || a > b ? a : b; }

double relative(double difference, double scale) { return difference == 0 ? 0 : std::abs(difference) / scale; }

/// The cell of `nodes` that holds a position, and how far through it that is.
std::pair<std::size_t, double> locate(const std::vector<double>& nodes, double position) {
  const std::size_t cell = std::upper_bound(nodes.begin() + 1, nodes.end() - 1, position) - nodes.begin() - 1;
  return {cell, (position - nodes[cell]) / (nodes[cell + 1] - nodes[cell])};
}

double width_at(const std::vector<double>& nodes, std::size_t i) {
  return nodes[std::min(i + 1, nodes.size() - 1)] - nodes[i > 0 ? i - 1 : 0];
}

/// At the coarser grid's nodes, the largest and the root-mean-square difference of the pressures, each relative to the
/// same measure of the gauge pressure.
std::pair<double, double> pressure_differences(const StoredResult& coarse, const StoredResult& fine) {
  const auto &x = coarse.result.x, &y = coarse.result.y;
  const std::size_t stride = fine.result.x.size();
  double largest = 0, peak = 0, squares = 0, gauge_squares = 0;
  for (std::size_t j = 0; j < y.size(); ++j) {
    const auto [row, t] = locate(fine.result.y, y[j]);
    for (std::size_t i = 0; i < x.size(); ++i) {
      const auto [column, s] = locate(fine.result.x, x[i]);
      const double* corner = &fine.maps.pressure[row * stride + column];
      const double other =
          std::lerp(std::lerp(corner[0], corner[1], s), std::lerp(corner[stride], corner[stride + 1], s), t);
      const double own = coarse.maps.pressure[j * x.size() + i];
      const double gauge = own - coarse.problem.gas.ambient_pressure, area = width_at(x, i) * width_at(y, j);
      largest = worse(largest, std::abs(other - own));
      peak = std::max(peak, std::abs(gauge));
      squares += area * (other - own) * (other - own);
      gauge_squares += area * gauge * gauge;
    }
  }
  return {relative(largest, peak), std::sqrt(relative(squares, gauge_squares))};
}

double largest_size(const std::vector<double>& values) {
  double largest = 0;
  for (const double value : values) largest = std::max(largest, std::abs(value));
  return largest;
}

/// Between two histories with a row of values for each time, at those of the first's times that the second reaches.
double largest_difference(const std::vector<double>& times, const std::vector<double>& values,
                          const std::vector<double>& other_times, const std::vector<double>& others) {
  const std::size_t width = values.size() / times.size();
  if (others.size() != width * other_times.size()) return INFINITY;
  double largest = 0;
  for (std::size_t n = 0; n < times.size() && times[n] <= other_times.back(); ++n) {
    const auto [row, t] =
        n == 0 || other_times.size() < 2 ? std::pair<std::size_t, double>{} : locate(other_times, times[n]);
    for (std::size_t k = 0; k < width; ++k) {
      const double* other = &others[row * width + k];
      largest =
          worse(largest, std::abs(values[n * width + k] - (t == 0 ? *other : std::lerp(*other, other[width], t))));
    }
  }
  return largest;
}

/// The printed table, and its verdict.
class Differences {
 public:
  Differences() {
    std::cout << fmt::format("{:<28} {:>13} {:>13} {:>10} {:>10}\n", "quantity (SI)", "first", "second", "difference",
                             "tolerance");
  }

  void row(const std::string& name, const std::string& values, double difference, double tolerance) {
    const bool holds = difference <= tolerance;
    if (!holds) misses_.push_back(io::printable(name));
    std::cout << fmt::format("{:<28} {:>27} {:>10.1e} {:>10.1e}{}\n", io::printable(name), values, difference,
                             tolerance, holds ? "" : "  DIFFERS");
  }

  void conclude() const {
    if (!misses_.empty())
      throw Error(Fault::no_answer, fmt::format("the results differ in {}", fmt::join(misses_, ", ")));
    std::cout << "The results agree.\n";
  }

 private:
  std::vector<std::string> misses_;
};

/// Prints a row for each quantity. A difference counts against the size of its kind, not its own, which may be zero.
class Comparison : public Differences {
 public:
  Comparison(const StoredResult& first, const StoredResult& second, const Tolerances& limits)
      : first_(first), second_(second), a_(first.result), b_(second.result), limits_(limits) {}

  void print() {
    geometry();
    forces();
    points();
    maps();
    stiffness("stiffness", a_.stiffness, b_.stiffness);
    stiffness("total_stiffness", a_.total_stiffness, b_.total_stiffness);
    impedance();
    modes();
    sensitivities();
  }

  /// Goes on with the two results' transient runs.
  void print_runs(const CompareOptions& options) {
    if (holds_transient(options.first) != holds_transient(options.second)) return unpaired("transient");
    if (!holds_transient(options.first)) return;
    const TransientReader a(options.first), b(options.second);
    const std::vector<double> times = a.history("time"), other_times = b.history("time");
    const auto close = [&](double s, double t) { return std::abs(s - t) <= 1e-9 * times.back(); };
    limits_ = tolerances(options, same_counts(a_, b_) && std::ranges::equal(times, other_times, close));
    row("transient.status", fmt::format("{:>13} {:>13}", a.ending().status_name(), b.ending().status_name()),
        a.ending().status == b.ending().status ? 0 : INFINITY, limits_.general);
    pair("transient.time", times.back(), other_times.back(), times.back());

    const auto history = [&](const std::string& name, double scale) {
      const std::vector<double> own = a.history(name), other = b.history(name);
      row("transient." + name, "largest", relative(largest_difference(times, own, other_times, other), scale),
          limits_.general);
    };
    const double gap = largest_size(a.history("min_gap")), length = a_.x.back(), width = a_.y.back();
    const double rise = gap + largest_size(a.history("pitch")) * length + largest_size(a.history("roll")) * width;
    history("height", std::max(gap, largest_size(a.history("height"))));
    history("pitch", rise / length);
    history("roll", rise / width);
    history("min_gap", gap);
    history("force_normal", std::abs(a_.negative_load) + largest_size(a.history("force_normal")));
    if (!a_.points_of_interest.empty() && !b_.points_of_interest.empty()) {
      history("point_gap", largest_size(a.history("point_gap")));
    }
    snapshots(a, b);
  }

 private:
  void pair(const std::string& name, double a, double b, double scale, double tolerance) {
    row(name, fmt::format("{:>13.6g} {:>13.6g}", a, b), relative(a - b, scale), tolerance);
  }
  void pair(const std::string& name, double a, double b, double scale) { pair(name, a, b, scale, limits_.general); }
  void unpaired(const std::string& name) { row(name, "in only one", INFINITY, limits_.general); }

  void geometry() {
    const double length = a_.x.back(), width = a_.y.back(), gap = std::abs(a_.min_gap.height);
    const double rise = gap + std::abs(a_.attitude.pitch) * length + std::abs(a_.attitude.roll) * width;
    pair("slider.length", length, b_.x.back(), length);
    pair("slider.width", width, b_.y.back(), width);
    pair("attitude.height", a_.attitude.height, b_.attitude.height, std::max(gap, std::abs(a_.attitude.height)));
    pair("attitude.pitch", a_.attitude.pitch, b_.attitude.pitch, rise / length);
    pair("attitude.roll", a_.attitude.roll, b_.attitude.roll, rise / width);
    pair("min_gap.height", a_.min_gap.height, b_.min_gap.height, gap);
  }

  void forces() {
    double gross = std::abs(a_.negative_load);
    for (const auto& named : a_.forces) gross += std::abs(named.second.normal);
    pair("load", a_.load, b_.load, gross);
    pair("negative_load", a_.negative_load, b_.negative_load, gross);
    for (const auto& named : b_.forces) {
      if (!a_.forces.contains(named.first)) unpaired(named.first);
    }
    for (const auto& named : a_.forces) {
      const std::string& name = named.first;
      if (!b_.forces.contains(name)) {
        unpaired(name);
        continue;
      }
      const Force &own = named.second, &other = b_.forces.at(name);
      const double size = std::max(gross, std::hypot(own.x, own.y));
      const auto part = [&](const std::string& label, double Force::*member, double scale) {
        if (own.*member != 0 || other.*member != 0) pair(label, own.*member, other.*member, scale);
      };
      part(name + ".normal", &Force::normal, size);
      part(name + ".x", &Force::x, size);
      part(name + ".y", &Force::y, size);
      part(name + ".pitch_moment", &Force::pitch_moment, size * a_.x.back());
      part(name + ".roll_moment", &Force::roll_moment, size * a_.y.back());
    }
  }

  void points() {
    if (a_.points_of_interest.size() != b_.points_of_interest.size()) unpaired("points_of_interest");
    for (const Probe& own : a_.points_of_interest) {
      const auto other = std::ranges::find(b_.points_of_interest, own.name, &Probe::name);
      if (other == b_.points_of_interest.end()) {
        unpaired(own.name);
      } else {
        pair(own.name + ".gap", own.gap, other->gap, std::abs(own.gap));
        pair(own.name + ".pressure", own.pressure, other->pressure, a_.max_pressure, limits_.pressure);
      }
    }
  }

  void pressure_map(const std::string& name, const StoredResult& own, const StoredResult& other) {
    const bool first_is_coarser = own.maps.pressure.size() <= other.maps.pressure.size();
    const auto [largest, typical] =
        first_is_coarser ? pressure_differences(own, other) : pressure_differences(other, own);
    // Unlike grids smear each step of the shape differently, so there no single node is held to the tolerance.
    const bool like = same_counts(a_, b_);
    row(name, like ? "largest" : "root mean square", like ? largest : typical, limits_.pressure);
  }

  void maps() {
    pair("max_pressure", a_.max_pressure, b_.max_pressure, a_.max_pressure, limits_.pressure);
    pair("min_pressure", a_.min_pressure, b_.min_pressure, a_.max_pressure, limits_.pressure);
    pressure_map("pressure map", first_, second_);
    if (a_.x != b_.x || a_.y != b_.y) return;
    double gap = 0;
    for (std::size_t i = 0; i < first_.maps.gap.size(); ++i) {
      gap = worse(gap, relative(first_.maps.gap[i] - second_.maps.gap[i], std::abs(first_.maps.gap[i])));
    }
    row("gap map", "largest", gap, limits_.general);
  }

  void stiffness(const std::string& name, const std::optional<Matrix3>& a, const std::optional<Matrix3>& b) {
    if (a.has_value() != b.has_value()) unpaired(name);
    if (!a || !b) return;
    const std::array<double, 3> lever{1, a_.x.back(), a_.y.back()};
    double size = 0, difference = 0;
    for (int i = 0; i < 3; ++i) {
      for (int j = 0; j < 3; ++j) {
        size = std::max(size, std::abs((*a)[i][j]) / (lever[i] * lever[j]));
        difference = worse(difference, std::abs((*a)[i][j] - (*b)[i][j]) / (lever[i] * lever[j]));
      }
    }
    row(name, "largest", relative(difference, size), limits_.stiffness);
  }

  void impedance() {
    if (!std::ranges::equal(a_.impedance, b_.impedance, {}, &Impedance::frequency, &Impedance::frequency)) {
      return unpaired("impedance");
    }
    for (std::size_t k = 0; k < a_.impedance.size(); ++k) {
      stiffness(text("impedance.", k, ".stiffness"), a_.impedance[k].stiffness, b_.impedance[k].stiffness);
      stiffness(text("impedance.", k, ".damping"), a_.impedance[k].damping, b_.impedance[k].damping);
    }
  }

  /// A damping ratio is a share of the root's size, so it counts against at least a tenth of that.
  void modes() {
    if (a_.modes.size() != b_.modes.size()) return unpaired("modes");
    for (std::size_t k = 0; k < a_.modes.size(); ++k) {
      const Mode &own = a_.modes[k], &other = b_.modes[k];
      pair(text("modes.", k, ".frequency"), own.frequency, other.frequency, own.frequency, limits_.stiffness);
      pair(text("modes.", k, ".damping_ratio"), own.damping_ratio, other.damping_ratio,
           std::max(std::abs(own.damping_ratio), 0.1), limits_.stiffness);
    }
  }

  /// The least gap is left out, as on a symmetric slider it lies at either of two corners.
  void sensitivities() {
    if (!std::ranges::equal(a_.sensitivities, b_.sensitivities, {}, &Sensitivity::key, &Sensitivity::key)) {
      return unpaired("sensitivities");
    }
    const auto reach = [&](const Attitude& change) {
      return std::abs(change.height) + std::abs(change.pitch) * a_.x.back() + std::abs(change.roll) * a_.y.back();
    };
    for (std::size_t k = 0; k < a_.sensitivities.size(); ++k) {
      const Attitude &own = a_.sensitivities[k].attitude, &other = b_.sensitivities[k].attitude;
      const double difference = reach({own.height - other.height, own.pitch - other.pitch, own.roll - other.roll});
      row("sensitivity to " + a_.sensitivities[k].key, "attitude", relative(difference, reach(own)), limits_.stiffness);
    }
  }

  void snapshots(const TransientReader& a, const TransientReader& b) {
    const std::size_t count = a.snapshot_times().size();
    if (count != b.snapshot_times().size()) return unpaired("transient.snapshots");
    StoredResult own = first_, other = second_;
    for (std::size_t k = 0; k < count; ++k) {
      own.maps.pressure = a.snapshot(k).pressure;
      other.maps.pressure = b.snapshot(k).pressure;
      pressure_map(text("transient.snapshots.", k), own, other);
    }
  }

  const StoredResult &first_, &second_;
  const Result &a_, &b_;
  Tolerances limits_;
};

/// Over all the cases of one dataset. A value that neither study has, as of a failed case, is no difference.
double largest_difference(const StudyVariable& own, const StudyVariable& other) {
  if (own.axes != other.axes || own.labels != other.labels || own.size() != other.size()) return INFINITY;
  double largest = 0;
  for (std::size_t k = 0; k < own.values.size(); ++k) {
    const double a = own.values[k], b = other.values[k];
    if (!std::isnan(a) || !std::isnan(b)) largest = worse(largest, std::abs(a - b));
  }
  return largest;
}

void compare_studies(const CompareOptions& options) {
  const StudyResult a = read_study(options.first), b = read_study(options.second);
  const auto size = [&](const std::string& name) {
    return a.find(name) != nullptr ? largest_size(a.at(name).values) : 0;
  };
  const auto difference = [&](const std::string& name) -> double {
    const StudyVariable *own = a.find(name), *other = b.find(name);
    if (own == nullptr || other == nullptr) return own == other ? 0 : INFINITY;
    return largest_difference(*own, *other);
  };
  const Tolerances limits = tolerances(options, difference("nodes_x") == 0 && difference("nodes_y") == 0);
  Differences table;
  const auto row = [&](const std::string& name, double tolerance, double least_size = 0) {
    if (a.find(name) == nullptr && b.find(name) == nullptr) return;
    const double share = relative(difference(name), std::max(size(name), least_size));
    table.row(name, a.find(name) != nullptr && b.find(name) != nullptr ? "largest" : "in only one", share, tolerance);
  };
  row("touchdown", limits.general);
  // The cases of a single search are only its own way to that value.
  if (!a.ending.empty() && !b.ending.empty()) return table.conclude();

  std::set<std::string> inputs;
  for (const StudyResult* study : {&a, &b}) {
    inputs.insert(study->case_axes.begin(), study->case_axes.end());
    for (const StudyVariable& each : study->variables) {
      if (each.role == StudyVariable::Role::input) inputs.insert(each.name);
    }
  }
  for (const std::string& name : inputs) row(name, 1e-12);
  row("status", 0);
  const Slider& slider = a.file.stated.slider;
  const double rise = size("min_gap") + size("pitch") * slider.length + size("roll") * slider.width;
  row("height", limits.general, size("min_gap"));
  row("pitch", limits.general, rise / slider.length);
  row("roll", limits.general, rise / slider.width);
  for (const char* name : {"min_gap", "point_gap"}) row(name, limits.general);
  for (const char* name : {"load", "negative_load"}) row(name, limits.general, size("load") + size("negative_load"));
  for (const char* name : {"max_pressure", "min_pressure", "point_pressure"}) {
    row(name, limits.pressure, size("max_pressure"));
  }
  row("mode_frequency", limits.stiffness);
  row("mode_damping_ratio", limits.stiffness, 0.1);
  table.conclude();
}

}  // namespace

void compare(const CompareOptions& options) {
  if (is_study_result(options.first) && is_study_result(options.second)) return compare_studies(options);
  const StoredResult first = read_result(options.first), second = read_result(options.second);
  const Tolerances limits = tolerances(options, same_counts(first.result, second.result));
  if (first.problem != second.problem) tell("the two results are of different cases or settings");
  Comparison comparison(first, second, limits);
  comparison.print();
  comparison.print_runs(options);
  comparison.conclude();
}

}  // namespace airfilm::cli
