#include "app/shared/image_file.h"

#include "platform/output_file.h"

#include <png.h>
#include <string.h>

typedef struct png_sink {
    crt_output_file file;
    crt_error *err;
} png_sink;

static void on_png_error(png_structp png, png_const_charp message) {
    png_sink *sink = png_get_error_ptr(png);
    crt_error_set(sink->err, "cannot write %s: %s", sink->file.name, message);
    png_longjmp(png, 1);
}

static void on_png_bytes(png_structp png, png_bytep bytes, size_t size) {
    png_sink *sink = png_get_io_ptr(png);
    if (!crt_output_write(&sink->file, bytes, size, sink->err))
        png_longjmp(png, 1);
}

static bool encode_png(png_structp png, png_infop info, const uint8_t *rgba, crt_size size) {
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_set_IHDR(png, info, size.width_px, size.height_px, 8, PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_sRGB(png, info, PNG_sRGB_INTENT_PERCEPTUAL);
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);
    png_set_compression_level(png, 1);
    png_write_info(png, info);
    png_set_filler(png, 0, PNG_FILLER_AFTER);
    for (int row = 0; row < size.height_px; row++)
        png_write_row(png, rgba + (size_t)row * size.width_px * 4);
    png_write_end(png, NULL);
    return true;
}

bool crt_png_write(const char *path, const uint8_t *rgba, crt_size size, crt_error *err) {
    png_sink sink = {.err = err};
    if (!crt_output_open(&sink.file, path, err))
        return false;
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, &sink, on_png_error, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, &sink, on_png_bytes, NULL);
    bool complete = info ? encode_png(png, info, rgba, size) : crt_fail(err, "%s: out of memory", path);
    png_destroy_write_struct(&png, &info);
    return crt_output_close(&sink.file, complete, err);
}

bool crt_pfm_write(const char *path, const float *light, crt_size size, crt_error *err) {
    crt_output_file file;
    if (!crt_output_open(&file, path, err))
        return false;
    char header[64]; /* The sign of the scale gives the byte order. */
    snprintf(header, sizeof header, "Pf\n%d %d\n%s\n", size.width_px, size.height_px,
             __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? "-1.0" : "1.0");
    bool complete = crt_output_write(&file, header, strlen(header), err) &&
                    crt_output_write(&file, light, sizeof *light * size.width_px * size.height_px, err);
    return crt_output_close(&file, complete, err);
}
