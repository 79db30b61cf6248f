// Solves a case file and stores the result: fly_file CASE.yaml RESULT.h5

#include <airfilm/case_file.hpp>
#include <airfilm/result_file.hpp>
#include <airfilm/solver.hpp>
#include <cstdio>

int main(int argc, char** argv) try {
  if (argc != 3) throw std::invalid_argument("usage: fly_file CASE.yaml RESULT.h5");
  const airfilm::Case problem = airfilm::read_case(argv[1]);
  airfilm::Solver solver;
  const airfilm::Result result = solver.solve(problem);
  airfilm::write_result(argv[2], {problem, result, solver.maps(), airfilm::Provenance::of(solver.device())});
  std::printf("flies at %.1f nm\n", result.attitude.height * 1e9);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
