airfilm_test(lines_test SOURCES lines_test.cpp line_systems.cu LINK airfilm::kernels)
