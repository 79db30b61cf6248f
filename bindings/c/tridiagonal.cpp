#include <algorithm>

#include "bindings/c/handles.hpp"

using namespace airfilm;
using namespace airfilm::c;
using namespace airfilm::tridiagonal;

namespace {

Layout layout_of(int dimensions, const int64_t* shape, const int64_t* strides) {
  Layout layout{{shape, shape + dimensions}};
  if (strides != nullptr) layout.strides.assign(strides, strides + dimensions);
  return layout;
}

template <class Handle, class Action>
int use(Handle* handle, const Action& action) noexcept {
  return status_of([&] { action(given(handle, "the plan").plan); });
}

}  // namespace

int airfilm_tridiagonal_create(airfilm_tridiagonal** plan, const airfilm_device* device, int element, int dimensions,
                               const int64_t* shape, const int64_t* strides, const int64_t* band_strides, int axis,
                               int flags) {
  return create(plan, [&] {
    require(dimensions >= 1 && dimensions <= most_dimensions, "arrays have from 1 to ", most_dimensions,
            " dimensions, not ", dimensions);
    require((flags & ~(AIRFILM_PERIODIC | AIRFILM_TRANSPOSED | AIRFILM_FACTORED)) == 0, flags, " is no sum of flags");
    Problem problem = Problem::uniform(enumerated(element, Element::complex128, "a type of element"),
                                       layout_of(dimensions, &given(shape, "shape"), strides), axis);
    if (band_strides != nullptr) {
      problem.lower = problem.diagonal = problem.upper = layout_of(dimensions, shape, band_strides);
    }
    problem.periodic = (flags & AIRFILM_PERIODIC) != 0;
    problem.transposed = (flags & AIRFILM_TRANSPOSED) != 0;
    problem.factored = (flags & AIRFILM_FACTORED) != 0;
    return Plan(device_from(&given(device, "device")), problem);
  });
}

void airfilm_tridiagonal_destroy(airfilm_tridiagonal* plan) { delete plan; }

int airfilm_tridiagonal_solve(airfilm_tridiagonal* plan, const void* lower, const void* diagonal, const void* upper,
                              const void* rhs, void* solution) {
  return use(plan, [&](Plan& held) { held.solve(lower, diagonal, upper, rhs, solution); });
}

int airfilm_tridiagonal_factor(airfilm_tridiagonal* plan, const void* lower, const void* diagonal, const void* upper) {
  return use(plan, [&](Plan& held) { held.factor(lower, diagonal, upper); });
}

int airfilm_tridiagonal_solve_factored(airfilm_tridiagonal* plan, const void* rhs, void* solution) {
  return use(plan, [&](Plan& held) { held.solve(rhs, solution); });
}

int airfilm_tridiagonal_check(const airfilm_tridiagonal* plan) {
  return use(plan, [](const Plan& held) { held.check(); });
}

int airfilm_tridiagonal_statuses(const airfilm_tridiagonal* plan, int8_t* statuses) {
  return use(plan, [&](const Plan& held) {
    std::ranges::transform(held.statuses(), &given(statuses, "statuses"),
                           [](Status status) { return static_cast<int8_t>(status); });
  });
}
