/* Whole ILDA files, and what is read from them. */
#include "capture/ilda/ilda.h"
#include "fuzz/fuzzer.h"

#include <math.h>
#include <stdlib.h>

enum { BLOCK_POINTS = 64 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    crt_error err = {""};
    crt_source *source = crt_ilda_parse((const char *)data, size, 0, &err);
    if (!crt_accepted(source, &err))
        return 0;
    float block[BLOCK_POINTS * CRT_ILDA_CHANNEL_COUNT];
    source->seek(source, (int64_t)size / 16, NULL);
    int64_t count = source->read(source, block, BLOCK_POINTS, NULL);
    if (count < 0 || source->length_frames == 0 || source->length_frames > (int64_t)size / 6)
        abort();
    for (int64_t i = 0; i < count * CRT_ILDA_CHANNEL_COUNT; i++)
        if (!(fabsf(block[i]) <= 1))
            abort();
    source->close(source);
    return 0;
}
