#include "capture/sound_writer.h"

#include "base/bytes.h"
#include "base/memory.h"
#include "base/numeric.h"
#include "platform/output_file.h"

#include <errno.h>
#include <sndfile.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    BLOCK_SAMPLES = 8192,
    WAV_HEADER_BYTES = 94,
    WAV_FLOAT = 3,
    MOST_FLAC_CHANNELS = 8,
    TOP_FLAC_HZ = 655350,
    TOP_FINE_FLAC_HZ = 65535
};

struct crt_sound_writer {
    crt_sound_desc desc;
    crt_output_file file;
    SNDFILE *flac;
    int64_t written_frames;
};

static unsigned char *put_tag(unsigned char *at, const char tag[4]) {
    memcpy(at, tag, 4);
    return at + 4;
}

static unsigned char *put_chunk(unsigned char *at, const char tag[4], uint32_t size) {
    return crt_put_little_endian(put_tag(at, tag), size, 4);
}

/* libsndfile cannot write WAV to a pipe. A JUNK chunk keeps the room for RF64's sizes, as EBU Tech 3306 has
 * it. */
static bool write_wav_header(crt_sound_writer *writer, int64_t frame_count, crt_error *err) {
    bool known = frame_count != CRT_UNKNOWN_LENGTH;
    uint64_t frame_bytes = sizeof(float) * writer->desc.channel_count,
             rate_hz = (uint64_t)writer->desc.rate_hz;
    uint64_t data_bytes = frame_bytes * frame_count, riff_bytes = WAV_HEADER_BYTES - 8 + data_bytes;
    bool large = known && riff_bytes >= UINT32_MAX, fits = known && !large;
    unsigned char header[WAV_HEADER_BYTES], *at = header;
    at = put_tag(put_chunk(at, large ? "RF64" : "RIFF", fits ? (uint32_t)riff_bytes : UINT32_MAX), "WAVE");
    at = put_chunk(at, large ? "ds64" : "JUNK", 28);
    at = crt_put_little_endian(at, large ? riff_bytes : 0, 8);
    at = crt_put_little_endian(at, large ? data_bytes : 0, 8);
    at = crt_put_little_endian(at, large ? frame_count : 0, 8);
    at = crt_put_little_endian(at, 0, 4); /* No other chunk is large. */
    at = crt_put_little_endian(put_chunk(at, "fmt ", 18), WAV_FLOAT, 2);
    at = crt_put_little_endian(at, writer->desc.channel_count, 2);
    at = crt_put_little_endian(at, rate_hz, 4);
    at = crt_put_little_endian(at, CRT_MIN(rate_hz * frame_bytes, UINT32_MAX), 4);
    at = crt_put_little_endian(at, frame_bytes, 2);
    at = crt_put_little_endian(at, 32, 2);
    at = crt_put_little_endian(at, 0, 2); /* The format has no extension. */
    at = crt_put_little_endian(put_chunk(at, "fact", 4), fits ? frame_count : UINT32_MAX, 4);
    put_chunk(at, "data", fits ? (uint32_t)data_bytes : UINT32_MAX);
    return crt_output_write(&writer->file, header, sizeof header, err);
}

static bool disk_failed(void) {
    return errno == ENOSPC || errno == EDQUOT || errno == EFBIG || errno == EIO;
}

/* libsndfile blames its codec for a full disk, so errno comes first. The caller has cleared it. */
static bool flac_failed(const crt_sound_writer *writer, crt_error *err) {
    return crt_fail(err, "cannot write %s: %s", writer->desc.name,
                    disk_failed() ? strerror(errno) : sf_strerror(writer->flac));
}

static bool start_flac(crt_sound_writer *writer, crt_error *err) {
    SF_INFO info = {.samplerate = (int)writer->desc.rate_hz,
                    .channels = writer->desc.channel_count,
                    .format = SF_FORMAT_FLAC | SF_FORMAT_PCM_24};
    errno = 0;
    writer->flac = sf_open_fd(dup(fileno(writer->file.stream)), SFM_WRITE, &info, SF_TRUE);
    if (!writer->flac)
        return flac_failed(writer, err);
    sf_command(writer->flac, SFC_SET_CLIPPING, NULL, SF_TRUE);
    return true;
}

