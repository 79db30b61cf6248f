# Finds the CUDA toolkit and chooses the architectures to compile for.

if(NOT DEFINED AIRFILM_CUDA)
  include(CheckLanguage)
  check_language(CUDA)
endif()
if(CMAKE_CUDA_COMPILER)
  set(toolkit_found ON)
else()
  set(toolkit_found OFF)
endif()
option(AIRFILM_CUDA "Build the CUDA back end" ${toolkit_found})
option(AIRFILM_PORTABLE "Compile for every GPU architecture, whatever cards this machine has" OFF)
if(NOT AIRFILM_CUDA)
  message(STATUS "airfilm: CPU back end only")
  return()
endif()

if(DEFINED ENV{CUDAARCHS} OR
   (CMAKE_CUDA_ARCHITECTURES AND NOT CMAKE_CUDA_ARCHITECTURES STREQUAL "${AIRFILM_CHOSEN_ARCHITECTURES}"))
  set(architectures_given ON)
endif()
enable_language(CUDA)
find_package(CUDAToolkit 12.0 REQUIRED)

# Machine code for each architecture that `listing` names, and the PTX of the newest.
function(airfilm_architectures result listing)
  string(REGEX MATCHALL "[0-9]+" architectures "${listing}")
  list(REMOVE_DUPLICATES architectures)
  list(SORT architectures COMPARE NATURAL)
  list(POP_BACK architectures newest)
  list(TRANSFORM architectures APPEND -real)
  set(${result} ${architectures} ${newest} PARENT_SCOPE)
endfunction()

execute_process(COMMAND ${CMAKE_CUDA_COMPILER} --list-gpu-code OUTPUT_VARIABLE supported COMMAND_ERROR_IS_FATAL ANY)
airfilm_architectures(every_architecture "${supported}")

# A card without machine code in the build would wait minutes for the driver to compile the PTX.
if(NOT architectures_given)
  execute_process(COMMAND ${CUDAToolkit_BIN_DIR}/__nvcc_device_query OUTPUT_VARIABLE cards RESULT_VARIABLE no_card
                  ERROR_QUIET)
  if(no_card OR AIRFILM_PORTABLE OR NOT cards MATCHES "^[0-9]")
    set(chosen ${every_architecture})
  else()
    airfilm_architectures(chosen "${cards}")
  endif()
  set(CMAKE_CUDA_ARCHITECTURES ${chosen} CACHE STRING "CUDA architectures" FORCE)
  set(AIRFILM_CHOSEN_ARCHITECTURES ${chosen} CACHE INTERNAL "Tells a later run that the user did not give them")
endif()
message(STATUS "airfilm: CUDA ${CUDAToolkit_VERSION} for architectures ${CMAKE_CUDA_ARCHITECTURES}")
