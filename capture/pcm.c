#include "capture/pcm.h"

#include "base/bytes.h"
#include "base/memory.h"
#include "base/numeric.h"
#include "capture/backend.h"

#include <stdlib.h>
#include <string.h>

enum { WAV_INTEGER = 1, WAV_FLOAT = 3, WAV_EXTENSIBLE = 0xFFFE, MAX_HEADER_BYTES = 64 << 20 };

bool crt_pcm_is_wav(const unsigned char magic[CRT_MAGIC_BYTES]) {
    return (memcmp(magic, "RIFF", 4) == 0 || memcmp(magic, "RF64", 4) == 0) &&
           memcmp(magic + 8, "WAVE", 4) == 0;
}

static bool read_header_bytes(crt_pcm *pcm, void *bytes, size_t size, crt_error *err) {
    int64_t got = crt_input_read(&pcm->input, bytes, size, err);
    if (got < 0)
        return false;
    pcm->header_bytes += got;
    if (pcm->header_bytes > MAX_HEADER_BYTES)
        return crt_fail(err, "no samples in the first %d MiB of the WAV stream", MAX_HEADER_BYTES >> 20);
    return (size_t)got == size || crt_fail(err, "ends within its WAV header, before any samples");
}

/* Keeps the chunk's start in `start`, and passes over the rest. */
static bool read_chunk(crt_pcm *pcm, uint64_t size, unsigned char *start, size_t start_size, crt_error *err) {
    unsigned char rest[4096];
    uint64_t left = size + size % 2, part = CRT_MIN(left, start_size);
    if (!read_header_bytes(pcm, start, part, err))
        return false;
    for (left -= part; left > 0; left -= part) {
        part = CRT_MIN(left, sizeof rest);
        if (!read_header_bytes(pcm, rest, part, err))
            return false;
    }
    return true;
}

static bool parse_format(crt_pcm *pcm, const unsigned char *chunk, crt_error *err) {
    int tag = (int)crt_little_endian(chunk, 2);
    if (tag == WAV_EXTENSIBLE)
        tag = (int)crt_little_endian(chunk + 24, 2);
    pcm->channel_count = (int)crt_little_endian(chunk + 2, 2);
    pcm->rate_hz = (double)crt_little_endian(chunk + 4, 4);
    int bits = (int)crt_little_endian(chunk + 14, 2);
    pcm->sample_bytes = (bits + 7) / 8;
    pcm->is_float = tag == WAV_FLOAT;
    if (!(pcm->is_float ? bits == 32 || bits == 64 : tag == WAV_INTEGER && bits >= 8 && bits <= 32))
        return crt_fail(err, "WAV encoding %d with %d bits cannot be streamed; expected PCM or float", tag,
                        bits);
    return crt_check_format(pcm->rate_hz, pcm->channel_count, err);
}

/* A writer that cannot seek back claims about 2 or 4 GiB, or nothing. */
static bool is_placeholder(uint64_t size_bytes) {
    const uint64_t limit = 1U << 31, slack = 1U << 17;
    return (size_bytes + slack) % limit <= 2 * slack && size_bytes > slack;
}

static void set_length(crt_pcm *pcm, uint64_t riff_bytes, uint64_t data_bytes, uint64_t rf64_data_bytes) {
    /* A length of 0 is true only if other chunks follow. */
    bool chunks_follow = !is_placeholder(riff_bytes) && riff_bytes + 8 > (uint64_t)pcm->header_bytes;
    bool known = data_bytes ? !is_placeholder(data_bytes) : chunks_follow;
    if (rf64_data_bytes > 0 && rf64_data_bytes < INT64_MAX) {
        data_bytes = rf64_data_bytes;
        known = true;
    }
    pcm->length_frames =
        known ? (int64_t)data_bytes / pcm->sample_bytes / pcm->channel_count : CRT_UNKNOWN_LENGTH;
}

bool crt_pcm_read_wav_header(crt_pcm *pcm, const unsigned char magic[CRT_MAGIC_BYTES], crt_error *err) {
    *pcm = (crt_pcm){.input = pcm->input, .header_bytes = CRT_MAGIC_BYTES};
    uint64_t rf64_data_bytes = 0;
    for (;;) {
        unsigned char title[8], start[40] = {0};
        if (!read_header_bytes(pcm, title, sizeof title, err))
            return false;
        uint64_t size = crt_little_endian(title + 4, 4);
        if (memcmp(title, "data", 4) == 0) {
            if (!pcm->sample_bytes)
                return crt_fail(err, "the WAV header has no format before its samples");
            set_length(pcm, crt_little_endian(magic + 4, 4), size, rf64_data_bytes);
            return true;
        }
        if (!read_chunk(pcm, size, start, sizeof start, err))
            return false;
        if (memcmp(title, "fmt ", 4) == 0 && !parse_format(pcm, start, err))
            return false;
        if (memcmp(title, "ds64", 4) == 0)
            rf64_data_bytes = crt_little_endian(start + 8, 8);
    }
}

