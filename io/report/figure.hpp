#pragma once

// What a figure shows. The page's script, figures.js, draws it.

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace airfilm::io::report {

/// A unit in which to show values.
struct Shown {
  std::string name;
  double per_si = 1;

  /// Such as "Gap (nm)".
  std::string label(const std::string& quantity) const;
  /// Five digits, without the unit.
  std::string number(double si) const;
  std::string with_unit(double si) const;
  std::vector<double> operator()(std::span<const double> si) const;
};

namespace shown {
inline const Shown plain{"", 1}, percent{"%", 100}, nm{"nm", 1e9}, um{"µm", 1e6}, urad{"µrad", 1e6}, kpa{"kPa", 1e-3},
    mn{"mN", 1e3}, unm{"µN·m", 1e6}, khz{"kHz", 1e-3}, us{"µs", 1e6};
}

/// Values at the crossings of rising x and y, as rows along x.
struct Lattice {
  std::vector<double> x, y, values;

  /// Bilinear; beyond the lattice, the value at its edge.
  double at(double along, double across) const;
};

/// A colour map, in the units that it is shown in.
struct Field {
  enum class Palette { metal, pale, sequential, diverging };  ///< The last is white at zero.
  Lattice lattice;
  std::string label;
  Palette palette = Palette::sequential;
  double knee = 0;  ///< Colours are linear in values smaller than this and logarithmic beyond; zero for all linear.
};

/// A value that is not finite breaks a line.
struct Series {
  enum class Style {
    line,
    marked,  ///< A line with a dot at each value.
    dots,
    bars,  ///< x holds the bins' edges, and so one value more than y.
    limit,
    rail,     ///< A polygon with its corners.
    outline,  ///< A faint polygon.
    arrows,
    mesh,
    mark,  ///< Points with the series' name beside them.
  };
  std::string name;
  std::vector<double> x, y;
  Style style = Style::line;

  void add(double at, double value);
  /// Ends a line, so that the next point starts another.
  void lift();
};

struct Scale {
  std::string label;
  bool log = false;
};

struct Figure {
  std::string title, caption;
  Scale x, y;
  std::vector<Series> series;
  std::optional<Field> field;
  bool plan = false;  ///< A view of the slider, with one scale along both axes.
};

/// The figure for figures.js, with no '<' in it.
std::string figure_json(const Figure& figure);

inline constexpr std::size_t most_envelope_points = 1400;
/// A line that looks like the whole. Of a longer one, the least and the greatest value of each stretch stay.
Series envelope(std::string name, std::span<const double> x, std::span<const double> y);

/// At most `most` evenly spaced indices below `count`, with the first and the last.
std::vector<std::size_t> spread_indices(std::size_t count, std::size_t most);
std::vector<double> picked(std::span<const double> values, std::span<const std::size_t> indices);

}  // namespace airfilm::io::report
