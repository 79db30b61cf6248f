#include "airfilm/tridiagonal.hpp"

#include <nanobind/stl/string_view.h>

#include <algorithm>
#include <array>
#include <list>

#include "bindings/python/support.hpp"

namespace airfilm::python {
namespace {

using namespace tridiagonal;

enum Role { lower, diagonal, upper, rhs, out, roles };
constexpr std::array<const char*, roles> role_names{"lower", "diagonal", "upper", "rhs", "out"};

/// All that a plan must know of an array.
struct Form {
  nb::dlpack::dtype dtype;
  int card = -1;
  int dimensions = 0;
  std::array<std::int64_t, most_dimensions> shape{}, strides{};

  bool operator==(const Form&) const = default;
};

/// The arrays of one call.
class Arrays {
 public:
  /// `objects` play the roles from `first` on.
  Arrays(const nb::tuple& objects, Role first, Role last) : first_(first), last_(last) {
    require(std::cmp_equal(objects.size(), last - first + 1), "the wrong number of arrays");
    for (int role = first; role <= last; ++role) {
      const nb::object object = objects[role - first];
      const char* name = role_names[role];
      held_[role] = role == out ? Input(borrowed<nb::ndarray<>>(object, name)) : borrowed<Input>(object, name);
      forms[role] = form_of(held_[role], name);
    }
  }

  void* operator[](Role role) const { return const_cast<void*>(held_[role].data()); }

  void require_forms(const std::array<Form, roles>& planned) const {
    for (int role = first_; role <= last_; ++role) {
      require(forms[role] == planned[role], role_names[role],
              " differs in shape, strides, type or device from the array that the plan was made for");
    }
  }

  std::array<Form, roles> forms;

 private:
  using Input = nb::ndarray<nb::ro>;

  static Form form_of(const Input& array, const char* name) {
    Form form{array.dtype(), card_of(array), static_cast<int>(array.ndim())};
    require(form.dimensions >= 1 && form.dimensions <= most_dimensions, name, " must have from 1 to ", most_dimensions,
            " dimensions");
    for (int k = 0; k < form.dimensions; ++k) {
      form.shape[k] = array.shape_ptr()[k];
      form.strides[k] = form.shape[k] == 1 ? 0 : array.stride(k);  // Libraries put anything there.
    }
    return form;
  }

  Role first_, last_;
  std::array<Input, roles> held_;
};

struct Options {
  int axis;
  bool periodic, transposed, factored;
  Method method;
  int threads;

  bool operator==(const Options&) const = default;
};

Method method_named(std::string_view name) {
  constexpr std::array<std::string_view, 4> names{"automatic", "thomas", "pcr", "hybrid"};
  const auto found = std::ranges::find(names, name);
  require(found != names.end(), "the method is '", name, "'; write automatic, thomas, pcr or hybrid");
  return static_cast<Method>(found - names.begin());
}

Element element_of(nb::dlpack::dtype dtype) {
  const bool complex = dtype.code == static_cast<std::uint8_t>(nb::dlpack::dtype_code::Complex);
  if (dtype == nb::dtype<float>()) return Element::float32;
  if (dtype == nb::dtype<double>()) return Element::float64;
  require(complex && (dtype.bits == 64 || dtype.bits == 128),
          "rhs must hold float32, float64, complex64 or complex128");
  return dtype.bits == 64 ? Element::complex64 : Element::complex128;
}

Problem problem_of(const std::array<Form, roles>& forms, const Options& options) {
  const int dimensions = forms[rhs].dimensions;
  require(options.axis >= -dimensions && options.axis < dimensions, "rhs has no axis ", options.axis);
  const auto layout = [&](Role role) {
    const Form& form = forms[role];
    require(form.dtype == forms[rhs].dtype, role_names[role], " and rhs hold different types");
    require(form.card == forms[rhs].card, role_names[role], " and rhs are on different devices");
    Layout given{{form.shape.begin(), form.shape.begin() + form.dimensions},
                 {form.strides.begin(), form.strides.begin() + form.dimensions}};
    if (role >= rhs || form.dimensions > 1) return given;
    // A band of one dimension lies along the axis, and all systems share it.
    Layout shared{std::vector<std::int64_t>(dimensions, 1), std::vector<std::int64_t>(dimensions, 0)};
    const int axis = (options.axis + dimensions) % dimensions;
    shared.shape[axis] = given.shape[0];
    shared.strides[axis] = given.strides[0];
    return shared;
  };
  return {element_of(forms[rhs].dtype),
          layout(lower),
          layout(diagonal),
          layout(upper),
          layout(rhs),
          layout(out),
          options.axis,
          options.periodic,
          options.transposed,
          options.factored,
          options.method};
}

/// A plan that knows which arrays it is for.
class ArrayPlan {
 public:
  ArrayPlan(const Arrays& arrays, std::uintptr_t stream, const Options& options)
      : forms_(arrays.forms),
        stream_(stream),
        options_(options),
        plan_(forms_[rhs].card < 0 ? Device::cpu(options.threads) : Device::cuda(forms_[rhs].card, stream_from(stream)),
              problem_of(forms_, options)) {}

