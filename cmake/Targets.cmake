# The settings that all of airfilm's targets share.

# The libraries that are installed, and shared if BUILD_SHARED_LIBS says so. Any other is static and internal.
set(AIRFILM_PUBLIC_LIBRARIES kernels tridiagonal solver c io c_io)

function(airfilm_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF CXX_SCAN_FOR_MODULES OFF POSITION_INDEPENDENT_CODE ON)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_definitions(${target} PRIVATE AIRFILM_CUDA=$<BOOL:${AIRFILM_CUDA}>)
  # The two -fno options let loops with sqrt and selects vectorise; they change no result.
  target_compile_options(${target} PRIVATE
    $<$<COMPILE_LANGUAGE:CXX>:-Wall -Wextra -Wshadow -Wno-missing-field-initializers -fno-math-errno -fno-trapping-math>
    $<$<COMPILE_LANGUAGE:C>:-Wall -Wextra -Wpedantic>
    $<$<COMPILE_LANG_AND_ID:Fortran,GNU>:-Wall -Wextra -std=f2018>
    $<$<COMPILE_LANGUAGE:CUDA>:--expt-relaxed-constexpr -Xcompiler=-Wall>)
  target_link_libraries(${target} PRIVATE OpenMP::OpenMP_CXX $<$<BOOL:${AIRFILM_CUDA}>:CUDA::cudart_static>)
  if(CMAKE_CUDA_ARCHITECTURES MATCHES ";")
    target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:--threads=0 -Xfatbin=-compress-all>)
  endif()
  if(CMAKE_VERSION VERSION_LESS 3.25.2)  # Older versions do not know that nvcc has C++20.
    target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:-std=c++20>)
  else()
    set_target_properties(${target} PROPERTIES CUDA_STANDARD 20)
  endif()
  if(AIRFILM_WERROR)
    target_compile_options(${target} PRIVATE
      $<$<COMPILE_LANGUAGE:C,CXX,Fortran>:-Werror> $<$<COMPILE_LANGUAGE:CUDA>:--Werror=all-warnings -Xcompiler=-Werror>)
  endif()
  if(AIRFILM_SANITIZE)
    target_compile_definitions(${target} PRIVATE AIRFILM_CHECK_BOUNDS AIRFILM_ONE_ISA)
    target_compile_options(${target} PRIVATE
      $<$<COMPILE_LANGUAGE:C,CXX,Fortran>:-fsanitize=address,undefined -fno-sanitize-recover=all>)
    target_link_options(${target} PUBLIC -fsanitize=address,undefined)
  endif()
endfunction()

# airfilm_library(NAME SOURCE...) makes airfilm::NAME, with its public headers in the folder's include/.
function(airfilm_library name)
  if(name IN_LIST AIRFILM_PUBLIC_LIBRARIES)
    add_library(airfilm_${name})
  else()
    add_library(airfilm_${name} STATIC)
  endif()
  # Before version 1, each minor version may change the binary interface.
  set_target_properties(airfilm_${name} PROPERTIES
    EXPORT_NAME ${name} VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  add_library(airfilm::${name} ALIAS airfilm_${name})
  airfilm_configure(airfilm_${name})
  airfilm_sources(airfilm_${name} ${ARGN})
  target_include_directories(airfilm_${name} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
endfunction()

# airfilm_program(NAME SOURCE...)
function(airfilm_program name)
  add_executable(${name})
  airfilm_configure(${name})
  airfilm_sources(${name} ${ARGN})
endfunction()

# Adds sources, leaving out the .cu files when there is no CUDA back end.
function(airfilm_sources target)
  set(sources ${ARGN})
  if(NOT AIRFILM_CUDA)
    list(FILTER sources EXCLUDE REGEX "\\.cu$")
  endif()
  target_sources(${target} PRIVATE ${sources})
endfunction()
