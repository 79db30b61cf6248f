#pragma once

#include <cmath>

#include "airfilm/portable.hpp"

namespace airfilm {

/// A complex number for both back ends, laid out like std::complex. Its arithmetic has no branches, so loops over it
/// vectorise; an infinite part gives NaN where std::complex would recover an infinity.
///
/// GCC 12 keeps a `const` local struct in memory, and then cannot vectorise copies of it: leave `const` off in loops.
template <class T>
struct Complex {
  using value_type = T;
  T re;
  T im;

  Complex() = default;
  AIRFILM_HD constexpr Complex(T real_part, T imaginary_part = T{}) : re(real_part), im(imaginary_part) {}
  template <class U>
  AIRFILM_HD constexpr explicit Complex(const Complex<U>& z) : re(static_cast<T>(z.re)), im(static_cast<T>(z.im)) {}

  AIRFILM_HD constexpr T real() const { return re; }
  AIRFILM_HD constexpr T imag() const { return im; }

  AIRFILM_HD friend Complex operator-(Complex z) { return {-z.re, -z.im}; }
  AIRFILM_HD friend Complex operator+(Complex a, Complex b) { return {a.re + b.re, a.im + b.im}; }
  AIRFILM_HD friend Complex operator+(Complex a, T b) { return {a.re + b, a.im}; }
  AIRFILM_HD friend Complex operator+(T a, Complex b) { return b + a; }
  AIRFILM_HD friend Complex operator-(Complex a, Complex b) { return {a.re - b.re, a.im - b.im}; }
  AIRFILM_HD friend Complex operator-(Complex a, T b) { return {a.re - b, a.im}; }
  AIRFILM_HD friend Complex operator-(T a, Complex b) { return {a - b.re, -b.im}; }
  AIRFILM_HD friend Complex operator*(Complex a, Complex b) {
    return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
  }
  AIRFILM_HD friend Complex operator*(Complex a, T b) { return {a.re * b, a.im * b}; }
  AIRFILM_HD friend Complex operator*(T a, Complex b) { return b * a; }
  AIRFILM_HD friend Complex operator/(Complex a, Complex b) { return a * (T{1} / b); }
  AIRFILM_HD friend Complex operator/(Complex a, T b) { return {a.re / b, a.im / b}; }
  /// Scales the divisor first, so that its square neither overflows nor underflows.
  AIRFILM_HD friend Complex operator/(T a, Complex b) {
    const T scale = T{1} / (std::abs(b.re) + std::abs(b.im));
    Complex unit = b * scale;
    return conj(unit) * (a * scale / norm(unit));
  }
  AIRFILM_HD friend bool operator==(Complex a, Complex b) { return a.re == b.re && a.im == b.im; }

  template <class U>
  AIRFILM_HD Complex& operator+=(U other) {
    return *this = *this + other;
  }
  template <class U>
  AIRFILM_HD Complex& operator-=(U other) {
    return *this = *this - other;
  }
  template <class U>
  AIRFILM_HD Complex& operator*=(U other) {
    return *this = *this * other;
  }
  template <class U>
  AIRFILM_HD Complex& operator/=(U other) {
    return *this = *this / other;
  }

  AIRFILM_HD friend T real(Complex z) { return z.re; }
  AIRFILM_HD friend T imag(Complex z) { return z.im; }
  AIRFILM_HD friend Complex conj(Complex z) { return {z.re, -z.im}; }
  /// The square of the modulus.
  AIRFILM_HD friend T norm(Complex z) { return z.re * z.re + z.im * z.im; }
  AIRFILM_HD friend T abs(Complex z) {
    const T size = std::abs(z.re) + std::abs(z.im);
    const T share = std::abs(z.re) / (size == 0 ? T{1} : size);
    return size * std::sqrt(share * share + (1 - share) * (1 - share));
  }
};

template <class T>
struct RealPart {
  using Type = T;
};
template <class T>
struct RealPart<Complex<T>> {
  using Type = T;
};

/// T for both T and Complex<T>.
template <class T>
using RealOf = typename RealPart<T>::Type;

}  // namespace airfilm
