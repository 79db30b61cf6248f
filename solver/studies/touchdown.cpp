#include <algorithm>
#include <cmath>

#include "airfilm/study.hpp"
#include "kernels/text.hpp"
#include "solver/steady/steady_solver.hpp"

namespace airfilm {
namespace {

using End = Touchdown::End;
using Step = Touchdown::Step;

/// The path has at least this many steps over the whole range, so that it can be drawn.
constexpr int least_steps = 16;
/// A step that changes a gap by more than this share may have jumped to another balance, and is taken again, shorter.
constexpr double longest_move = 0.3;
/// A solve whose least gap falls below this share of the last step's has left the path, and is cut short.
constexpr double deepest_fall = 0.55;
constexpr int most_solves = 1000;

/// Natural continuation. Near a fold, where the flying balance meets an unstable one and both vanish, its steps halve.
class Follower {
 public:
  Follower(const std::function<Case(double)>& case_at, const TouchdownSearch& search, const Device& device,
           const Progress& progress)
      : case_at_(case_at), search_(search), progress_(progress), executor_(Executor::on(device)), steady_(*executor_) {}

  Touchdown run() && {
    start();
    const double range = search_.to - search_.from;
    double stride = range / least_steps;
    for (int solves = 0; solves < most_solves; ++solves) {
      const Step& last = path_.steps.back();
      if (last.value == search_.to) return finish(End::range_ends, "");
      const bool arrives = std::abs(search_.to - last.value) <= 1.001 * std::abs(stride);
      if (arrives) stride = search_.to - last.value;
      const double value = arrives ? search_.to : last.value + stride;

      Outcome outcome = solve_near(value, predicted(value));
      const Error* error = std::get_if<Error>(&outcome);
      const double move = error != nullptr ? 0 : distance(last.result, std::get<Result>(outcome));
      if (error != nullptr || move > longest_move) {
        const bool closed_in = std::abs(stride) <= precision() / 4;
        if (error == nullptr) barrier_ = {value, jump(std::get<Result>(outcome))};
        if (closed_in) return error != nullptr ? end_at(*error) : finish(End::flight_ends, barrier_.cause);
        stride /= 2;
        continue;
      }
      Step step{value, std::get<Result>(std::move(outcome))};
      if (search_.gap && excess(step) * excess(last) <= 0) return close_in(std::move(step));
      path_.steps.push_back(std::move(step));
      if (move < longest_move / 3 && 2 * std::abs(stride) <= std::abs(range) / least_steps) stride *= 2;
    }
    throw Error(Fault::no_answer, text("the search for touchdown has not ended after ", most_solves, " solves"));
  }

 private:
  double precision() const { return search_.tolerance * std::abs(search_.to - search_.from); }

  void start() {
    problem_ = case_at_(search_.from);
    check(search_, problem_);
    Outcome outcome = std::move(steady_.solve({&problem_, 1}, progress_)[0]);
    if (const Error* error = std::get_if<Error>(&outcome)) {
      throw Error(error->fault(), text("at the start of the search for touchdown: ", error->what()));
    }
    path_.steps.push_back({search_.from, std::get<Result>(std::move(outcome))});
  }

  Outcome solve_near(double value, const Attitude& guess) {
    const Result& last = path_.steps.back().result;
    problem_ = case_at_(value);
    check(problem_);
    // A grid that chose its own size at each step would put jumps into the path.
    if (problem_.grid.refines()) {
      problem_.grid.tolerance.reset();
      problem_.grid.nodes = {static_cast<int>(last.x.size()), static_cast<int>(last.y.size())};
    }
    // From above, the slider meets the flying balance before the unstable one under it.
    const Shape shape(problem_.slider);
    problem_.attitude = guess;
    problem_.attitude->height += std::max(0.0, last.min_gap.height - shape.lowest(guess).height);

    std::optional<Point> fell_at;
    const auto watch = [&](const Iteration& step) {
      const LowestPoint lowest = shape.lowest(step.attitude);
      if (lowest.height < deepest_fall * last.min_gap.height) fell_at = lowest.at;
      return !fell_at && (!progress_ || progress_(step));
    };
    try {
      Outcome outcome = std::move(steady_.solve({&problem_, 1}, watch, Run::Search::near_guess)[0]);
      if (steady_.cannot_fly(0)) barrier_ = {value, std::get<Error>(outcome).what()};
      return outcome;
    } catch (const Error&) {
      if (!fell_at) throw;
      barrier_ = {value, "the slider falls to the disk at " + place(*fell_at)};
      return Error(Fault::no_answer, barrier_.cause);
    }
  }

