#pragma once

// The search for the attitude at which the forces balance the suspension.

#include <vector>

#include "airfilm/case.hpp"
#include "solver/forces/loads.hpp"
#include "solver/motion/attitude.hpp"
#include "solver/shape/shape.hpp"

namespace airfilm {

/// Attitudes to start from, in the order to try them. All keep clear of the disk.
std::vector<Attitude> first_guesses(const Case& problem, const Shape& shape);

enum class Approach {
  /// By Newton's steps. Where one is far too long, or would lead to an unstable balance, the slider instead creeps as
  /// if through a thick liquid, which leads only to stable ones.
  settle,
  aim,   ///< By short steps in Newton's direction, stable or not.
  hold,  ///< The attitude stays.
};

struct Move {
  Vector3 change{};
  double size = 0;       ///< The largest relative change of the gap.
  bool whole = false;    ///< It is Newton's own step, towards a stable balance.
  double imbalance = 0;  ///< Before the move, in newtons.
};

/// The next move of a flying slider.
Move next_move(const Case& problem, const Shape& shape, const Attitude& attitude, const LowestPoint& lowest,
               const Loads& loads, Approach approach);

}  // namespace airfilm
