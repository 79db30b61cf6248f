# A host project, which .ci/packages builds outside the checkout, beside copies of the examples.
cmake_minimum_required(VERSION 3.24)
project(host LANGUAGES C CXX Fortran)

if(AIRFILM_URL)
  include(FetchContent)
  FetchContent_Declare(airfilm GIT_REPOSITORY ${AIRFILM_URL} GIT_TAG ${AIRFILM_TAG})
  FetchContent_MakeAvailable(airfilm)
else()
  find_package(airfilm 0.1 REQUIRED)
endif()

add_executable(fly fly.cpp)
target_link_libraries(fly PRIVATE airfilm::solver)

add_executable(fly_file fly_file.cpp)
target_link_libraries(fly_file PRIVATE airfilm::io)

add_executable(fly_c fly.c)
target_link_libraries(fly_c PRIVATE airfilm::c)

add_executable(lines lines.f90)
target_link_libraries(lines PRIVATE airfilm::fortran)
