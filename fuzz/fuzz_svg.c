/* Whole files. */
#include "fuzz/document.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    crt_fuzz_document("", data, size, "");
    return 0;
}
