#include "airfilm/recess.hpp"

#include "solver/case/checks.hpp"
#include "solver/shape/shape.hpp"

namespace airfilm {

RecessMaps sample_recess(const Slider& slider, std::span<const double> x, std::span<const double> y) {
  check_slider(slider);
  const Shape shape(slider);
  const ShapeView view = shape.view();
  RecessMaps maps;
  for (const double across : y) {
    for (const double along : x) {
      maps.etched.push_back(view.etched(along, across));
      maps.relief.push_back(view.relief(along, across));
    }
  }
  return maps;
}

}  // namespace airfilm
