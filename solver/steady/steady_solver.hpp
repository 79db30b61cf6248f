#pragma once

#include <map>
#include <memory>
#include <span>
#include <vector>

#include "airfilm/solver.hpp"
#include "solver/steady/run.hpp"
#include "solver/steady/stage.hpp"

namespace airfilm {

/// Solves a batch of cases of one Layout in the same launches, from the coarsest grid to each case's last.
class SteadySolver {
 public:
  explicit SteadySolver(Executor& executor) : executor_(executor) {}

  /// A case that is bad or has no answer stops no other. The cases must outlive any use of `run`.
  std::vector<Outcome> solve(std::span<const Case> cases, const Progress& progress,
                             Run::Search search = Run::Search::anywhere);

  /// Of a case that the last solve answered: the grid that holds its fields, and its iteration.
  Stage& stage_of(int c) const { return *last_stage_[c]; }
  const Run& run(int c) const { return *runs_[c]; }
  /// Of a case that it did not answer: whether that is for want of a stable balance.
  bool cannot_fly(int c) const { return runs_[c] && runs_[c]->cannot_fly(); }

 private:
  struct FlowRates {
    Rarefaction rarefaction;
    double accommodation;
    Buffer<double> table;
  };

  void admit(std::span<const Case> cases, Run::Search search);
  const double* flow_rates(const Gas& gas);
  Stage& stage(std::size_t number);
  void enter(std::size_t number);
  void iterate(Stage& stage, const Progress& progress);
  void take_step(Stage& stage);
  bool conclude(Stage& stage);
  void analyse(Stage& stage, std::vector<int> cases);
  void differentiate(Stage& stage, const std::vector<int>& cases);

  bool is(std::size_t c, Run::State state) const { return runs_[c] && runs_[c]->is(state); }
  std::vector<int> cases_that_are(Run::State state) const;
  /// Makes the iterating cases active; with `frozen`, only those that want it.
  void set_conditions(Stage& stage, bool frozen = false);

  Executor& executor_;
  Layout layout_;
  std::size_t capacity_ = 0;  ///< The cases that the stages have room for.
  std::vector<std::unique_ptr<Stage>> stages_;
  std::vector<FlowRates> flow_rates_;
  std::vector<Buffer<std::byte>> shape_tables_;
  Buffer<ShapeView> shapes_;

  std::vector<std::optional<Run>> runs_;
  std::vector<Conditions> conditions_;
  std::vector<ForceLaws> laws_;
  std::vector<Stage*> last_stage_;
  std::vector<Outcome> outcomes_;
};

}  // namespace airfilm
