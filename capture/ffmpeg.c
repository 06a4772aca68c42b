/* Every other format, decoded by the ffmpeg program into a WAV stream. */
#include "base/memory.h"
#include "base/numeric.h"
#include "capture/backend.h"
#include "platform/process.h"

#include <stdlib.h>
#include <string.h>

enum {
    RUN_UP_S = 1,   /* After a seek, a lossy decoder's first packets come out wrong. */
    READ_ON_S = 10, /* Decoding this much is quicker than starting again. */
    OFFSET_S = 1,
};

/* ffmpeg seeks by the file's clock, so this filter logs where on that clock the first sample lies. */
#define LOG_FIRST_STAMP "asplit[first][all];[first]atrim=end_sample=1,ashowinfo,anullsink;[all]anull"

typedef struct decoder {
    crt_source source;
    crt_process process;
    crt_pcm pcm;
    int64_t first_frame; /* Where this run of ffmpeg began. */
    double lead_s;       /* From the file's start to its sound's, as in a film that opens in silence. */
    char url[];
} decoder;

typedef struct findings {
    double duration_s;  /* 0 if unknown. */
    double first_stamp; /* In frames. */
    bool damaged, lacks_sound;
} findings;

static double parse_duration_s(char *text) {
    double duration_s = 0;
    for (int field = 0; field < 3 && *text; field++)
        duration_s = duration_s * 60 + strtod(text + 1, &text);
    return duration_s;
}