static bool check_format(const crt_sound_desc *desc, crt_error *err) {
    bool is_flac = desc->format == CRT_SOUND_FLAC;
    if ((is_flac || desc->format == CRT_SOUND_WAV) && desc->rate_hz != floor(desc->rate_hz))
        return crt_fail(err, "%s: the sample rate must be a whole number, not %.10g Hz", desc->name,
                        desc->rate_hz);
    if (is_flac && desc->rate_hz > TOP_FINE_FLAC_HZ && fmod(desc->rate_hz, 10) != 0)
        return crt_fail(err, "%s: above %d Hz, FLAC's rate must be a multiple of 10 Hz; use WAV", desc->name,
                        TOP_FINE_FLAC_HZ);
    return !is_flac || (desc->rate_hz <= TOP_FLAC_HZ && desc->channel_count <= MOST_FLAC_CHANNELS) ||
           crt_fail(err, "%s: FLAC holds at most %d channels at %d Hz; use WAV", desc->name,
                    MOST_FLAC_CHANNELS, TOP_FLAC_HZ);
}

crt_sound_writer *crt_sound_writer_open(const crt_sound_desc *desc, crt_error *err) {
    crt_sound_writer *writer = check_format(desc, err) ? crt_allocate(1, sizeof *writer, err) : NULL;
    if (!writer || !crt_output_open(&writer->file, desc->name, err)) {
        free(writer);
        return NULL;
    }
    writer->desc = *desc;
    if ((desc->format == CRT_SOUND_FLAC && !start_flac(writer, err)) ||
        (desc->format == CRT_SOUND_WAV && !write_wav_header(writer, desc->length_frames, err))) {
        crt_sound_writer_close(writer, false, NULL);
        return NULL;
    }
    return writer;
}

static bool write_plain(crt_sound_writer *writer, const float *samples, size_t count, crt_error *err) {
    unsigned char bytes[BLOCK_SAMPLES * sizeof(float)], *at = bytes;
    if (writer->desc.format == CRT_SOUND_S16LE) {
        for (size_t i = 0; i < count; i++)
            at = crt_put_little_endian(at, lrintf(fmaxf(fminf(samples[i] * 32768, INT16_MAX), INT16_MIN)), 2);
    } else {
        for (size_t i = 0; i < count; i++) {
            uint32_t bits;
            memcpy(&bits, &samples[i], sizeof bits);
            at = crt_put_little_endian(at, bits, 4);
        }
    }
    return crt_output_write(&writer->file, bytes, (size_t)(at - bytes), err);
}

bool crt_sound_writer_write(crt_sound_writer *writer, const float *frames, size_t count, crt_error *err) {
    writer->written_frames += (int64_t)count;
    errno = 0;
    if (writer->flac)
        return (sf_writef_float(writer->flac, frames, (sf_count_t)count) == (sf_count_t)count &&
                sf_error(writer->flac) == SF_ERR_NO_ERROR) ||
               flac_failed(writer, err);
    size_t total = count * writer->desc.channel_count;
    for (size_t done = 0; done < total; done += BLOCK_SAMPLES)
        if (!write_plain(writer, frames + done, CRT_MIN(total - done, BLOCK_SAMPLES), err))
            return false;
    return true;
}

/* sf_close writes the last block but does not report a failure to, so errno must. */
static bool finish_flac(crt_sound_writer *writer, crt_error *err) {
    errno = 0;
    sf_close(writer->flac);
    return !disk_failed() || flac_failed(writer, err);
}

bool crt_sound_writer_close(crt_sound_writer *writer, bool complete, crt_error *err) {
    if (writer->flac)
        complete &= finish_flac(writer, complete ? err : NULL);
    if (complete && writer->desc.format == CRT_SOUND_WAV && writer->file.temporary[0]) {
        fseek(writer->file.stream, 0, SEEK_SET); /* A failure stays on the stream, for closing to find. */
        complete = write_wav_header(writer, writer->written_frames, err);
    }
    complete = crt_output_close(&writer->file, complete, err);
    free(writer);
    return complete;
}
