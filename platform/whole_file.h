/* A file that is small enough to hold in memory. */
#pragma once

#include "base/memory.h"
#include "platform/input.h"

typedef CRT_ARRAY(char) crt_bytes;

/* Replaces `bytes` with the file's, followed by a NUL that is not counted. Free its items even on failure.
 * A file larger than `limit_bytes` is refused. The message does not name the file. */
bool crt_whole_file_read(const char *path, size_t limit_bytes, crt_bytes *bytes, crt_error *err);

/* The same for what is left of an open input, which it appends. */
bool crt_whole_input_read(crt_input *input, size_t limit_bytes, crt_bytes *bytes, crt_error *err);
