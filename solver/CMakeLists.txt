airfilm_library(solver
  gas/bgk.cpp
  gas/flow_rate.cpp
  gas/gas.cpp
)
target_link_libraries(airfilm_solver PUBLIC airfilm::kernels)
