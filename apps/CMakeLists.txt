find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)

airfilm_library(commands
  command_line.cpp
  compare.cpp
  devices.cpp
  import.cpp
  init.cpp
  input.cpp
  progress.cpp
  ranks.cpp
  report.cpp
  run.cpp
  run_study.cpp
  run_transient.cpp
  verify.cpp
)
target_link_libraries(airfilm_commands PRIVATE airfilm::io airfilm::validation CLI11::CLI11 fmt::fmt)

if(AIRFILM_MPI)
  find_package(MPI COMPONENTS C GLOBAL)
endif()
if(AIRFILM_MPI AND MPI_C_FOUND)
  target_link_libraries(airfilm_commands PRIVATE MPI::MPI_C)
  set_source_files_properties(ranks.cpp PROPERTIES COMPILE_DEFINITIONS "AIRFILM_MPI;OMPI_SKIP_MPICXX;MPICH_SKIP_MPICXX")
endif()

airfilm_program(airfilm main.cpp)
target_link_libraries(airfilm PRIVATE airfilm::commands)
