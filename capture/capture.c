#include "capture/capture.h"

#include "capture/backend.h"
#include "capture/ilda/ilda.h"
#include "capture/table/table.h"
#include "platform/whole_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_TABLE_BYTES = 1 << 30 };

bool crt_names_device(const char *name) {
    return strcmp(name, "monitor") == 0 || strcmp(name, "device") == 0 ||
           strncmp(name, "device:", strlen("device:")) == 0;
}

static crt_source *open_raw(crt_input input, const crt_capture_options *options, crt_error *err) {
    if (options->rate_hz == 0) {
        crt_input_close(&input);
        crt_error_set(err, "raw samples have no header, so they need --rate");
        return NULL;
    }
    bool is_float = options->raw == CRT_RAW_F32LE;
    return crt_pcm_source_open((crt_pcm){.input = input,
                                         .rate_hz = options->rate_hz,
                                         .channel_count = options->channel_count ? options->channel_count : 2,
                                         .sample_bytes = is_float ? 4 : 2,
                                         .is_float = is_float,
                                         .length_frames = CRT_UNKNOWN_LENGTH},
                               err);
}

static crt_source *open_pipe(crt_input input, const unsigned char *magic, crt_error *err) {
    if (!crt_pcm_is_wav(magic))
        return crt_ffmpeg_open_pipe(input, magic, err);
    crt_pcm pcm = {.input = input};
    if (crt_pcm_read_wav_header(&pcm, magic, err))
        return crt_pcm_source_open(pcm, err);
    crt_input_close(&input);
    return NULL;
}

static crt_source *open_file(const char *path, crt_input input, const unsigned char *magic, crt_error *err) {
    crt_pcm pcm = {.input = input};
    bool is_saved_stream = crt_pcm_is_wav(magic) && crt_pcm_read_wav_header(&pcm, magic, NULL) &&
                           pcm.length_frames == CRT_UNKNOWN_LENGTH;
    if (is_saved_stream)
        return crt_pcm_source_open(pcm, err);
    crt_source *source = crt_sound_file_open(path, &input, magic);
    crt_input_close(&input);
    return source ? source : crt_ffmpeg_open_file(path, err);
}

/* A format that is parsed from memory. */
typedef struct whole_format {
    crt_source *(*parse)(const char *bytes, size_t size, double rate_hz, crt_error *err);
    size_t largest_bytes;
} whole_format;

static const whole_format table_format = {crt_table_parse, LARGEST_TABLE_BYTES},
                          ilda_format = {crt_ilda_parse, CRT_LARGEST_ILDA_BYTES};

/* `head` is what has already been read. */
static crt_source *open_whole(whole_format format, crt_input input, const unsigned char *head,
                              size_t head_size, double rate_hz, crt_error *err) {
    crt_bytes bytes = {0};
    bool read = crt_array_reserve(&bytes, head_size + 1) || crt_out_of_memory(err);
    if (read)
        memcpy(bytes.items, head, bytes.count = head_size);
    read = read && crt_whole_input_read(&input, format.largest_bytes, &bytes, err);
    crt_input_close(&input);
    crt_source *source = read ? format.parse(bytes.items, bytes.count, rate_hz, err) : NULL;
    free(bytes.items);
    return source;
}

static crt_source *open_path(const char *path, const crt_capture_options *options, crt_error *err) {
    crt_input input;
    if (!crt_input_open(&input, path, err))
        return NULL;
    if (options->raw != CRT_NOT_RAW)
        return open_raw(input, options, err);
    unsigned char magic[CRT_MAGIC_BYTES];
    int64_t got = crt_input_read(&input, magic, sizeof magic, err);
    if (got >= 0 && (crt_names_ilda(path) || crt_begins_like_ilda(magic, (size_t)got)))
        return open_whole(ilda_format, input, magic, (size_t)got, options->rate_hz, err);
    bool is_table =
        crt_names_table(path) || (!input.is_file && got == sizeof magic && !crt_pcm_is_wav(magic) &&
                                  crt_begins_like_table(magic, sizeof magic));
    if (got > 0 && is_table) {
        crt_source *table = open_whole(table_format, input, magic, (size_t)got, options->rate_hz, err);
        if (!table && !crt_names_table(path))
            crt_error_place(err, "is text, not sound");
        return table;
    }
    if (got == sizeof magic)
        return input.is_file ? open_file(path, input, magic, err) : open_pipe(input, magic, err);
    if (got >= 0)
        crt_error_set(err, "is %s; expected %s", got == 0 ? "empty" : "only a few bytes long",
                      is_table ? "a table of numbers" : "sound");
    crt_input_close(&input);
    return NULL;
}

static bool check_source(const crt_source *source, crt_error *err) {
    if (crt_table_kind_of(source) != CRT_NOT_TABLE)
        return true; /* It has limits of its own. */
    return crt_check_format(source->rate_hz, source->channel_count, err) &&
           (source->length_frames != 0 || crt_fail(err, "holds no samples"));
}

crt_source *crt_capture_open(const char *name, const crt_capture_options *options, crt_error *err) {
    const char *shown = strcmp(name, "-") == 0 ? "standard input" : name;
    crt_source *source =
        crt_names_device(name) ? crt_device_open(name, options, err) : open_path(name, options, err);
    if (source && check_source(source, err)) {
        snprintf(source->name, sizeof source->name, "%s", shown);
        if (source->notice.text[0] &&
            (crt_source_is_ilda(source) || crt_table_kind_of(source) != CRT_NOT_TABLE))
            crt_error_place(&source->notice, "%s", shown);
        return source;
    }
    if (source)
        source->close(source);
    crt_error_place(err, "%s", shown);
    return NULL;
}
