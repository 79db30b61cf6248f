if(AIRFILM_IO)
  find_package(fmt REQUIRED)

  # airfilm_bench(NAME SOURCE...) makes bench_NAME, from sources that define `run` (see main.hpp).
  function(airfilm_bench name)
    airfilm_program(bench_${name} ${PROJECT_SOURCE_DIR}/bench/main.cpp ${ARGN})
    target_link_libraries(bench_${name} PRIVATE airfilm::io airfilm::validation fmt::fmt)
  endfunction()

  add_subdirectory(linear)
  airfilm_bench(modes modes.cpp)
  airfilm_bench(random random.cpp)
  airfilm_bench(solve solve.cpp kernel_times.cpp)
  airfilm_bench(study study.cpp)
  airfilm_bench(transient transient.cpp kernel_times.cpp)
  if(AIRFILM_CUDA)
    find_library(CUPTI cupti HINTS ${CUDAToolkit_LIBRARY_DIR} ${CUDAToolkit_LIBRARY_ROOT}/extras/CUPTI/lib64 REQUIRED)
    target_link_libraries(bench_solve PRIVATE ${CUPTI})
    target_link_libraries(bench_transient PRIVATE ${CUPTI})
  endif()
endif()

find_package(LAPACK REQUIRED)
airfilm_program(bench_tridiagonal tridiagonal/main.cpp tridiagonal/cpu.cpp tridiagonal/gpu.cu)
target_link_libraries(bench_tridiagonal PRIVATE airfilm::tridiagonal LAPACK::LAPACK $<TARGET_NAME_IF_EXISTS:CUDA::cusparse>)

if(AIRFILM_PYTHON AND TARGET airfilm::fortran)
  add_subdirectory(calls)
endif()
