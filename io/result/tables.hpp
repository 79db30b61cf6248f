#pragma once

// What the summary and the report both tabulate.

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "airfilm/case.hpp"
#include "airfilm/result.hpp"

namespace airfilm::io {

/// Each force of the result by its name, then that of the suspension if there is one, and then their sum.
std::vector<std::pair<std::string, Force>> force_balance(const Case& problem, const Result& result);

/// A change of a sensitivity's parameter that designers think in: as text, and in SI units.
std::pair<std::string, double> usual_change(std::string_view key);

}  // namespace airfilm::io
