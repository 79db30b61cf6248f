#pragma once

#include <span>

#include "io/report/figure.hpp"

namespace airfilm::io::report {

/// The amplitude against the frequency of a history whose times rise, evenly or not. A steady sine wave gives a peak of
/// its own amplitude. The frequencies are thinned for a logarithmic axis, and the peaks stay.
Series spectrum(std::span<const double> times, std::span<const double> values);

}  // namespace airfilm::io::report