  /// A solve that merely fails to converge does not show that flight ends.
  Touchdown end_at(const Error& failure) {
    const double reached = path_.steps.back().value;
    if (std::abs(barrier_.value - reached) <= precision()) return finish(End::flight_ends, barrier_.cause);
    throw Error(failure.fault(),
                text("the search for touchdown cannot get beyond ", reached, ", in SI units: ", failure.what()));
  }

  static Attitude between(const Step& a, const Step& b, double value) {
    const double t = (value - a.value) / (b.value - a.value);
    const Attitude &from = a.result.attitude, &to = b.result.attitude;
    return {std::lerp(from.height, to.height, t), std::lerp(from.pitch, to.pitch, t), std::lerp(from.roll, to.roll, t)};
  }

  Attitude predicted(double value) const {
    const std::vector<Step>& steps = path_.steps;
    return steps.size() < 2 ? steps.back().result.attitude : between(steps[steps.size() - 2], steps.back(), value);
  }

  /// The largest relative change of the least gap, or of the gap at the slider's leading edge.
  double distance(const Result& from, const Result& to) const {
    const auto wedge = [&](const Result& result) {
      return result.min_gap.height + std::abs(result.attitude.pitch) * problem_.slider.length +
             std::abs(result.attitude.roll) * problem_.slider.width;
    };
    return std::max(std::abs(std::log(to.min_gap.height / from.min_gap.height)),
                    std::abs(std::log(wedge(to) / wedge(from))));
  }

  std::string jump(const Result& beyond) const {
    return text("the slider jumps from a least gap of ", 1e9 * path_.steps.back().result.min_gap.height,
                " nm to one of ", 1e9 * beyond.min_gap.height, " nm");
  }

  /// By how much the watched gap is above the wanted one.
  double excess(const Step& step) const {
    const std::vector<Probe>& probes = step.result.points_of_interest;
    const double gap = search_.point.empty() ? step.result.min_gap.height
                                             : std::ranges::find(probes, search_.point, &Probe::name)->gap;
    return gap - *search_.gap;
  }

  /// Finds the wanted gap between the last step and one beyond, by the Illinois form of false position.
  Touchdown close_in(Step latest) {
    Step other = path_.steps.back();
    for (double weight = 1; excess(latest) != 0;) {
      const double share = excess(latest) / (excess(latest) - weight * excess(other));
      const double value = std::lerp(latest.value, other.value, share);
      if (std::abs(value - latest.value) <= precision() / 2) break;
      Outcome outcome = solve_near(value, between(other, latest, value));
      if (const Error* error = std::get_if<Error>(&outcome)) throw *error;
      Step step{value, std::get<Result>(std::move(outcome))};
      const bool crossed = excess(step) * excess(latest) < 0;
      weight = crossed ? 1 : weight / 2;
      if (crossed) other = std::move(latest);
      latest = std::move(step);
    }
    if (latest.value != path_.steps.back().value) path_.steps.push_back(std::move(latest));
    return finish(End::gap_reached, "");
  }

  Touchdown finish(End end, std::string cause) {
    path_.end = end;
    path_.cause = std::move(cause);
    return std::move(path_);
  }

  const std::function<Case(double)>& case_at_;
  const TouchdownSearch& search_;
  const Progress& progress_;
  std::unique_ptr<Executor> executor_;
  SteadySolver steady_;
  Case problem_;
  Touchdown path_;
  /// The latest value at which the slider left the path, and how.
  struct {
    double value = NAN;
    std::string cause;
  } barrier_;
};

}  // namespace

void check(const TouchdownSearch& search, const Case& problem) {
  require(problem.suspension.has_value(), "a search for touchdown needs a suspension");
  require(std::isfinite(search.to - search.from) && search.to != search.from,
          "touchdown.from and touchdown.to must be finite, and differ");
  require(search.tolerance >= 1e-9 && search.tolerance < 1, "touchdown.tolerance must be from 1e-9 to below 1, not ",
          search.tolerance);
  require(!search.gap || *search.gap > 0, "touchdown.gap must be positive");
  require(search.point.empty() || search.gap, "touchdown.point needs a touchdown.gap");
  require(search.point.empty() ||
              std::ranges::count(problem.slider.points_of_interest, search.point, &NamedPoint::name) > 0,
          "touchdown.point is not the name of one of slider.points_of_interest");
}

Touchdown find_touchdown(const std::function<Case(double)>& case_at, const TouchdownSearch& search,
                         const Device& device, const Progress& progress) {
  return Follower(case_at, search, device, progress).run();
}

}  // namespace airfilm
