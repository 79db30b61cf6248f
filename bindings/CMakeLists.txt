add_subdirectory(c)

include(${PROJECT_SOURCE_DIR}/cmake/Fortran.cmake)
airfilm_add_fortran(${CMAKE_CURRENT_SOURCE_DIR}/fortran)
if(TARGET airfilm_fortran)
  airfilm_configure(airfilm_fortran)
endif()

if(AIRFILM_PYTHON)
  add_subdirectory(python)
endif()
