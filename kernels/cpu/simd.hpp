#pragma once

/// Compiles a function for each width of x86 vector, and picks the CPU's widest when the program starts.
#if defined(__x86_64__) && !defined(__clang__) && !defined(__CUDACC__) && !defined(AIRFILM_ONE_ISA)
#define AIRFILM_WIDEST_VECTORS __attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#else
#define AIRFILM_WIDEST_VECTORS
#endif

/// Promises that the iterations of the next loop are independent. Unlike `omp simd`, it keeps small structs in
/// registers.
#if defined(__clang__) || defined(__CUDACC__)
#define AIRFILM_INDEPENDENT
#else
#define AIRFILM_INDEPENDENT _Pragma("GCC ivdep")
#endif
