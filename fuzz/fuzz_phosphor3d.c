/* A Phosphor3D model. */
#include "fuzz/solid.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    return crt_fuzz_solid(crt_phosphor3d_read, data, size);
}
