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
  /// `failed` grids before this one had no balance.
  Attempts(std::vector<Attitude> guesses, Approach approach, int failed, bool last_grid)
      : guesses_(std::move(guesses)), approach_(approach), failed_(failed), last_grid_(last_grid) {
    if (failed >= 3) guesses_.resize(1);
  }

  /// `gross` is the film's lift plus its suction.
  void visit(const Attitude& attitude, double imbalance, double gross) {
    if (!(imbalance < least_imbalance_)) return;
    closest_ = attitude;
    least_imbalance_ = imbalance;
    near_miss_ = imbalance < 0.01 * gross;
  }

  bool near_miss() const { return near_miss_; }
  /// Three grids are tried in any case, and two more while the grid's error could explain the miss.
  bool deserves_finer_grid() const { return !last_grid_ && failed_ < (near_miss_ ? 4 : 2); }

  std::optional<Attempt> next() {
    const std::size_t number = made_++;
    if (number < guesses_.size()) return Attempt{guesses_[number], approach_};
    if (closest_ && number == guesses_.size()) return Attempt{*closest_, Approach::aim};
    if (closest_ && number == guesses_.size() + 1 && deserves_finer_grid())
      return Attempt{*closest_, Approach::hold, true};
    return {};
  }

 private:
  std::vector<Attitude> guesses_;
  Approach approach_ = Approach::hold;
  int failed_ = 0;
  bool last_grid_ = false;
  bool near_miss_ = false;
  std::size_t made_ = 0;
  std::optional<Attitude> closest_;
  double least_imbalance_ = std::numeric_limits<double>::infinity();
};

}  // namespace airfilm
