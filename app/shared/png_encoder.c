#include "app/shared/png_encoder.h"

#include "base/bytes.h"

#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>

enum { FASTEST_LEVEL = 1, FRAMING_BYTES = 128, CHUNK_HEAD_BYTES = 8 };
enum { BITS_PER_COLOUR = 8, COLOUR_TYPE_RGB = 2, FILTER_UP = 2, INTENT_PERCEPTUAL = 0 };

/* Each byte is stored less the one above it. A pixel's alpha is written too, and then written over. */
static void filter_row(uint8_t *to, const uint8_t *rgba, const uint8_t *above, ptrdiff_t width) {
    typedef uint8_t pixel __attribute__((vector_size(4), aligned(1), may_alias));
    *to++ = FILTER_UP;
    for (ptrdiff_t x = 0; x < width; x++)
        *(pixel *)(to + 3 * x) = ((const pixel *)rgba)[x] - (above ? ((const pixel *)above)[x] : (pixel){0});
}

bool crt_png_take(crt_png_encoder *encoder, const uint8_t *rgba, crt_size size, crt_error *err) {
    size_t row_bytes = 1 + 3 * (size_t)size.width_px, byte_count = row_bytes * size.height_px;
    if (!encoder->compressor)
        encoder->compressor = libdeflate_alloc_compressor(FASTEST_LEVEL);
    encoder->rows.count = encoder->file.count = 0;
    if (!encoder->compressor || !crt_array_reserve(&encoder->rows, byte_count + 1) ||
        !crt_array_reserve(&encoder->file,
                           libdeflate_zlib_compress_bound(encoder->compressor, byte_count) + FRAMING_BYTES))
        return crt_fail(err, "out of memory for a PNG of size %dx%d", size.width_px, size.height_px);
    encoder->size = size;
    encoder->rows.count = byte_count;
    const uint8_t *above = NULL;
    for (int y = 0; y < size.height_px; y++, above = rgba, rgba += 4 * (size_t)size.width_px)
        filter_row(encoder->rows.items + y * row_bytes, rgba, above, size.width_px);
    return true;
}

/* Frames the data that already lie after the chunk's head, and returns the chunk's end. */
static uint8_t *close_chunk(uint8_t *chunk, const char type[4], size_t data_bytes) {
    uint8_t *checked = crt_put_big_endian(chunk, data_bytes, 4);
    memcpy(checked, type, 4);
    return crt_put_big_endian(checked + 4 + data_bytes, libdeflate_crc32(0, checked, 4 + data_bytes), 4);
}

static uint8_t *put_chunk(uint8_t *chunk, const char type[4], const uint8_t *data, size_t data_bytes) {
    memcpy(chunk + CHUNK_HEAD_BYTES, data, data_bytes);
    return close_chunk(chunk, type, data_bytes);
}

void crt_png_pack(crt_png_encoder *encoder) {
    static const uint8_t signature[] = {0x89, 'P', 'N', 'G', '\r', '\n', 0x1A, '\n'};
    uint8_t header[13] = {[8] = BITS_PER_COLOUR, COLOUR_TYPE_RGB}, *start = encoder->file.items;
    crt_put_big_endian(crt_put_big_endian(header, encoder->size.width_px, 4), encoder->size.height_px, 4);
    memcpy(start, signature, sizeof signature);
    uint8_t *end = put_chunk(start + sizeof signature, "IHDR", header, sizeof header);
    end = put_chunk(end, "sRGB", &(uint8_t){INTENT_PERCEPTUAL}, 1);
    size_t packed_bytes =
        libdeflate_zlib_compress(encoder->compressor, encoder->rows.items, encoder->rows.count,
                                 end + CHUNK_HEAD_BYTES, encoder->file.capacity - FRAMING_BYTES);
    end = close_chunk(close_chunk(end, "IDAT", packed_bytes), "IEND", 0);
    encoder->file.count = (size_t)(end - start);
}

void crt_png_release(crt_png_encoder *encoder) {
    libdeflate_free_compressor(encoder->compressor);
    free(encoder->rows.items);
    free(encoder->file.items);
}
