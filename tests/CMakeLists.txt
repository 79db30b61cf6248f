find_package(GTest REQUIRED)

# airfilm_test(NAME SOURCES source... LINK library...) makes one GoogleTest program, which CTest runs as a whole.
function(airfilm_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "" "SOURCES;LINK")
  airfilm_program(${name} ${test_SOURCES})
  target_link_libraries(${name} PRIVATE ${test_LINK} GTest::gmock GTest::gtest_main)
  add_test(NAME ${name} COMMAND ${name} --gtest_brief=1 WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endfunction()

add_subdirectory(kernels)
add_subdirectory(solver)
add_subdirectory(bindings)
if(AIRFILM_IO)
  add_subdirectory(io)
  add_subdirectory(validation)
  add_subdirectory(apps)
endif()

# Each of these folders' tests in Python is one run of pytest, with the packages of requirements.txt.
if(AIRFILM_PYTHON)
  find_package(Python REQUIRED COMPONENTS Interpreter)
  foreach(folder docs io python)
    add_test(NAME ${folder}_pytest COMMAND Python::Interpreter -B -m pytest -q -rs -p no:cacheprovider tests/${folder}
             WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(${folder}_pytest PROPERTIES
      ENVIRONMENT "AIRFILM=$<TARGET_FILE:airfilm>;PYTHONPATH=${PROJECT_BINARY_DIR}/python")
  endforeach()
endif()
