# CPack reads this in a build that is for some GPUs only.
message(FATAL_ERROR "A package must carry code for every GPU architecture. Configure again, without CUDAARCHS, with "
                    "-DAIRFILM_PORTABLE=ON -UCMAKE_CUDA_ARCHITECTURES.")
