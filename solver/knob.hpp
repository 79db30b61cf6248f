#pragma once
#include <cstdlib>
inline double knob(const char* name, double d) {
  const char* v = getenv(name);
  return v ? atof(v) : d;
}
#define KNOB(n, d)                      \
  ([] {                                 \
    static const double v = knob(n, d); \
    return v;                           \
  }())
