#pragma once

#include <limits>
#include <optional>
#include <vector>

#include "solver/steady/flying.hpp"

namespace airfilm {

/// Where a search for the balance starts, and how it goes on.
struct Attempt {
  Attitude start;
  Approach approach = Approach::hold;
  bool given_up = false;  ///< It seeks no balance any more, only a film for the next grid.
};

/// The attempts to balance a slider on one grid, each made when the one before has failed. It first settles from each
/// guess. A balance with a narrow basin escapes that, so it then aims from the attitude that came closest. At last it
/// holds that attitude, so that a finer grid, which may have the balance, is adapted to it.
class Attempts {
 public:
  Attempts() = default;
  Attempts(std::vector<Attitude> guesses, Approach approach, bool may_hold)
      : guesses_(std::move(guesses)), approach_(approach), may_hold_(may_hold) {}

  void visit(const Attitude& attitude, double imbalance) {
    if (imbalance < least_imbalance_) closest_ = attitude, least_imbalance_ = imbalance;
  }

  std::optional<Attempt> next() {
    const std::size_t number = made_++;
    if (number < guesses_.size()) return Attempt{guesses_[number], approach_};
    if (closest_ && number == guesses_.size()) return Attempt{*closest_, Approach::aim};
    if (closest_ && number == guesses_.size() + 1 && may_hold_) return Attempt{*closest_, Approach::hold, true};
    return {};
  }

 private:
  std::vector<Attitude> guesses_;
  Approach approach_ = Approach::hold;
  bool may_hold_ = false;
  std::size_t made_ = 0;
  std::optional<Attitude> closest_;
  double least_imbalance_ = std::numeric_limits<double>::infinity();
};

}  // namespace airfilm