static findings read_log(const decoder *self) {
    static const char duration[] = "[info]   Duration:", shown[] = "[Parsed_ashowinfo", stamp[] = " pts:";
    findings found = {0};
    bool guessed = false;
    char log[1 << 16];
    crt_process_read_log(&self->process, log, sizeof log);
    char *rest = NULL;
    for (char *line = strtok_r(log, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        if (strncmp(line, duration, strlen(duration)) == 0)
            found.duration_s = parse_duration_s(line + strlen(duration));
        if (strncmp(line, shown, strlen(shown)) == 0 && strstr(line, stamp))
            found.first_stamp = (double)strtoll(strstr(line, stamp) + strlen(stamp), NULL, 10);
        if (strstr(line, "[info]")) /* It may quote the file's name or tags. */
            continue;
        guessed |= strstr(line, "Estimating duration") != NULL;
        found.lacks_sound |= strstr(line, "matches no streams") != NULL;
        found.damaged |= strstr(line, "[error]") || strstr(line, "filesize and duration do not match") ||
                         strstr(line, "Packet corrupt");
    }
    if (guessed)
        found.duration_s = 0;
    return found;
}

static void stop(decoder *self) {
    crt_process_close(&self->process);
    crt_input_close(&self->pcm.input);
}

static bool start(decoder *self, int64_t start_s, crt_error *err) {
    bool from_pipe = self->source.kind == CRT_SOURCE_PIPE;
    /* Even "-ss 0" moves some formats off their first sample. An offset stands in for it, which also keeps
     * ffmpeg from starting an MPEG stream's clock at its sound, as it does not when it seeks. */
    char start_text[32];
    snprintf(start_text, sizeof start_text, "%.6f", start_s ? (double)start_s + self->lead_s : OFFSET_S);
    /* clang-format off */
    const char *arguments[] = {
        "ffmpeg", "-nostdin", "-hide_banner", "-nostats", "-loglevel", "level+info",
        "-protocol_whitelist", from_pipe ? "pipe" : "file", start_s ? "-ss" : "-itsoffset", start_text,
        "-i", self->url, "-map", "0:a:0", "-map_metadata", "-1", "-af", LOG_FIRST_STAMP,
        "-c:a", "pcm_f32le", "-f", "wav", "pipe:1", NULL};
    /* clang-format on */
    stop(self);
    if (!crt_process_start(&self->process, arguments, CRT_PIPE_OUTPUT | (from_pipe ? CRT_PIPE_INPUT : 0),
                           err))
        return crt_fail_in(err, "not a sound format that is read without ffmpeg");
    self->pcm.input = (crt_input){.descriptor = self->process.output};
    self->first_frame = start_s * (int64_t)self->source.rate_hz;
    return true;
}

static bool read_header(decoder *self, crt_error *err) {
    unsigned char magic[CRT_MAGIC_BYTES];
    int64_t got = crt_input_read(&self->pcm.input, magic, sizeof magic, err);
    if (got < 0)
        return false;
    if (got == sizeof magic)
        return crt_pcm_read_wav_header(&self->pcm, magic, err);
    if (read_log(self).lacks_sound)
        return crt_fail(err, "has no sound track");
    char log[256];
    crt_process_read_log(&self->process, log, sizeof log);
    if (log[0] && log[0] != '[') /* Its own lines begin with their level, so this is the loader's. */
        return crt_fail(err, "ffmpeg cannot run: %.*s", (int)strcspn(log, "\n"), log);
    return crt_fail(err, "not sound in any known format, or too damaged to open (headerless samples need "
                         "--raw and --rate)");
}

static int64_t position(const decoder *self) {
    return self->first_frame + self->pcm.position;
}

static int64_t read_decoded(crt_source *source, float *frames, size_t count, crt_error *err) {
    decoder *self = (decoder *)source;
    int64_t got = crt_pcm_read(&self->pcm, frames, count, err);
    if (got < 0)
        return crt_source_failed(source, err);
    if (count > 0 && position(self) == 0)
        return crt_source_found_empty(source, err);
    bool just_ended = (size_t)got < count && self->process.id;
    if (just_ended && (!crt_process_wait(&self->process) || read_log(self).damaged) && self->pcm.position > 0)
        crt_source_note_truncation(source, position(self));
    return got;
}

static int64_t seek_decoded(crt_source *source, int64_t frame, crt_error *err) {
    decoder *self = (decoder *)source;
    int64_t rate_hz = (int64_t)source->rate_hz, ahead = frame - position(self);
    if (source->kind == CRT_SOURCE_PIPE || (ahead >= 0 && ahead < READ_ON_S * rate_hz))
        return crt_source_skip(source, position(self), frame, err);
    int64_t near =
        source->length_frames == CRT_UNKNOWN_LENGTH ? frame : CRT_MIN(frame, source->length_frames);
    /* A start beyond the true end gives nothing, which leaves the end unknown: try again from further back.
     */
    for (int64_t start_s = CRT_MAX(near / rate_hz - RUN_UP_S, 0);; start_s /= 8) {
        if (!start(self, start_s, err) || !read_header(self, err))
            return crt_source_failed(source, err);
        int64_t reached = crt_source_skip(source, self->first_frame, CRT_MAX(frame, 0), err);
        if (reached != self->first_frame || start_s == 0)
            return reached;
    }
}

static void close_decoded(crt_source *source) {
    stop((decoder *)source);
    free(source);
}

static decoder *create(crt_source_kind kind, const char *protocol, const char *path, crt_error *err) {
    size_t url_size = strlen(protocol) + strlen(path) + 1;
    decoder *self = crt_allocate(1, sizeof *self + url_size, err);
    if (!self)
        return NULL;
    snprintf(self->url, url_size, "%s%s", protocol, path);
    self->pcm.input.descriptor = -1;
    self->source =
        (crt_source){.kind = kind, .read = read_decoded, .seek = seek_decoded, .close = close_decoded};
    if (start(self, 0, err))
        return self;
    free(self);
    return NULL;
}

static crt_source *finish_opening(decoder *self, bool started, crt_error *err) {
    if (!started || !read_header(self, err)) {
        close_decoded(&self->source);
        return NULL;
    }
    self->source.rate_hz = self->pcm.rate_hz;
    self->source.channel_count = self->pcm.channel_count;
    findings found = read_log(self);
    self->lead_s = fmax(found.first_stamp / self->pcm.rate_hz - OFFSET_S, 0);
    double length_frames = (found.duration_s - self->lead_s) * self->pcm.rate_hz;
    self->source.length_frames =
        length_frames >= 1 && length_frames < 0x1p62 ? llround(length_frames) : CRT_UNKNOWN_LENGTH;
    return &self->source;
}

crt_source *crt_ffmpeg_open_file(const char *path, crt_error *err) {
    decoder *self = create(CRT_SOURCE_FILE, "file:", path, err);
    return self ? finish_opening(self, true, err) : NULL;
}

crt_source *crt_ffmpeg_open_pipe(crt_input input, const unsigned char magic[CRT_MAGIC_BYTES],
                                 crt_error *err) {
    decoder *self = create(CRT_SOURCE_PIPE, "pipe:", "0", err);
    if (!self) {
        crt_input_close(&input);
        return NULL;
    }
    return finish_opening(self, crt_input_forward(input, magic, CRT_MAGIC_BYTES, self->process.input, err),
                          err);
}