  bool is_for(const Arrays& arrays, std::uintptr_t stream, const Options& options) const {
    return stream == stream_ && options == options_ && arrays.forms == forms_;
  }

  void solve(const Arrays& a, std::uintptr_t stream, bool check) {
    run(a, stream, check, [&] { plan_.solve(a[lower], a[diagonal], a[upper], a[rhs], a[out]); });
  }
  void factor(const Arrays& a, std::uintptr_t stream, bool check) {
    run(a, stream, check, [&] { plan_.factor(a[lower], a[diagonal], a[upper]); });
  }
  void solve_factored(const Arrays& a, std::uintptr_t stream, bool check) {
    run(a, stream, check, [&] { plan_.solve(a[rhs], a[out]); });
  }

  auto statuses() {
    const Turn turn(busy_);
    const std::vector<Status> all = Interruptible().run([&] { return plan_.statuses(); });
    std::vector<std::uint8_t> numbers(all.size());
    std::ranges::transform(all, numbers.begin(), [](Status status) { return static_cast<std::uint8_t>(status); });
    return to_numpy(std::move(numbers), {all.size()});
  }

 private:
  template <class Call>
  void run(const Arrays& arrays, std::uintptr_t stream, bool check, const Call& call) {
    arrays.require_forms(forms_);
    const Turn turn(busy_);
    const nb::gil_scoped_release release;
    plan_.set_stream(stream_from(stream));
    call();
    if (check) plan_.check();
  }

  std::array<Form, roles> forms_;
  std::uintptr_t stream_;
  Options options_;
  Plan plan_;
  bool busy_ = false;
};

/// The plans of one thread's latest calls. Streams do not share one, because they would share its scratch memory.
class RecentPlans {
 public:
  ArrayPlan& plan_for(const Arrays& arrays, std::uintptr_t stream, const Options& options) {
    constexpr std::size_t most_plans = 8;
    const auto found =
        std::ranges::find_if(plans_, [&](const ArrayPlan& plan) { return plan.is_for(arrays, stream, options); });
    if (found != plans_.end()) {
      plans_.splice(plans_.begin(), plans_, found);
    } else {
      if (plans_.size() == most_plans) plans_.pop_back();
      plans_.emplace_front(arrays, stream, options);
    }
    return plans_.front();
  }

  RecentPlans() = default;
  RecentPlans(const RecentPlans&) = delete;
  RecentPlans& operator=(const RecentPlans&) = delete;

 private:
  std::list<ArrayPlan> plans_;
};

/// A method of ArrayPlan for Python, which gives the arrays of these roles as a tuple.
auto taking(Role first, Role last, void (ArrayPlan::*method)(const Arrays&, std::uintptr_t, bool)) {
  return [=](ArrayPlan& self, const nb::tuple& objects, std::uintptr_t stream, bool check) {
    (self.*method)({objects, first, last}, stream, check);
  };
}

}  // namespace

void add_tridiagonal(nb::module_& module) {
  nb::class_<ArrayPlan>(module, "Plan")
      .def("__init__",
           [](ArrayPlan* self, const nb::tuple& objects, std::uintptr_t stream, int axis, bool periodic,
              bool transposed, bool factored, std::string_view method, int threads) {
             new (self) ArrayPlan({objects, lower, out}, stream,
                                  {axis, periodic, transposed, factored, method_named(method), threads});
           })
      .def("solve", taking(lower, out, &ArrayPlan::solve))
      .def("factor", taking(lower, upper, &ArrayPlan::factor))
      .def("solve_factored", taking(rhs, out, &ArrayPlan::solve_factored))
      .def("statuses", &ArrayPlan::statuses);
  nb::class_<RecentPlans>(module, "RecentPlans")
      .def(nb::init<>())
      .def("solve", [](RecentPlans& self, const nb::tuple& objects, std::uintptr_t stream, bool check, int axis,
                       bool periodic, bool transposed, std::string_view method, int threads) {
        const Arrays arrays(objects, lower, out);
        self.plan_for(arrays, stream, {axis, periodic, transposed, false, method_named(method), threads})
            .solve(arrays, stream, check);
      });
}

}  // namespace airfilm::python
