#include "bench/main.hpp"

#include <cstdio>
#include <exception>

int main(int argc, char** argv) try { return airfilm::bench::run(argc, argv); } catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
