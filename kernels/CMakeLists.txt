airfilm_library(kernels device.cpp executor.cpp cuda/devices.cu cuda/stream.cu)
target_compile_definitions(airfilm_kernels PRIVATE AIRFILM_VERSION="${PROJECT_VERSION}")

airfilm_library(tridiagonal tridiagonal/cpu_engine.cpp tridiagonal/cuda_engine.cu tridiagonal/layout.cpp
                tridiagonal/plan.cpp tridiagonal/tuning.cpp)
target_link_libraries(airfilm_tridiagonal PUBLIC airfilm::kernels)
