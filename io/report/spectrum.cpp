#include "io/report/spectrum.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <complex>
#include <numbers>

namespace airfilm::io::report {
namespace {

using Complex = std::complex<double>;
constexpr double pi = std::numbers::pi;

/// Zeros fill a short history up to this length, which rounds its peaks.
constexpr std::size_t shortest_transform = 1 << 14;
/// Frequencies that differ by less than this share are one point.
constexpr double resolution = 0.004;

/// The discrete Fourier transform, in place, of a power of two of values.
void transform(std::vector<Complex>& values) {
  const std::size_t count = values.size();
  for (std::size_t k = 1, reversed = 0; k < count; ++k) {
    std::size_t bit = count / 2;
    for (; (reversed & bit) != 0; bit /= 2) reversed ^= bit;
    reversed |= bit;
    if (k < reversed) std::swap(values[k], values[reversed]);
  }
  for (std::size_t half = 1; half < count; half *= 2) {
    const Complex turn = std::polar(1.0, -pi / half);
    for (std::size_t start = 0; start < count; start += 2 * half) {
      Complex twiddle = 1;
      for (std::size_t k = start; k < start + half; ++k, twiddle *= turn) {
        const Complex odd = twiddle * values[k + half];
        values[k + half] = values[k] - odd;
        values[k] += odd;
      }
    }
  }
}

/// At as many even times, less the mean, under a Hann window.
std::vector<Complex> windowed(std::span<const double> times, std::span<const double> values) {
  const std::size_t count = times.size();
  std::vector<Complex> even(count);
  const auto window = [&](std::size_t k) { return 1 - std::cos(2 * pi * k / (count - 1)); };
  double sum = 0;
  for (std::size_t k = 0, next = 1; k < count; ++k) {
    const double time = std::lerp(times.front(), times.back(), static_cast<double>(k) / (count - 1));
    while (next + 1 < count && times[next] < time) ++next;
    even[k] = std::lerp(values[next - 1], values[next], (time - times[next - 1]) / (times[next] - times[next - 1]));
    sum += window(k) * even[k].real();
  }
  for (std::size_t k = 0; k < count; ++k) even[k] = window(k) * (even[k] - sum / (count - 1));
  return even;
}

}  // namespace

Series spectrum(std::span<const double> times, std::span<const double> values) {
  std::vector<Complex> waves = windowed(times, values);
  waves.resize(std::bit_ceil(std::max(2 * times.size(), shortest_transform)));
  transform(waves);
  const double steps = static_cast<double>(times.size() - 1), padding = waves.size() / steps;
  const double spacing = 1 / ((times.back() - times.front()) * padding);
  Series series;
  for (auto from = static_cast<std::size_t>(std::ceil(padding)); from < waves.size() / 2;) {
    const std::size_t to = std::min(waves.size() / 2, from + 1 + static_cast<std::size_t>(from * resolution));
    const auto peak = std::max_element(waves.begin() + from, waves.begin() + to,
                                       [](Complex a, Complex b) { return std::norm(a) < std::norm(b); });
    series.add((peak - waves.begin()) * spacing, 2 * std::abs(*peak) / steps);
    from = to;
  }
  return series;
}

}  // namespace airfilm::io::report
