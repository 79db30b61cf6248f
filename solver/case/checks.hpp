#pragma once

// The parts that `check` is made of. Each throws Fault::bad_input; `key` is the parts of the case file's key.

#include <cmath>
#include <cstddef>

#include "airfilm/case.hpp"
#include "kernels/text.hpp"

namespace airfilm {

template <class... Key>
void require_finite(double value, const Key&... key) {
  require(std::isfinite(value), key..., " must be a finite number, not ", value);
}

template <class... Key>
void require_positive(double value, const Key&... key) {
  require_finite(value, key...);
  require(value > 0, key..., " must be positive, not ", value);
}

template <class... Key>
void require_not_negative(double value, const Key&... key) {
  require_finite(value, key...);
  require(value >= 0, key..., " must not be negative, but is ", value);
}

/// Ends included.
template <class... Key>
void require_between(double value, double least, double most, const Key&... key) {
  require(value >= least && value <= most, key..., " must be between ", least, " and ", most, ", not ", value);
}

template <class... Key>
void require_at_most(std::size_t count, std::size_t limit, const char* things, const Key&... key) {
  require(count <= limit, key..., " has ", count, " ", things, "; the limit is ", limit);
}

void check_slider(const Slider& slider);
void check_disk(const Disk& disk);
void check_attitude(const Attitude& attitude, const char* key);
void check_transient(const Transient& transient, const Case& problem);

/// Allows for rounding.
void require_on_slider(const Slider& slider, Point point, const std::string& key);

}  // namespace airfilm
