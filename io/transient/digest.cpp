#include <algorithm>

#include "airfilm/transient_file.hpp"
#include "io/transient/layout.hpp"

namespace airfilm {

std::string Ending::status_name() const { return std::string(io::status_names.at(static_cast<std::size_t>(status))); }

void TransientDigest::add(const Sample& sample) {
  if (sample.number == 0 || sample.min_gap.height < lowest.min_gap.height) lowest = sample;
  max_pressure = std::max(max_pressure, sample.max_pressure);
  last = sample;
}

}  // namespace airfilm
