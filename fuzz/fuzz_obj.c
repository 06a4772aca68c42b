/* A Wavefront OBJ file. */
#include "fuzz/solid.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    return crt_fuzz_solid(crt_obj_read, data, size);
}
