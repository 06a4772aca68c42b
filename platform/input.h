/* Bytes from a file, a pipe or standard input. A wait for them ends when the user presses Ctrl-C. */
#pragma once

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

typedef struct crt_input {
    int descriptor;
    bool is_file;       /* A regular file opened by its path, which alone can seek. */
    int64_t size_bytes; /* Of such a file. */
} crt_input;

/* "-" is standard input. Never waits, even for a FIFO's writer. Folders and terminals are refused. */
bool crt_input_open(crt_input *input, const char *path, crt_error *err);
void crt_input_close(crt_input *input);

/* Gives fewer than `size` bytes only at the end. Returns -1 on failure. */
int64_t crt_input_read(crt_input *input, void *bytes, size_t size, crt_error *err);
bool crt_input_seek(crt_input *input, int64_t offset_bytes, crt_error *err);

/* Has a thread write `head` and then the rest of the input to `descriptor`, for as long as that accepts them.
 * Takes over the input and the descriptor, also on failure. */
bool crt_input_forward(crt_input input, const void *head, size_t head_size, int descriptor, crt_error *err);