static void convert_integers(const unsigned char *bytes, int sample_bytes, float *samples, size_t count) {
    uint32_t offset = sample_bytes == 1 ? 1U << 31 : 0; /* Only 8-bit samples are unsigned. */
    for (size_t i = 0; i < count; i++) {
        uint32_t bits = (uint32_t)crt_little_endian(bytes + i * sample_bytes, sample_bytes);
        samples[i] = (float)(int32_t)(bits << (32 - 8 * sample_bytes) ^ offset) * 0x1p-31F;
    }
}

static void convert(const crt_pcm *pcm, const unsigned char *bytes, float *samples, size_t count) {
    _Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "floats are copied as they come");
    if (!pcm->is_float)
        convert_integers(bytes, pcm->sample_bytes, samples, count);
    else if (pcm->sample_bytes == sizeof(float))
        memcpy(samples, bytes, count * sizeof(float));
    else
        for (size_t i = 0; i < count; i++) {
            double wide;
            memcpy(&wide, bytes + i * sizeof wide, sizeof wide);
            samples[i] = (float)wide;
        }
}

static size_t frame_bytes(const crt_pcm *pcm) {
    return (size_t)pcm->sample_bytes * pcm->channel_count;
}

int64_t crt_pcm_read(crt_pcm *pcm, float *frames, size_t count, crt_error *err) {
    unsigned char bytes[1 << 16];
    bool has_length = pcm->length_frames != CRT_UNKNOWN_LENGTH;
    if (has_length)
        count = CRT_MIN(count, (size_t)(pcm->length_frames - pcm->position));
    size_t done = 0;
    while (done < count) {
        size_t wanted = CRT_MIN(count - done, sizeof bytes / frame_bytes(pcm));
        int64_t got_bytes = crt_input_read(&pcm->input, bytes, wanted * frame_bytes(pcm), err);
        if (got_bytes < 0)
            return -1;
        size_t got = got_bytes / frame_bytes(pcm);
        convert(pcm, bytes, frames + done * pcm->channel_count, got * pcm->channel_count);
        done += got;
        if (got < wanted) {
            pcm->cut_short |= has_length || got_bytes % frame_bytes(pcm) != 0;
            break;
        }
    }
    pcm->position += (int64_t)done;
    return (int64_t)done;
}

typedef struct pcm_source {
    crt_source source;
    crt_pcm pcm;
} pcm_source;

static int64_t read_source(crt_source *source, float *frames, size_t count, crt_error *err) {
    crt_pcm *pcm = &((pcm_source *)source)->pcm;
    int64_t got = crt_pcm_read(pcm, frames, count, err);
    if (got < 0)
        return crt_source_failed(source, err);
    if (count > 0 && pcm->position == 0)
        return crt_source_found_empty(source, err);
    if (pcm->cut_short && (size_t)got < count)
        crt_source_note_truncation(source, pcm->position);
    return got;
}

static int64_t seek_source(crt_source *source, int64_t frame, crt_error *err) {
    crt_pcm *pcm = &((pcm_source *)source)->pcm;
    if (source->kind == CRT_SOURCE_PIPE)
        return crt_source_skip(source, pcm->position, frame, err);
    pcm->position = CRT_CLAMP(frame, 0, source->length_frames);
    if (!crt_input_seek(&pcm->input, pcm->header_bytes + pcm->position * (int64_t)frame_bytes(pcm), err))
        return crt_source_failed(source, err);
    return pcm->position;
}

static void close_source(crt_source *source) {
    crt_input_close(&((pcm_source *)source)->pcm.input);
    free(source);
}

crt_source *crt_pcm_source_open(crt_pcm pcm, crt_error *err) {
    pcm_source *self =
        crt_check_format(pcm.rate_hz, pcm.channel_count, err) ? crt_allocate(1, sizeof *self, err) : NULL;
    if (!self) {
        crt_input_close(&pcm.input);
        return NULL;
    }
    self->pcm = pcm;
    self->source = (crt_source){
        .kind = pcm.input.is_file ? CRT_SOURCE_FILE : CRT_SOURCE_PIPE,
        .rate_hz = pcm.rate_hz,
        .channel_count = pcm.channel_count,
        .length_frames = pcm.input.is_file
                             ? (pcm.input.size_bytes - pcm.header_bytes) / (int64_t)frame_bytes(&pcm)
                             : pcm.length_frames,
        .read = read_source,
        .seek = seek_source,
        .close = close_source,
    };
    return &self->source;
}
