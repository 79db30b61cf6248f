airfilm_library(c case.cpp film.cpp solver.cpp status.cpp tridiagonal.cpp)
target_link_libraries(airfilm_c PRIVATE airfilm::solver airfilm::tridiagonal)

if(AIRFILM_IO)
  airfilm_library(c_io io.cpp)
  target_link_libraries(airfilm_c_io PUBLIC airfilm::c PRIVATE airfilm::io)
endif()
