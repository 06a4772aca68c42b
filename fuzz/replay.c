/* Runs a fuzz target on files, in builds without libFuzzer. */
#include "fuzz/fuzzer.h"
#include "platform/whole_file.h"

#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    crt_bytes bytes = {0};
    crt_error err;
    int next = 1;
    for (; next < argc && crt_whole_file_read(argv[next], 1 << 26, &bytes, &err); next++)
        LLVMFuzzerTestOneInput((const uint8_t *)bytes.items, bytes.count);
    if (next < argc)
        fprintf(stderr, "%s: %s\n", argv[next], err.text);
    free(bytes.items);
    return next < argc || argc == 1;
}
