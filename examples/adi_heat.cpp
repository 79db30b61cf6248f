// ADI steps of the heat equation in a cube, on the CPU.

#include "adi_heat.hpp"

int main() try {
  std::vector<double> memory(heat::memory_size);
  const auto for_each_node = [](auto body) {
    for (int at = 0; at < heat::nodes; ++at) body(at);
  };
  return heat::run(airfilm::Device::cpu(), memory.data(), for_each_node) ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
