airfilm_library(solver
  case/check.cpp
  case/check_slider.cpp
  case/check_transient.cpp
  dynamics/course.cpp
  dynamics/film_solver.cpp
  dynamics/past.cpp
  dynamics/rigid_body.cpp
  dynamics/step_control.cpp
  dynamics/stepping.cu
  dynamics/transient_solver.cpp
  dynamics/unsteady_film.cpp
  film/conditions.cpp
  film/film.cpp
  film/film.cu
  film/storage.cpp
  film/storage.cu
  forces/integrals.cu
  forces/laws.cpp
  forces/loads.cpp
  gas/bgk.cpp
  gas/flow_rate.cpp
  gas/gas.cpp
  grid/mesh.cpp
  grid/nodes.cpp
  grid/sampling.cu
  harmonic/harmonic_solver.cpp
  harmonic/modes.cpp
  harmonic/parts.cu
  linear/complex.cpp
  linear/complex.cu
  linear/real.cpp
  linear/real.cu
  shape/bins.cpp
  shape/bumps.cpp
  shape/convex.cpp
  shape/etches.cpp
  shape/lowest.cpp
  shape/pieces.cpp
  shape/recess.cpp
  shape/shape.cpp
  solver.cpp
  steady/flying.cpp
  steady/maps.cpp
  steady/run.cpp
  steady/steady_solver.cpp
  studies/adjoint.cu
  studies/plan.cpp
  studies/sensitivities.cpp
  studies/study.cpp
  studies/touchdown.cpp
  studies/variations.cpp
)
target_link_libraries(airfilm_solver PUBLIC airfilm::kernels)

# The shape must be sampled to the same bits on every device.
set_source_files_properties(grid/sampling.cu PROPERTIES COMPILE_OPTIONS -fmad=false)
set_source_files_properties(grid/mesh.cpp shape/pieces.cpp shape/shape.cpp PROPERTIES COMPILE_OPTIONS -ffp-contract=off)
