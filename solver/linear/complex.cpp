#include "solver/linear/linear_solver_impl.hpp"
#include "solver/linear/multigrid_impl.hpp"

namespace airfilm {

template class Multigrid<Complex<float>>;
template class LinearSolver<Complex<float>>;

}  // namespace airfilm
