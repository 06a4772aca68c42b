#include "platform/whole_file.h"

enum { BLOCK_BYTES = 1 << 16 };

bool crt_whole_input_read(crt_input *input, size_t limit_bytes, crt_bytes *bytes, crt_error *err) {
    for (int64_t count = BLOCK_BYTES; count == BLOCK_BYTES;) {
        if (!crt_array_reserve(bytes, BLOCK_BYTES + 1))
            return crt_out_of_memory(err);
        count = crt_input_read(input, bytes->items + bytes->count, BLOCK_BYTES, err);
        if (count < 0)
            return false;
        bytes->count += (size_t)count;
        bytes->items[bytes->count] = '\0';
        if (bytes->count > limit_bytes || (input->is_file && (size_t)input->size_bytes > limit_bytes))
            return crt_fail(err, "it is larger than the limit of %zu MiB", limit_bytes >> 20);
    }
    return true;
}

bool crt_whole_file_read(const char *path, size_t limit_bytes, crt_bytes *bytes, crt_error *err) {
    crt_input input;
    if (!crt_input_open(&input, path, err))
        return false;
    bytes->count = 0;
    bool read = crt_whole_input_read(&input, limit_bytes, bytes, err);
    crt_input_close(&input);
    return read;
}
