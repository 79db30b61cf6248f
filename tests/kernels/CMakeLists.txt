airfilm_test(lines_test SOURCES lines_test.cpp line_systems.cu LINK airfilm::kernels)

find_package(LAPACK REQUIRED)
airfilm_test(tridiagonal_test SOURCES tridiagonal/plan_test.cpp tridiagonal/safety_test.cpp tridiagonal/trial.cpp
             tridiagonal/gpu_test.cu LINK airfilm::tridiagonal LAPACK::LAPACK)
airfilm_test(launch_test SOURCES launch_test.cpp launch_bodies.cu LINK airfilm::kernels)
