/* Path data: as a file, as a dashed and clipped shape, and as a route. */
#include "fuzz/document.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    crt_fuzz_document("", data, size, "");
    crt_fuzz_document("<svg viewBox='0 0 99 99'><path id='p' fill-opacity='.5' stroke='red' pathLength='40' "
                      "stroke-dasharray='3 1' clip-path='url(#c)' d='",
                      data, size,
                      "'><animateMotion dur='3s' rotate='auto'><mpath href='#p'/></animateMotion></path>"
                      "<clipPath id='c'><rect x='9' y='9' width='50' height='50'/></clipPath></svg>");
    return 0;
}
