#include <algorithm>
#include <cmath>
#include <limits>

#include "airfilm/reference.hpp"
#include "kernels/text.hpp"
#include "validation/film.hpp"

namespace airfilm::reference {
namespace {

/// How far two ways of computing one number may differ, relative to its terms.
constexpr double rounding = 1e-11;

std::string where(Point at) { return text(" at x = ", at.x, " m, y = ", at.y, " m"); }

class Audit {
 public:
  Audit(const Case& problem, const Result& result, const Maps& maps) : problem_(problem), result_(result), maps_(maps) {
    verdict_.residual = std::numeric_limits<double>::quiet_NaN();
    verdict_.limit = problem.solver.tolerance + rounding;
  }

  Verdict run() {
    check_axis("x", result_.x, problem_.slider.length);
    check_axis("y", result_.y, problem_.slider.width);
    check_arrays();
    if (!verdict_.failures.empty()) return verdict_;

    const Film film(problem_, result_.attitude, result_.x, result_.y);
    check_request();
    if (!check_pressures(film)) return verdict_;
    check_residual(film);
    const Loads loads = film.loads(maps_.pressure);
    check_loads(loads);
    if (problem_.suspension) check_balance(*problem_.suspension, loads);
    return verdict_;
  }

 private:
  template <class... Parts>
  bool expect(bool holds, const Parts&... parts) {
    if (!holds) verdict_.failures.push_back(text(parts...));
    return holds;
  }

  void expect_near(const std::string& name, double stored, double expected, double margin) {
    expect(std::abs(stored - expected) <= margin, name, " is ", stored, " but should be ", expected, " (off by ",
           stored - expected, ")");
  }

  void check_axis(const char* name, const std::vector<double>& nodes, double extent) {
    const auto out_of_order = [](double a, double b) { return !(a < b); };
    expect(nodes.size() >= 3 && std::adjacent_find(nodes.begin(), nodes.end(), out_of_order) == nodes.end() &&
               std::abs(nodes.front()) + std::abs(nodes.back() - extent) <= rounding * extent,
           "the nodes along ", name, " must be 3 or more, rising from 0 to ", extent, " m");
  }

  void check_arrays() {
    const auto check_size = [&](const std::string& name, const Nodal& map) {
      expect(map.size() == result_.x.size() * result_.y.size(), "the map of ", name, " has ", map.size(),
             " values for ", result_.x.size(), " × ", result_.y.size(), " nodes");
    };
    check_size("pressure", maps_.pressure);
    check_size("gap", maps_.gap);
    for (const auto& [name, stress] : maps_.stresses) check_size(name, stress);
  }

  /// The result must answer this case, and not a neighbouring one.
  void check_request() {
    const Node counts{static_cast<int>(result_.x.size()), static_cast<int>(result_.y.size())};
    expect(problem_.grid.nodes.value_or(counts) == counts, "the result does not have the case's grid.nodes");
    expect(problem_.suspension || problem_.attitude.value_or(result_.attitude) == result_.attitude,
           "the result's attitude is not the case's");
  }

  /// Names the first fault of each kind. Returns whether the pressures can go into the equations.
  bool check_pressures(const Film& film) {
    bool edges_hold = true;
    for (std::size_t n = 0; n < film.size(); ++n) {
      const double p = maps_.pressure[n];
      const double held = film.held_pressure(film.node(n)).value_or(p);
      if (!(p > 0 && std::isfinite(p))) {
        return expect(false, "the pressure is ", p, " Pa", where(film.place(film.node(n))));
      }
      if (edges_hold && std::abs(p - held) > rounding * held) {
        edges_hold = expect(false, "the pressure is ", p - held, " Pa off its edge's", where(film.place(film.node(n))));
      }
    }
    return true;
  }

  void check_residual(const Film& film) {
    try {
      require_open_gap(problem_.slider, result_.attitude);
      const Residual residual = film.residual(film.balances(maps_.pressure), maps_.pressure);
      verdict_.residual = residual.value;
      verdict_.worst = residual.at;
      expect(residual.value <= verdict_.limit, "the residual is ", residual.value, where(residual.at),
             ", above the tolerance of ", verdict_.limit);
    } catch (const Error& closed_gap) {
      verdict_.failures.emplace_back(closed_gap.what());
    }
  }

  void check_loads(const Loads& loads) {
    const Slider& slider = problem_.slider;
    const double margin = rounding * loads.absolute;
    const Point pivot = problem_.pivot();
    expect_near("the load", result_.load, loads.load, margin);
    expect_near("the negative load", result_.negative_load, loads.negative_load, margin);
    if (std::abs(loads.load) > margin) {
      const Point center{pivot.x + loads.pitch_moment / loads.load, pivot.y + loads.roll_moment / loads.load};
      const double reach = slider.length + slider.width + std::hypot(center.x, center.y);
      const double slack = reach * margin / std::abs(loads.load);
      expect_near("the centre of force's x", result_.center_of_force.x, center.x, slack);
      expect_near("the centre of force's y", result_.center_of_force.y, center.y, slack);
    }

    const auto [lowest, highest] = std::minmax_element(maps_.pressure.begin(), maps_.pressure.end());
    expect_near("the lowest pressure", result_.min_pressure, *lowest, rounding * *highest);
    expect_near("the highest pressure", result_.max_pressure, *highest, rounding * *highest);

    if (!expect(result_.forces.contains("film"), "the forces lack the film's")) return;
    const Force& film = result_.forces.at("film");
    expect_near("the film's force", film.normal, loads.load, margin);
    expect_near("the film's pitch moment", film.pitch_moment, loads.pitch_moment + slider.thickness * film.x,
                margin * slider.length);
    expect_near("the film's roll moment", film.roll_moment, loads.roll_moment + slider.thickness * film.y,
                margin * slider.width);
  }

  void check_balance(const Suspension& suspension, const Loads& loads) {
    Force total;
    double gross = loads.absolute;
    for (const auto& [name, force] : result_.forces) {
      total.normal += force.normal;
      total.pitch_moment += force.pitch_moment;
      total.roll_moment += force.roll_moment;
      gross += std::abs(force.normal);
    }
    // The tolerance bounds the relative error of each gap, and a stress can go as the gap's ninth power.
    const double margin = 9 * verdict_.limit * gross;
    const Attitude& attitude = result_.attitude;
    expect_near("the sum of the forces", total.normal, suspension.load, margin);
    expect_near("the sum of the pitch moments", total.pitch_moment,
                suspension.pitch_torque + suspension.pitch_stiffness * (suspension.static_pitch - attitude.pitch),
                margin * problem_.slider.length);
    expect_near("the sum of the roll moments", total.roll_moment,
                suspension.roll_torque + suspension.roll_stiffness * (suspension.static_roll - attitude.roll),
                margin * problem_.slider.width);
  }

  const Case& problem_;
  const Result& result_;
  const Maps& maps_;
  Verdict verdict_;
};

}  // namespace

Verdict verify(const Case& problem, const Result& result, const Maps& maps) {
  return Audit(problem, result, maps).run();
}

}  // namespace airfilm::reference
