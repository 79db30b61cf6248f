find_package(nlohmann_json REQUIRED)

airfilm_test(command_line_test SOURCES command_line_test.cpp LINK airfilm::io nlohmann_json::nlohmann_json)
target_compile_definitions(command_line_test PRIVATE AIRFILM_PROGRAM="$<TARGET_FILE:airfilm>")
add_dependencies(command_line_test airfilm)
