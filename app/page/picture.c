#include "app/page/picture.h"

#include "app/page/markup.h"
#include "base/memory.h"

#include <png.h>
#include <stdlib.h>

bool crt_picture_write(FILE *out, const uint8_t *rgba, crt_size size, const char *description,
                       crt_error *err) {
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)size.width_px,
                       .height = (png_uint_32)size.height_px,
                       .format = PNG_FORMAT_RGBA};
    png_alloc_size_t png_size = PNG_IMAGE_PNG_SIZE_MAX(image);
    void *png = crt_allocate(png_size, 1, err);
    bool encoded = png && (png_image_write_to_memory(&image, png, &png_size, 0, rgba, 0, NULL) ||
                           crt_fail(err, "cannot make a PNG: %s", image.message));
    if (encoded) {
        fprintf(out, "<img width=\"%d\" height=\"%d\" alt=\"", size.width_px, size.height_px);
        crt_markup_text(out, description);
        fputs("\" src=\"data:image/png;base64,", out);
        crt_markup_base64(out, png, png_size);
        fputs("\">", out);
    }
    free(png);
    return encoded;
}
