if(NOT AIRFILM_IO)
  message(FATAL_ERROR "AIRFILM_PYTHON needs AIRFILM_IO")
endif()
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

nanobind_add_module(airfilm_python NB_DOMAIN airfilm NB_SUPPRESS_WARNINGS module.cpp solvers.cpp tridiagonal.cpp)
airfilm_configure(airfilm_python)
target_link_libraries(airfilm_python PRIVATE airfilm::commands airfilm::io airfilm::tridiagonal)
# Hidden, so that neither our CUDA runtime nor our symbols can stand in for another package's.
target_link_options(airfilm_python PRIVATE LINKER:--exclude-libs,ALL)
install(TARGETS airfilm_python DESTINATION airfilm COMPONENT python EXCLUDE_FROM_ALL)

# With PYTHONPATH=BUILD/python, the package can be imported where it was built.
set(package ${PROJECT_BINARY_DIR}/python/airfilm)
set_target_properties(airfilm_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package})
file(MAKE_DIRECTORY ${package})
file(GLOB sources CONFIGURE_DEPENDS airfilm/*.py)
foreach(source IN LISTS sources)
  configure_file(${source} ${package}/ COPYONLY)
endforeach()
