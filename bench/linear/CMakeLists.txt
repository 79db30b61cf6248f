airfilm_bench(linear main.cpp)

# Debian's libhypre-dev has no CMake package. -DHYPRE_LIBRARY=OFF leaves hypre out.
find_library(HYPRE_LIBRARY HYPRE)
target_compile_definitions(bench_linear PRIVATE AIRFILM_HYPRE=$<BOOL:${HYPRE_LIBRARY}>)
if(HYPRE_LIBRARY)
  find_path(HYPRE_INCLUDE_DIR HYPRE_struct_ls.h PATH_SUFFIXES hypre REQUIRED)
  find_package(MPI REQUIRED COMPONENTS C)
  target_sources(bench_linear PRIVATE hypre.cpp)
  target_include_directories(bench_linear SYSTEM PRIVATE ${HYPRE_INCLUDE_DIR})
  target_compile_definitions(bench_linear PRIVATE OMPI_SKIP_MPICXX MPICH_SKIP_MPICXX)
  target_link_libraries(bench_linear PRIVATE ${HYPRE_LIBRARY} MPI::MPI_C)
endif()
