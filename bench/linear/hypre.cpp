// hypre's structured multigrids as preconditioners. The Krylov method always gets rows divided by their diagonals, so
// that it minimises the same norm as airfilm and stops by it.

#include <HYPRE_struct_ls.h>
#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "bench/linear/system.hpp"

namespace airfilm::bench {
namespace {

constexpr int most_iterations = 100;

enum Setting { krylov, scaled, transposed, sweeps, smoother, skips, setting_count };
using Settings = std::array<int, setting_count>;

const std::vector<const char*> choices[setting_count]{{"GMRES", "BiCGSTAB"},
                                                      {"plain rows", "scaled rows"},
                                                      {"x first", "y first"},
                                                      {"V(1,1)", "V(0,1)", "V(1,0)", "V(2,2)", "V(3,3)"},
                                                      {"Jacobi", "Jacobi and five-point levels", "red-black"},
                                                      {"every level relaxed", "some levels skipped"}};
constexpr int sweep_counts[][2]{{1, 1}, {0, 1}, {1, 0}, {2, 2}, {3, 3}};

/// SMG has no choice of smoother.
int settings_of(bool smg) { return smg ? smoother : setting_count; }

/// A system as hypre's objects, which live as long as this does.
class Problem {
 public:
  Problem(const System& system, bool y_first) : system_(system), y_first_(y_first) {
    high_[y_first ? 1 : 0] = system.size.nx - 1;
    high_[y_first ? 0 : 1] = system.size.ny - 1;
    HYPRE_StructGridCreate(MPI_COMM_SELF, 2, &grid_);
    own(grid_, HYPRE_StructGridDestroy);
    HYPRE_StructGridSetExtents(grid_, low_, high_);
    HYPRE_StructGridAssemble(grid_);
  }

  template <class Object>
  void own(Object* object, HYPRE_Int (*destroy)(Object*)) {
    owned_.emplace_back(object, destroy);
  }

  /// `entry(k, point)` gives row k, for the diagonal and then the neighbours in System's order.
  template <class Entry>
  HYPRE_StructMatrix matrix(int points, const Entry& entry) {
    HYPRE_StructStencil stencil = nullptr;
    HYPRE_StructStencilCreate(2, points, &stencil);
    own(stencil, HYPRE_StructStencilDestroy);
    for (int point = 0; point < points; ++point) {
      int offset[2]{};
      if (point > 0) offset[(point > 2) != y_first_ ? 1 : 0] = point % 2 == 0 ? 1 : -1;
      HYPRE_StructStencilSetElement(stencil, point, offset);
    }
    HYPRE_StructMatrix made = nullptr;
    HYPRE_StructMatrixCreate(MPI_COMM_SELF, grid_, stencil, &made);
    own(made, HYPRE_StructMatrixDestroy);
    HYPRE_StructMatrixInitialize(made);
    for (int point = 0; point < points; ++point) {
      HYPRE_StructMatrixSetBoxValues(made, low_, high_, 1, &point,
                                     packed([&](int k) { return entry(k, point); }).data());
    }
    HYPRE_StructMatrixAssemble(made);
    return made;
  }

  template <class Value>
  HYPRE_StructVector vector(const Value& value) {
    HYPRE_StructVector made = nullptr;
    HYPRE_StructVectorCreate(MPI_COMM_SELF, grid_, &made);
    own(made, HYPRE_StructVectorDestroy);
    HYPRE_StructVectorInitialize(made);
    HYPRE_StructVectorSetBoxValues(made, low_, high_, packed(value).data());
    HYPRE_StructVectorAssemble(made);
    return made;
  }

  std::vector<double> values(HYPRE_StructVector vector) {
    std::vector<double> held(system_.rhs.size()), ordered(held.size());
    HYPRE_StructVectorGetBoxValues(vector, low_, high_, held.data());
    for (int k = 0; k < std::ssize(held); ++k) ordered[k] = held[place(k)];
    return ordered;
  }

 private:
  int place(int k) const { return y_first_ ? k % system_.size.nx * system_.size.ny + k / system_.size.nx : k; }

