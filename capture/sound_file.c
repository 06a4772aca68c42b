/* Sound files, through libsndfile. */
#include "base/memory.h"
#include "base/numeric.h"
#include "capture/backend.h"

#include <sndfile.h>
#include <stdlib.h>
#include <string.h>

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
    if (source->length_frames != CRT_UNKNOWN_LENGTH && sf_seek(self->file, frame, SEEK_SET) == frame)
        return self->position = frame;
    /* A compressed file with no end, or sought past its damage, can only be read through. */
    if (!start_from_beginning(self, err))
        return crt_source_failed(source, err);
    return crt_source_skip(source, 0, frame, err);
}

static void close_file(crt_source *source) {
    sound_file *self = (sound_file *)source;
    if (self->file)
        sf_close(self->file);
    free(self);
}

crt_source *crt_sound_file_open(const char *path, const unsigned char magic[CRT_MAGIC_BYTES]) {
    sound_file *self = crt_allocate(1, sizeof *self + strlen(path) + 1, NULL);
    if (!self)
        return NULL;
    memcpy(self->path, path, strlen(path) + 1);
    if (!has_known_magic(magic) || !start_from_beginning(self, NULL) || is_misread(&self->info)) {
        close_file(&self->source);
        return NULL;
    }
    self->truncated = log_tells_of_truncation(self->file);
    self->source = (crt_source){
        .kind = CRT_SOURCE_FILE,
        .rate_hz = self->info.samplerate,
        .channel_count = self->info.channels,
        .length_frames = self->info.frames == SF_COUNT_MAX ? CRT_UNKNOWN_LENGTH : self->info.frames,
        .read = read_file,
        .seek = seek_file,
        .close = close_file,
    };
    return &self->source;
}
