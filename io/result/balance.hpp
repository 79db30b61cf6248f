#pragma once

#include <string>
#include <utility>
#include <vector>

#include "airfilm/case.hpp"
#include "airfilm/result.hpp"

namespace airfilm::io {

/// Each force of the result by its name, then that of the suspension if there is one, and then their sum.
std::vector<std::pair<std::string, Force>> force_balance(const Case& problem, const Result& result);

}  // namespace airfilm::io