  template <class Value>
  std::vector<double> packed(const Value& value) const {
    std::vector<double> all(system_.rhs.size());
    for (int k = 0; k < std::ssize(all); ++k) all[place(k)] = value(k);
    return all;
  }

  const System& system_;
  bool y_first_;
  int low_[2]{}, high_[2]{};
  HYPRE_StructGrid grid_ = nullptr;
  std::vector<std::shared_ptr<void>> owned_;
};

/// One V cycle from zero, on the scaled matrix or the plain one.
struct Cycle {
  HYPRE_StructSolver solver = nullptr;
  HYPRE_PtrToStructSolverFcn prepare = nullptr, solve = nullptr;
  HYPRE_StructMatrix matrix = nullptr;
  HYPRE_StructMatrix diagonal = nullptr;  ///< Takes a scaled residual back to plain rows, if the matrix has those.
  HYPRE_StructVector plain_residual = nullptr;

  static HYPRE_Int set_up(HYPRE_StructSolver self, HYPRE_StructMatrix, HYPRE_StructVector b, HYPRE_StructVector x) {
    const Cycle& cycle = *reinterpret_cast<Cycle*>(self);
    return cycle.prepare(cycle.solver, cycle.matrix, b, x);
  }

  static HYPRE_Int apply(HYPRE_StructSolver self, HYPRE_StructMatrix, HYPRE_StructVector b, HYPRE_StructVector x) {
    const Cycle& cycle = *reinterpret_cast<Cycle*>(self);
    if (cycle.diagonal != nullptr) HYPRE_StructMatrixMatvec(1, cycle.diagonal, b, 0, cycle.plain_residual);
    return cycle.solve(cycle.solver, cycle.matrix, cycle.diagonal != nullptr ? cycle.plain_residual : b, x);
  }
};

Cycle make_smg(Problem& problem, const Settings& settings) {
  HYPRE_StructSolver smg = nullptr;
  HYPRE_StructSMGCreate(MPI_COMM_SELF, &smg);
  problem.own(smg, HYPRE_StructSMGDestroy);
  HYPRE_StructSMGSetMaxIter(smg, 1);
  HYPRE_StructSMGSetTol(smg, 0);
  HYPRE_StructSMGSetZeroGuess(smg);
  HYPRE_StructSMGSetNumPreRelax(smg, sweep_counts[settings[sweeps]][0]);
  HYPRE_StructSMGSetNumPostRelax(smg, sweep_counts[settings[sweeps]][1]);
  return {smg, HYPRE_StructSMGSetup, HYPRE_StructSMGSolve};
}

Cycle make_pfmg(Problem& problem, const Settings& settings) {
  HYPRE_StructSolver pfmg = nullptr;
  HYPRE_StructPFMGCreate(MPI_COMM_SELF, &pfmg);
  problem.own(pfmg, HYPRE_StructPFMGDestroy);
  HYPRE_StructPFMGSetMaxIter(pfmg, 1);
  HYPRE_StructPFMGSetTol(pfmg, 0);
  HYPRE_StructPFMGSetZeroGuess(pfmg);
  HYPRE_StructPFMGSetNumPreRelax(pfmg, sweep_counts[settings[sweeps]][0]);
  HYPRE_StructPFMGSetNumPostRelax(pfmg, sweep_counts[settings[sweeps]][1]);
  HYPRE_StructPFMGSetRelaxType(pfmg, settings[smoother] == 2 ? 3 : 1);
  HYPRE_StructPFMGSetRAPType(pfmg, settings[smoother] > 0 ? 1 : 0);
  HYPRE_StructPFMGSetSkipRelax(pfmg, settings[skips]);
  return {pfmg, HYPRE_StructPFMGSetup, HYPRE_StructPFMGSolve};
}

/// Making the matrices and vectors is not timed.
Trial solve(const System& system, double tolerance, bool smg, const Settings& settings, int iterations) {
  Problem problem(system, settings[transposed] != 0);
  const auto entry = [&](int k, int point) { return point == 0 ? system.diagonal(k) : system.entries[point - 1][k]; };
  const auto zero = [](int) { return 0.0; };
  auto* a = problem.matrix(5, [&](int k, int point) { return entry(k, point) / system.diagonal(k); });
  auto* b = problem.vector([&](int k) { return system.rhs[k] / system.diagonal(k); });
  auto* x = problem.vector(zero);
  Cycle cycle = smg ? make_smg(problem, settings) : make_pfmg(problem, settings);
  cycle.matrix = settings[scaled] != 0 ? a : problem.matrix(5, entry);
  if (settings[scaled] == 0) {
    cycle.diagonal = problem.matrix(1, entry);
    cycle.plain_residual = problem.vector(zero);
  }
  auto* preconditioner = reinterpret_cast<HYPRE_StructSolver>(&cycle);

  Trial trial{smg ? "hypre SMG" : "hypre PFMG"};
  for (int s = 0; s < settings_of(smg); ++s) trial.method += fmt::format(", {}", choices[s][settings[s]]);
  HYPRE_StructSolver outer = nullptr;
  const double start = cpu_seconds();
  if (settings[krylov] == 0) {
    HYPRE_StructGMRESCreate(MPI_COMM_SELF, &outer);
    problem.own(outer, HYPRE_StructGMRESDestroy);
    HYPRE_StructGMRESSetKDim(outer, 10);
    HYPRE_StructGMRESSetTol(outer, tolerance);
    HYPRE_StructGMRESSetMaxIter(outer, iterations);
    HYPRE_StructGMRESSetPrecond(outer, Cycle::apply, Cycle::set_up, preconditioner);
    HYPRE_StructGMRESSetup(outer, a, b, x);
    HYPRE_StructGMRESSolve(outer, a, b, x);
    HYPRE_StructGMRESGetNumIterations(outer, &trial.iterations);
  } else {
    HYPRE_StructBiCGSTABCreate(MPI_COMM_SELF, &outer);
    problem.own(outer, HYPRE_StructBiCGSTABDestroy);
    HYPRE_StructBiCGSTABSetTol(outer, tolerance);
    HYPRE_StructBiCGSTABSetMaxIter(outer, iterations);
    HYPRE_StructBiCGSTABSetPrecond(outer, Cycle::apply, Cycle::set_up, preconditioner);
    HYPRE_StructBiCGSTABSetup(outer, a, b, x);
    HYPRE_StructBiCGSTABSolve(outer, a, b, x);
    HYPRE_StructBiCGSTABGetNumIterations(outer, &trial.iterations);
  }
  trial.seconds = cpu_seconds() - start;
  HYPRE_ClearAllErrors();  // The true residual tells of any failure.
  trial.residual = system.residual(problem.values(x));
  return trial;
}

/// Counts through the combinations, and returns false after the last.
bool advance(Settings& settings, bool smg) {
  for (int s = 0; s < settings_of(smg); ++s) {
    if (++settings[s] < std::ssize(choices[s])) return true;
    settings[s] = 0;
  }
  return false;
}

/// Tries every combination briefly, and charges one that stops short the time that it would need at its rate.
Trial tuned(const System& system, double tolerance, bool smg) {
  Settings settings{}, best{};
  double least = HUGE_VAL;
  do {
    const Trial trial = solve(system, tolerance, smg, settings, most_iterations / 5);
    const double share_done = std::min(std::log(trial.residual) / std::log(tolerance), 1.0);
    if (share_done > 0 && trial.seconds / share_done < least) {
      least = trial.seconds / share_done;
      best = settings;
    }
  } while (advance(settings, smg));
  return quickest([&] { return solve(system, tolerance, smg, best, most_iterations); });
}

}  // namespace

std::vector<Trial> try_hypre(const System& system, double tolerance) {
  static const struct Library {
    Library() { MPI_Init(nullptr, nullptr), HYPRE_Init(); }
    ~Library() { HYPRE_Finalize(), MPI_Finalize(); }
  } library;
  return {tuned(system, tolerance, true), tuned(system, tolerance, false)};
}

}  // namespace airfilm::bench
