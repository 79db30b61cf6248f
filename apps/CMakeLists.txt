find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)

airfilm_library(commands
  command_line.cpp
  compare.cpp
  devices.cpp
  import.cpp
  init.cpp
  progress.cpp
  report.cpp
  run.cpp
  run_transient.cpp
  verify.cpp
)
target_link_libraries(airfilm_commands PRIVATE airfilm::io airfilm::validation CLI11::CLI11 fmt::fmt)

airfilm_program(airfilm main.cpp)
target_link_libraries(airfilm PRIVATE airfilm::commands)
