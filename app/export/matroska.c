#include "app/export/matroska.h"

#include "base/bytes.h"

#include <math.h>
#include <string.h>

/* Element ids, from RFC 8794 and RFC 9559. */
enum {
    EBML = 0x1A45DFA3,
    DOC_TYPE = 0x4282,
    SEGMENT = 0x18538067,
    INFO = 0x1549A966,
    TIMESTAMP_SCALE = 0x2AD7B1,
    TRACKS = 0x1654AE6B,
    TRACK_ENTRY = 0xAE,
    TRACK_NUMBER = 0xD7,
    TRACK_TYPE = 0x83,
    CODEC_ID = 0x86,
    DEFAULT_DURATION = 0x23E383,
    VIDEO = 0xE0,
    PIXEL_WIDTH = 0xB0,
    PIXEL_HEIGHT = 0xBA,
    FOURCC = 0x2EB524,
    AUDIO = 0xE1,
    SAMPLING_FREQUENCY = 0xB5,
    CHANNELS = 0x9F,
    BIT_DEPTH = 0x6264,
    CLUSTER = 0x1F43B675,
    TIMESTAMP = 0xE7,
    SIMPLE_BLOCK = 0xA3,
};
enum { PICTURE_TRACK = 1, SOUND_TRACK = 2, TICK_NS = 1000 }; /* The tracks' numbers are their types too. */

#define UNKNOWN_SIZE ((UINT64_C(1) << 56) - 1)

typedef struct element {
    uint8_t bytes[512];
    size_t size;
} element;

static void put_big_endian(element *to, uint64_t value, int byte_count) {
    crt_put_big_endian(to->bytes + to->size, value, byte_count);
    to->size += byte_count;
}

static void put_head(element *to, uint32_t id, uint64_t size) {
    put_big_endian(to, id, 1 + (id > 0xFF) + (id > 0xFFFF) + (id > 0xFFFFFF));
    put_big_endian(to, UINT64_C(1) << 56 | size, 8);
}

static void put_number(element *to, uint32_t id, uint64_t value) {
    put_head(to, id, 8);
    put_big_endian(to, value, 8);
}

static void put_bytes(element *to, uint32_t id, const void *bytes, size_t size) {
    put_head(to, id, size);
    memcpy(to->bytes + to->size, bytes, size);
    to->size += size;
}

static void put_text(element *to, uint32_t id, const char *text) {
    put_bytes(to, id, text, strlen(text));
}

/* Moves all of `children` into a new element. */
static void put_children(element *to, uint32_t id, element *children) {
    put_bytes(to, id, children->bytes, children->size);
    children->size = 0;
}

static void put_track(element *tracks, int number, const char *codec, element *entry) {
    put_number(entry, TRACK_NUMBER, (uint64_t)number);
    put_number(entry, TRACK_TYPE, (uint64_t)number);
    put_text(entry, CODEC_ID, codec);
    put_children(tracks, TRACK_ENTRY, entry);
}

void crt_matroska_begin(FILE *stream, crt_size size, double fps, double sound_rate_hz) {
    element head = {0}, tracks = {0}, entry = {0}, details = {0};
    put_text(&details, DOC_TYPE, "matroska");
    put_children(&head, EBML, &details);
    put_head(&head, SEGMENT, UNKNOWN_SIZE);
    put_number(&details, TIMESTAMP_SCALE, TICK_NS);
    put_children(&head, INFO, &details);

    put_number(&details, PIXEL_WIDTH, (uint64_t)size.width_px);
    put_number(&details, PIXEL_HEIGHT, (uint64_t)size.height_px);
    put_text(&details, FOURCC, "RGBA");
    put_children(&entry, VIDEO, &details);
    put_number(&entry, DEFAULT_DURATION, (uint64_t)llround(1e9 / fps));
    put_track(&tracks, PICTURE_TRACK, "V_UNCOMPRESSED", &entry);
    if (sound_rate_hz > 0) {
        uint64_t rate_bits;
        memcpy(&rate_bits, &sound_rate_hz, sizeof rate_bits);
        put_number(&details, SAMPLING_FREQUENCY, rate_bits);
        put_number(&details, CHANNELS, 2);
        put_number(&details, BIT_DEPTH, 32);
        put_children(&entry, AUDIO, &details);
        put_track(&tracks, SOUND_TRACK, "A_PCM/FLOAT/IEEE", &entry);
    }
    put_children(&head, TRACKS, &tracks);
    fwrite(head.bytes, 1, head.size, stream);
}

static void write_cluster(FILE *stream, double time_s, int track, const void *bytes, size_t size) {
    element content = {0}, head = {0};
    put_number(&content, TIMESTAMP, (uint64_t)llround(time_s * 1e9 / TICK_NS));
    put_head(&content, SIMPLE_BLOCK, 4 + size);
    put_big_endian(&content, (0x80U | (unsigned)track) << 24 | 0x80, 4); /* No offset in time; a key frame. */
    put_head(&head, CLUSTER, content.size + size);
    fwrite(head.bytes, 1, head.size, stream);
    fwrite(content.bytes, 1, content.size, stream);
    fwrite(bytes, 1, size, stream);
}

void crt_matroska_add(FILE *stream, double time_s, const uint8_t *rgba, crt_size size, const float *sound,
                      size_t sound_count) {
    if (sound_count > 0)
        write_cluster(stream, time_s, SOUND_TRACK, sound, 2 * sizeof *sound * sound_count);
    write_cluster(stream, time_s, PICTURE_TRACK, rgba, 4 * crt_pixel_count(size));
}
