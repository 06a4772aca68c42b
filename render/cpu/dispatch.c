#include "render/cpu/kernels.h"

extern const crt_kernels crt_kernels_baseline, crt_kernels_avx2, crt_kernels_avx512;

const crt_kernels *crt_kernels_at(int index) {
#ifdef __x86_64__
    bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
    if (has_avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") && index-- == 0)
        return &crt_kernels_avx512;
    if (has_avx2 && index-- == 0)
        return &crt_kernels_avx2;
#endif
    return index == 0 ? &crt_kernels_baseline : NULL;
}
