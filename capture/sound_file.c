/* Sound files, through libsndfile. */
#include "base/memory.h"
#include "base/numeric.h"
#include "capture/backend.h"

#include <sndfile.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_OGG_PAGE_FRAMES = 255 * 4096, MAX_OGG_PAGE_BYTES = 65307, OGG_SERIAL_AT = 14 };

typedef struct sound_file {
    crt_source source;
    SNDFILE *file;
    SF_INFO info;
    int64_t position;
    bool truncated;
    char path[];
} sound_file;

/* Anything else would reach libsndfile's MP3 decoder, which prints, and stops early on some files. */
static bool has_known_magic(const unsigned char *magic) {
    static const char known[][5] = {"RIFF", "RIFX", "RF64", "riff", "FORM", "caff", "fLaC", "OggS", ".snd"};
    for (size_t i = 0; i < CRT_COUNT(known); i++)
        if (memcmp(magic, known[i], 4) == 0)
            return true;
    return false;
}

/* A radio recording is several streams end to end, and libsndfile stops after the first. */
static bool is_chained_ogg(crt_input *input) {
    unsigned char first[OGG_SERIAL_AT + 4], tail[MAX_OGG_PAGE_BYTES];
    if (!crt_input_seek(input, 0, NULL) || crt_input_read(input, first, sizeof first, NULL) != sizeof first ||
        memcmp(first, "OggS", 4) != 0 ||
        !crt_input_seek(input, CRT_MAX(input->size_bytes - MAX_OGG_PAGE_BYTES, 0), NULL))
        return false;
    for (int64_t at = crt_input_read(input, tail, sizeof tail, NULL) - (int64_t)sizeof first; at >= 0; at--)
        if (memcmp(tail + at, first, 5) == 0)
            return memcmp(tail + at + OGG_SERIAL_AT, first + OGG_SERIAL_AT, 4) != 0;
    return false;
}

static bool is_misread(const SF_INFO *info) {
    int container = info->format & SF_FORMAT_TYPEMASK, encoding = info->format & SF_FORMAT_SUBMASK;
    /* In W64 it takes an extensible header's floats for integers. */
    bool maybe_float = container == SF_FORMAT_W64 && encoding == SF_FORMAT_PCM_32;
    bool is_mpeg = encoding >= 0x80 && encoding <= 0x82; /* Headers before 1.1 lack the names. */
    return maybe_float || is_mpeg;
}

/* libsndfile shortens a truncated file's length, and admits it only in its log. */
static bool log_tells_of_truncation(SNDFILE *file) {
    static const char *const sound_chunks[] = {"\ndata :", "\n SSND :", "\nriff :", "\n  Data Size   :"};
    static const char correction[] = " (should be ";
    char log[16384] = "";
    sf_command(file, SFC_GET_LOG_INFO, log, sizeof log);
    for (size_t i = 0; i < CRT_COUNT(sound_chunks); i++) {
        char *text = strstr(log, sound_chunks[i]);
        long long claimed = text ? strtoll(text + strlen(sound_chunks[i]), &text, 10) : 0;
        if (claimed > 0 && strncmp(text, correction, strlen(correction)) == 0 &&
            claimed > strtoll(text + strlen(correction), NULL, 10))
            return true;
    }
    return strstr(log, "does not match value from 'ds64'") || strstr(log, "lacks an end-of-stream");
}

static bool start_from_beginning(sound_file *self, crt_error *err) {
    if (self->file)
        sf_close(self->file);
    self->info = (SF_INFO){0};
    self->position = 0;
    self->file = sf_open(self->path, SFM_READ, &self->info);
    return self->file || crt_fail(err, "%s", sf_strerror(NULL));
}

static int64_t read_file(crt_source *source, float *frames, size_t count, crt_error *err) {
    sound_file *self = (sound_file *)source;
    int64_t got = sf_readf_float(self->file, frames, (sf_count_t)count);
    if (sf_error(self->file) == SF_ERR_SYSTEM) {
        crt_error_set(err, "%s", sf_strerror(self->file));
        return crt_source_failed(source, err);
    }
    self->position += got;
    if (count > 0 && self->position == 0)
        return crt_source_found_empty(source, err);
    bool ended = (size_t)got < count;
    if (self->truncated && source->length_frames != CRT_UNKNOWN_LENGTH)
        crt_source_note_truncation(source, source->length_frames);
    if (ended && (self->truncated || self->position < source->length_frames))
        crt_source_note_truncation(source, self->position);
    return got;
}

static int64_t seek_file(crt_source *source, int64_t frame, crt_error *err) {
    sound_file *self = (sound_file *)source;
    frame = CRT_CLAMP(frame, 0, self->info.frames);
    bool is_vorbis = (self->info.format & SF_FORMAT_SUBMASK) == SF_FORMAT_VORBIS;
    if (!is_vorbis && source->length_frames != CRT_UNKNOWN_LENGTH &&
        sf_seek(self->file, frame, SEEK_SET) == frame)
        return self->position = frame;
    /* A compressed file with no end, or sought past its damage, can only be read through. */
    if (!start_from_beginning(self, err))
        return crt_source_failed(source, err);
    /* In Vorbis, libsndfile lands on the right frame only in a fresh file, and before its last page. */
    int64_t safe = CRT_MIN(frame, source->length_frames - MAX_OGG_PAGE_FRAMES);
    if (is_vorbis && safe > 0)
        self->position = sf_seek(self->file, safe, SEEK_SET);
    if (self->position < 0 && !start_from_beginning(self, err))
        return crt_source_failed(source, err);
    return crt_source_skip(source, self->position, frame, err);
}

static void close_file(crt_source *source) {
    sound_file *self = (sound_file *)source;
    if (self->file)
        sf_close(self->file);
    free(self);
}

crt_source *crt_sound_file_open(const char *path, crt_input *input,
                                const unsigned char magic[CRT_MAGIC_BYTES]) {
    sound_file *self = crt_allocate(1, sizeof *self + strlen(path) + 1, NULL);
    if (!self)
        return NULL;
    memcpy(self->path, path, strlen(path) + 1);
    if (!has_known_magic(magic) || is_chained_ogg(input) || !start_from_beginning(self, NULL) ||
        is_misread(&self->info)) {
        close_file(&self->source);
        return NULL;
    }
    bool has_length = self->info.frames != SF_COUNT_MAX;
    self->truncated = log_tells_of_truncation(self->file) || (!has_length && memcmp(magic, "OggS", 4) == 0);
    self->source = (crt_source){
        .kind = CRT_SOURCE_FILE,
        .rate_hz = self->info.samplerate,
        .channel_count = self->info.channels,
        .length_frames = has_length ? self->info.frames : CRT_UNKNOWN_LENGTH,
        .read = read_file,
        .seek = seek_file,
        .close = close_file,
    };
    return &self->source;
}
