#pragma once

#include <string>
#include <vector>

#include "airfilm/case_file.hpp"

namespace airfilm::io {

/// A sentence for each setting that is allowed, but has no effect or not the one that its author is likely to mean.
std::vector<std::string> cautions(const CaseFile& file, const Overrides& overrides);

}  // namespace airfilm::io
