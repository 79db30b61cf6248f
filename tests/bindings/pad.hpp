#pragma once

#include "airfilm/case.hpp"

namespace airfilm::test {

/// A small slider with one rail, at a fixed attitude. No two of its numbers are alike, so that a mix-up shows.
inline Case pad() {
  Case problem;
  problem.slider = {1e-3, 0.8e-3, 0.2e-3, 1e-6, 9e-9, 3e-9, 1e-9, {0.1e-3, 0.005}};
  problem.slider.rails = {{"rail 1", {{0, 0.1e-3}, {1e-3, 0.1e-3}, {1e-3, 0.6e-3}, {0, 0.7e-3}}, {2e-9}}};
  problem.gas = {9e4, 1.9e-5, 70e-9, Rarefaction::first_order, 0.9};
  problem.disk = {.rotation = 600, .radius = 0.02, .skew = 0.1, .seek_velocity = 0.3};
  problem.attitude = {80e-9, 120e-6, 5e-6};
  problem.grid.nodes = {{33, 21}};
  return problem;
}

}  // namespace airfilm::test
