add_library(bench_calls MODULE loops.c loops.cpp loops.f90)
airfilm_configure(bench_calls)
target_link_libraries(bench_calls PRIVATE airfilm::fortran airfilm::c_io airfilm::solver airfilm::tridiagonal)
