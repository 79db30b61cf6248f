#pragma once

// The small changes of a flying case from which its sensitivities are made.

#include <functional>
#include <string>
#include <vector>

#include "airfilm/case.hpp"

namespace airfilm {

struct Variation {
  /// What must be worked out anew.
  enum class Reach { suspension, attitude, conditions, relief, etching };

  std::string key;
  Reach reach;
  double step;
  std::function<void(Case&)> apply;
};

/// The case at its flying attitude, with every depth an etch. This is what the variations apply to.
Case in_flight(const Case& problem, const Attitude& attitude);

/// z, pitch and roll, and then the parameters. All cases have the same reach at the same place in their lists, and the
/// reach rises along a list, apart from that of the suspension.
std::vector<Variation> variations_of(const Case& problem, const Case& flying);

}  // namespace airfilm
