/* Whole tables, with and without a given rate. */
#include "capture/table/table.h"
#include "fuzz/fuzzer.h"

#include <stdlib.h>

static void parse(const uint8_t *data, size_t size, double rate_hz) {
    crt_error err = {""};
    crt_source *source = crt_table_parse((const char *)data, size, rate_hz, &err);
    if (source ? source->length_frames < 2 || source->channel_count < 1 || !(source->rate_hz >= 1)
               : !err.text[0])
        abort();
    if (source)
        source->close(source);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    parse(data, size, 0);
    parse(data, size, 1000);
    return 0;
}
