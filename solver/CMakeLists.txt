airfilm_library(solver
  case/check.cpp
  case/check_slider.cpp
  gas/bgk.cpp
  gas/flow_rate.cpp
  gas/gas.cpp
  shape/bins.cpp
  shape/pieces.cpp
  shape/shape.cpp
)
target_link_libraries(airfilm_solver PUBLIC airfilm::kernels)

# The shape must be sampled to the same bits on every device.
set_source_files_properties(shape/pieces.cpp shape/shape.cpp PROPERTIES COMPILE_OPTIONS -ffp-contract=off)
