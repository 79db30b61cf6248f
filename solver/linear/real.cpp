#include "solver/linear/linear_solver_impl.hpp"
#include "solver/linear/multigrid_impl.hpp"

namespace airfilm {

template class Multigrid<float>;
template class LinearSolver<float>;

}  // namespace airfilm
