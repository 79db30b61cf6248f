#pragma once

#include "airfilm/case.hpp"

namespace airfilm::test {

/// A small slider that flies at about 12 nm: two etches, a taper, a wall with a knee, and no symmetry.
inline Case flying_slider(int nodes) {
  Case problem;
  problem.slider = {.length = 850e-6,
                    .width = 700e-6,
                    .base_recess = std::string("deep"),
                    .crown = 12e-9,
                    .camber = 3e-9,
                    .twist = 1e-9,
                    .taper = {60e-6, 4e-3},
                    .etches = {{"deep", 1.4e-6}, {"shallow", 0.14e-6}},
                    .walls = {{"slope", {{0, 0.0}, {8e-6, 0.04e-6}, {20e-6, std::string("shallow")}}}},
                    .points_of_interest = {{"reader", {835e-6, 350e-6}}, {"step", {650e-6, 340e-6}}}};
  const std::vector<Depth> shallow{std::string("shallow")};
  problem.slider.rails = {
      {"front step",
       {{0, 30e-6},
        {560e-6, 30e-6},
        {560e-6, 150e-6},
        {270e-6, 170e-6},
        {270e-6, 540e-6},
        {560e-6, 550e-6},
        {560e-6, 670e-6},
        {0, 670e-6}},
       shallow},
      {"front bar", {{150e-6, 50e-6}, {240e-6, 50e-6}, {240e-6, 650e-6}, {150e-6, 650e-6}}, {0.0}},
      {"inner pad", {{450e-6, 50e-6}, {540e-6, 50e-6}, {540e-6, 130e-6}, {450e-6, 130e-6}}, {0.0}},
      {"outer pad", {{450e-6, 570e-6}, {540e-6, 570e-6}, {540e-6, 650e-6}, {450e-6, 650e-6}}, {0.0}},
      {"rear step", {{610e-6, 270e-6}, {840e-6, 230e-6}, {840e-6, 470e-6}, {610e-6, 430e-6}}, shallow},
      {"rear pad",
       {{760e-6, 270e-6}, {840e-6, 270e-6}, {840e-6, 430e-6}, {760e-6, 430e-6}},
       {0.0},
       {"", "", "", "slope"}}};
  problem.disk = {.rotation = 565, .radius = 0.02, .skew = -0.1};
  problem.suspension = {.load = 0.02, .load_point = Point{500e-6, 350e-6}};
  problem.grid.nodes = {nodes, nodes};
  return problem;
}

}  // namespace airfilm::test
