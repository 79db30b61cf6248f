airfilm_test(cml_test SOURCES cml/import_test.cpp LINK airfilm::io)

find_package(HDF5 REQUIRED COMPONENTS C)
find_package(nlohmann_json REQUIRED)
airfilm_test(io_test SOURCES case_file_test.cpp result_file_test.cpp LINK airfilm::io hdf5::hdf5 nlohmann_json::nlohmann_json)

# These open airfilm's files with other tools, which scripts/test installs.
set(pytest ${PROJECT_SOURCE_DIR}/build/venv/bin/pytest)
add_test(NAME other_tools_test COMMAND ${pytest} -q -p no:cacheprovider tests/io WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(other_tools_test PROPERTIES ENVIRONMENT "AIRFILM=$<TARGET_FILE:airfilm>;PYTHONDONTWRITEBYTECODE=1")
if(NOT EXISTS ${pytest})
  set_tests_properties(other_tools_test PROPERTIES DISABLED ON)
endif()
airfilm_test(transient_file_test SOURCES transient_file_test.cpp LINK airfilm::io)
