/* Stands in for libFuzzer in other builds: runs a target on each file, and on seeded mutations of it. */
#include "base/numeric.h"
#include "fuzz/fuzzer.h"
#include "platform/whole_file.h"

#include <stdio.h>

enum { MUTANTS = 600, MOST_EDITS = 4, LONGEST_SPLICE = 24 };

static size_t below(uint64_t *seed, size_t limit) {
    return crt_hash((*seed)++) % limit;
}

/* Returns the new size, which is above 0. `bytes` has room for a splice more. */
static size_t edit(uint8_t *bytes, size_t size, uint64_t *seed) {
    static const char extremes[] = "\x00\x01\x7F\x80\xFF-09e.\n";
    size_t at = below(seed, size), from = below(seed, size);
    size_t length = 1 + below(seed, CRT_MIN(size - from, LONGEST_SPLICE));
    switch (below(seed, 8)) {
    case 0:
        return at + 1;
    case 1:
    case 2:
        memmove(bytes + from, bytes + from + length - 1, size - from - length + 1);
        return size - length + 1;
    case 3:
        memmove(bytes + at + length, bytes + at, size - at);
        memmove(bytes + at, bytes + from, length);
        return size + length;
    case 4:
        bytes[at] ^= (uint8_t)(1 << below(seed, 8));
        return size;
    default:
        bytes[at] = (uint8_t)extremes[below(seed, sizeof extremes - 1)];
        return size;
    }
}

/* In memory of the very size, so that a sanitizer sees any read beyond. */
static void run(const void *bytes, size_t size) {
    uint8_t *input = malloc(size);
    crt_require(input);
    LLVMFuzzerTestOneInput(memcpy(input, bytes, size), size);
    free(input);
}

static void run_with_mutants(const crt_bytes *file, int count) {
    uint8_t *mutant = malloc(file->count + (size_t)MOST_EDITS * LONGEST_SPLICE);
    crt_require(mutant && file->count > 0);
    run(file->items, file->count);
    for (uint64_t seed = 0; count > 0; count--) {
        size_t size = file->count;
        memcpy(mutant, file->items, size);
        for (size_t edits = 1 + below(&seed, MOST_EDITS); edits > 0; edits--)
            size = edit(mutant, size, &seed);
        run(mutant, size);
    }
    free(mutant);
}

int main(int argc, char **argv) {
    crt_bytes bytes = {0};
    crt_error err;
    int next = 1;
    for (; next < argc && crt_whole_file_read(argv[next], 1 << 26, &bytes, &err); next++)
        run_with_mutants(&bytes, MUTANTS / (argc - 1));
    if (next < argc)
        fprintf(stderr, "%s: %s\n", argv[next], err.text);
    free(bytes.items);
    return next < argc || argc == 1;
}
