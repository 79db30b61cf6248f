#include "io/study/design.hpp"

#include <algorithm>
#include <numeric>

#include "io/case/values.hpp"
#include "io/words.hpp"

namespace airfilm::io {

namespace {

using Role = StudyVariable::Role;

/// As for the key itself: a bare 0.5 for a grid's tolerance is more likely meant in %.
void refuse_large_fractions(const Sweep& sweep, const CaseFile& file) {
  const double largest = std::ranges::max(sweep.values);
  require(sweep.shown_unit == "%" || largest <= bare_limit_of(file, sweep.key), "sweep: ", largest, " is large for ",
          cited(sweep.key), "; write it in %");
}

}  // namespace

Design::Design(const CaseFile& file) : file_(file), plain_(file) {
  plain_.study = {};
  located([&] { return file.name; },
          [&] {
            require(!file.study.empty(), "a study needs a sweep, a tolerance or a touchdown");
            require(!file.stated.transient, "a transient cannot be part of a study; run each on its own");
            std::vector<Input> changed;
            const auto once = [&](const Input& input) {
              require(std::ranges::none_of(changed, [&](const Input& other) { return other.is(input.key); }),
                      "the study changes ", cited(input.key), " twice");
              const bool moves_nodes =
                  input.is("slider.length") || input.is("slider.width") || input.key.starts_with("grid");
              require(!(file.study.shared_grid && moves_nodes), "grid.shared leaves no room for a change of ",
                      cited(input.key));
              changed.push_back(input);
            };
            for (const SweptKey& stated : file.study.sweep) once(sweeps_.emplace_back(Sweep::of(stated, file)));
            for (const Sweep& sweep : sweeps_) refuse_large_fractions(sweep, file);
            if (file.study.touchdown) once(approach_.emplace(Approach::of(*file.study.touchdown, file)));
            if (const auto& tolerance = file.study.tolerance) {
              require(tolerance->samples >= 1 && static_cast<std::size_t>(tolerance->samples) <= most_cases,
                      "tolerance.samples must be from 1 to ", most_cases, ", not ", tolerance->samples);
              require(!tolerance->vary.empty(), "tolerance.vary names no key");
              samples_ = tolerance->samples;
              changed.erase(changed.begin(), changed.begin() + std::ssize(sweeps_));  // A swept key may also scatter.
              for (const ScatteredKey& each : tolerance->vary) once(scatters_.emplace_back(Scatter::of(each, file)));
              for (const Scatter& each : scatters_) {
                require(!each.mean || swept(each.key) == nullptr, cited(each.key),
                        " scatters about its swept values, so give it a sigma or a plus_minus, and no mean or ends");
              }
              for (const StatedLimit& each : tolerance->limits) limits_.push_back(Limit::of(each, file));
            }
            arrange_sweeps();
          });
  try_the_ends();
}

const Sweep* Design::swept(const std::string& key) const {
  const auto found = std::ranges::find_if(sweeps_, [&](const Sweep& sweep) { return sweep.is(key); });
  return found != sweeps_.end() ? &*found : nullptr;
}

/// Numbers the cases, with the samples fastest and the first swept key slowest.
void Design::arrange_sweeps() {
  double count = static_cast<double>(std::max<std::size_t>(samples_, 1));
  for (auto sweep = sweeps_.rbegin(); sweep != sweeps_.rend(); ++sweep) {
    if (sweep->axis != sweep->key) continue;
    sweep->repeat = static_cast<std::size_t>(std::min<double>(count, most_cases));
    count *= static_cast<double>(sweep->values.size());
  }
  require(count <= most_cases, "the study has ", count, " cases; the limit is ", most_cases);
  size_ = static_cast<std::size_t>(count);

  for (Sweep& sweep : sweeps_) {
    const Sweep* leader = swept(sweep.axis);
    require(leader != nullptr && leader->axis == leader->key, "sweep: ", cited(sweep.key), " is to move with ",
            cited(sweep.axis), ", which must be a swept key that moves with no other");
    require(leader->values.size() == sweep.values.size(), "sweep: ", cited(sweep.key), " has ", sweep.values.size(),
            " values, but moves with ", cited(leader->key), ", which has ", leader->values.size());
    sweep.axis = leader->key;
    sweep.repeat = leader->repeat;
  }
  require(case_axes().size() <= most_sweep_axes, "the study has more than the limit of ", most_sweep_axes, " axes");
}

/// Refuses a study whose sweep starts or ends at a bad case. One between, or a bad sample, is only a failed case.
void Design::try_the_ends() const {
  const auto attempt = [&](std::size_t index) {
    CaseFile file = swept_to(index);
    for (const Scatter& scatter : scatters_) {
      CaseFile(file).set(scatter.key, drawn(scatter, index));  // A whole number cannot scatter.
      if (scatter.mean) file.set(scatter.key, *scatter.mean);
    }
    if (!approach_) return static_cast<void>(file.resolve());
    for (const double end : {approach_->search.from, approach_->search.to}) {
      file.set(approach_->key, end);
      file.resolve();
    }
  };
  attempt(0);
  for (const Sweep& sweep : sweeps_) attempt((sweep.values.size() - 1) * sweep.repeat);
}

void Design::settle_grid(const Device& device) {
  if (!file_.study.shared_grid) return;
  const Result result = located([] { return "the case that gives grid.shared its nodes"; },
                                [&] { return Solver(device).solve(plain_.resolve()); });
  plain_.stated.grid = {.x = result.x, .y = result.y};
}

CaseFile Design::swept_to(std::size_t index) const {
  CaseFile file = plain_;
  for (const Sweep& sweep : sweeps_) file.set(sweep.key, sweep.at(index));
  return file;
}

double Design::drawn(const Scatter& scatter, std::size_t index) const {
  return scatter.draw(file_.study.tolerance->seed, index % samples_,
                      scatter.mean ? *scatter.mean : swept(scatter.key)->at(index));
}

Case Design::case_at(std::size_t index, std::optional<double> value) const {
  CaseFile file = swept_to(index);
  for (const Scatter& scatter : scatters_) file.set(scatter.key, drawn(scatter, index));
  if (value) file.set(approach_->key, *value);
  return file.resolve();
}

std::vector<std::string> Design::case_axes() const {
  std::vector<std::string> axes;
  for (const Sweep& sweep : sweeps_) {
    if (sweep.axis == sweep.key) axes.push_back(sweep.key);
  }
  if (samples_ > 0) axes.emplace_back("sample");
  return axes;
}

std::vector<StudyVariable> Design::inputs() const {
  std::vector<StudyVariable> variables;
  variables.reserve(sweeps_.size() + 1 + scatters_.size());
  for (const Sweep& sweep : sweeps_) {
    variables.push_back(sweep.variable(sweep.axis == sweep.key ? Role::axis : Role::input, {sweep.axis}, sweep.values));
  }
  if (samples_ == 0) return variables;
  std::vector<double> numbers(samples_);
  std::iota(numbers.begin(), numbers.end(), 0);
  variables.push_back({Role::axis, "sample", "1", "number of the sample", {"sample"}, numbers, {}, "1"});
  for (const Scatter& scatter : scatters_) {
    std::vector<double> values(scatter.mean ? samples_ : size_);
    for (std::size_t index = 0; index < values.size(); ++index) values[index] = drawn(scatter, index);
    variables.push_back(scatter.variable(Role::input, scatter.mean ? std::vector<std::string>{"sample"} : case_axes(),
                                         std::move(values)));
    if (swept(scatter.key) != nullptr) variables.back().name += ".drawn";
  }
  return variables;
}

}  // namespace airfilm::io
