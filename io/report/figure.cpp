#include "io/report/figure.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

#include "io/words.hpp"

namespace airfilm::io::report {
namespace {

/// The cell that holds a position, and how far across it that lies.
std::pair<std::size_t, double> locate(const std::vector<double>& nodes, double position) {
  const std::size_t cell = std::upper_bound(nodes.begin() + 1, nodes.end() - 1, position) - nodes.begin() - 1;
  return {cell, std::clamp((position - nodes[cell]) / (nodes[cell + 1] - nodes[cell]), 0.0, 1.0)};
}

std::string quoted(const std::string& words) {
  std::string out;
  for (const char letter : json_string(printable(words))) out += letter == '<' ? "\\u003c" : std::string(1, letter);
  return out;
}

std::string listed(const std::vector<double>& values, int digits) {
  std::string list;
  for (const double value : values) {
    if (!list.empty()) list += ',';
    list += std::isfinite(value) ? fmt::format("{:.{}g}", value, digits) : "null";
  }
  return '[' + list + ']';
}

/// Five bits a letter, lowest first; a sixth says that more follow.
void append_count(std::string& out, std::uint32_t count) {
  constexpr char letters[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  for (; count >= 32; count /= 32) out += letters[32 + count % 32];
  out += letters[count];
}

/// A signed float with 11 bits of mantissa, as an integer that rises with it.
std::int32_t rounded(double value) {
  const auto bits = std::bit_cast<std::uint32_t>(static_cast<float>(std::fmin(std::abs(value), 1e38)));
  const auto size = static_cast<std::int32_t>((bits + (1U << 11)) >> 12);
  return value < 0 ? -size : size;
}

/// About a letter for each value, or less: what the three neighbours before it fail to predict, with a zero followed
/// by the number of further zeros.
std::string packed(const Lattice& lattice) {
  const std::size_t nx = lattice.x.size(), count = lattice.values.size();
  std::vector<std::int32_t> misses(count);
  std::ranges::transform(lattice.values, misses.begin(), rounded);
  for (const std::size_t step : {nx, std::size_t{1}}) {
    for (std::size_t k = count; k-- > step;) misses[k] -= misses[k - step];
  }
  std::string out;
  for (auto next = misses.begin(); next != misses.end();) {
    const std::int32_t miss = *next++;
    append_count(out, miss < 0 ? -2 * miss - 1 : 2 * miss);
    if (miss != 0) continue;
    const auto end = std::find_if(next, misses.end(), [](std::int32_t each) { return each != 0; });
    append_count(out, end - next);
    next = end;
  }
  return out;
}

std::string described(const Field& field) {
  constexpr const char* palettes[] = {"metal", "pale", "sequential", "diverging"};
  return fmt::format(R"({{"label":{},"palette":"{}","knee":{},"x":{},"y":{},"packed":"{}"}})", quoted(field.label),
                     palettes[static_cast<int>(field.palette)], std::isfinite(field.knee) ? field.knee : 0,
                     listed(field.lattice.x, 8), listed(field.lattice.y, 8), packed(field.lattice));
}

std::string described(const Series& series) {
  constexpr const char* styles[] = {"line", "marked",  "dots",   "bars", "limit",
                                    "rail", "outline", "arrows", "mesh", "mark"};
  const int digits = series.style == Series::Style::arrows ? 4 : 7;
  return fmt::format(R"({{"name":{},"style":"{}","x":{},"y":{}}})", quoted(series.name),
                     styles[static_cast<int>(series.style)], listed(series.x, digits), listed(series.y, digits));
}

std::string described(const Scale& scale) {
  return fmt::format(R"({{"label":{},"log":{}}})", quoted(scale.label), scale.log);
}

}  // namespace

std::string Shown::label(const std::string& quantity) const {
  return name.empty() ? quantity : quantity + " (" + name + ")";
}

std::string Shown::number(double si) const { return fmt::format("{:.5g}", si * per_si + 0.0); }

std::string Shown::with_unit(double si) const { return name.empty() ? number(si) : number(si) + ' ' + name; }

std::vector<double> Shown::operator()(std::span<const double> si) const {
  std::vector<double> values(si.begin(), si.end());
  for (double& value : values) value *= per_si;
  return values;
}

double Lattice::at(double along, double across) const {
  const auto [i, s] = locate(x, along);
  const auto [j, t] = locate(y, across);
  const double *low = &values[j * x.size() + i], *high = low + x.size();
  return (1 - t) * ((1 - s) * low[0] + s * low[1]) + t * ((1 - s) * high[0] + s * high[1]);
}

void Series::add(double at, double value) {
  x.push_back(at);
  y.push_back(value);
}

void Series::lift() { add(NAN, NAN); }

std::string figure_json(const Figure& figure) {
  std::string series;
  for (const Series& each : figure.series) series.append(series.empty() ? "" : ",").append(described(each));
  return fmt::format(R"({{"title":{},"plan":{},"x":{},"y":{},"series":[{}],"field":{}}})", quoted(figure.title),
                     figure.plan, described(figure.x), described(figure.y), series,
                     figure.field ? described(*figure.field) : "null");
}

Series envelope(std::string name, std::span<const double> x, std::span<const double> y) {
  constexpr std::size_t stretches = most_envelope_points / 2 - 1;
  if (x.size() <= most_envelope_points) return {std::move(name), {x.begin(), x.end()}, {y.begin(), y.end()}};
  std::vector<std::size_t> kept{0};
  for (std::size_t k = 0; k < stretches; ++k) {
    const auto [least, most] =
        std::minmax_element(y.begin() + k * y.size() / stretches, y.begin() + (k + 1) * y.size() / stretches);
    kept.push_back(std::min(least, most) - y.begin());
    kept.push_back(std::max(least, most) - y.begin());
  }
  kept.push_back(x.size() - 1);
  return {std::move(name), picked(x, kept), picked(y, kept)};
}

std::vector<std::size_t> spread_indices(std::size_t count, std::size_t most) {
  std::vector<std::size_t> indices;
  const std::size_t stride = count <= most ? 1 : (count - 2) / (most - 1) + 1;
  for (std::size_t i = 0; i + 1 < count; i += stride) indices.push_back(i);
  if (count > 0) indices.push_back(count - 1);
  return indices;
}

std::vector<double> picked(std::span<const double> values, std::span<const std::size_t> indices) {
  std::vector<double> chosen(indices.size());
  std::ranges::transform(indices, chosen.begin(), [&](std::size_t i) { return values[i]; });
  return chosen;
}

}  // namespace airfilm::io::report
