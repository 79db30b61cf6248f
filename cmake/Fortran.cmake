# Makes airfilm::fortran, if the project has enabled Fortran. Each Fortran compiler has its own format of compiled
# modules, so an installed airfilm holds their sources, and the host's build compiles them.
function(airfilm_add_fortran sources)
  if(NOT CMAKE_Fortran_COMPILER_LOADED OR TARGET airfilm_fortran)
    return()
  endif()
  set(modules ${CMAKE_CURRENT_BINARY_DIR}/airfilm-modules)
  add_library(airfilm_fortran STATIC EXCLUDE_FROM_ALL ${sources}/airfilm.f90 ${sources}/airfilm_io.f90)
  add_library(airfilm::fortran ALIAS airfilm_fortran)
  set_target_properties(airfilm_fortran PROPERTIES Fortran_MODULE_DIRECTORY ${modules} POSITION_INDEPENDENT_CODE ON)
  target_include_directories(airfilm_fortran INTERFACE ${modules})
  target_link_libraries(airfilm_fortran PUBLIC airfilm::c)
endfunction()
