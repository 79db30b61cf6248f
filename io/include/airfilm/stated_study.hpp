#pragma once

// The blocks of a case file that make it a study. Values stay as the file spells them, because their dimension is that
// of the key which they belong to. An empty text is a value that the file does not give.

#include <optional>
#include <string>
#include <vector>

namespace airfilm {

struct SweptKey {
  std::string key;
  std::vector<std::string> values;
  std::string from, to, step;
  std::optional<int> count;
  bool logarithmic = false;
  std::string with;  ///< The swept key with which this one moves in step.
};

struct ScatteredKey {
  std::string key;
  std::string sigma, plus_minus, mean, from, to;
};

struct StatedLimit {
  std::string key;  ///< Of an output, such as "min_gap" or "point_gap.reader".
  std::string min, max;
};

struct StatedTolerance {
  int samples = 0;
  int seed = 0;
  std::vector<ScatteredKey> vary;
  std::vector<StatedLimit> limits;
};

struct StatedTouchdown {
  std::string key, from, to;
  std::optional<double> gap;
  std::string point;
  double tolerance = 1e-4;
};

struct StatedStudy {
  std::vector<SweptKey> sweep;
  std::optional<StatedTolerance> tolerance;
  std::optional<StatedTouchdown> touchdown;
  bool shared_grid = false;

  bool empty() const { return sweep.empty() && !tolerance && !touchdown; }
};

}  // namespace airfilm
