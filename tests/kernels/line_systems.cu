#include "kernels/cuda/lines.cuh"
#include "tests/kernels/line_systems.hpp"

namespace airfilm::test {

template <class System>
struct SweepInBlock {
  Lines lines;
  System system;
  __device__ bool skips(int plane) const { return system.skips(plane); }
  __device__ void operator()(const cuda::Block& block) const { cuda::solve_lines(block, lines, system); }
};

template <class System>
void solve_lines_in_one_block(Executor& executor, Lines lines, const System& system) {
  cuda::InOneBlock<SweepInBlock<System>>::launch(executor, lines.planes, {lines, system});
}

template void solve_lines_in_one_block(Executor&, Lines, const ZebraLines<float, true>&);
template void solve_lines_in_one_block(Executor&, Lines, const ZebraLines<Complex<float>, false>&);

}  // namespace airfilm::test

template struct airfilm::cuda::SolveLines<airfilm::test::ZebraLines<float, true>>;
template struct airfilm::cuda::SolveLines<airfilm::test::ZebraLines<float, false>>;
template struct airfilm::cuda::SolveLines<airfilm::test::ZebraLines<airfilm::Complex<float>, true>>;
template struct airfilm::cuda::SolveLines<airfilm::test::ZebraLines<airfilm::Complex<float>, false>>;
