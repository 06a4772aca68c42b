#include "app/page/picture.h"

#include "app/page/markup.h"
#include "app/shared/png_encoder.h"

bool crt_picture_write(FILE *out, const uint8_t *rgba, crt_size size, const char *description,
                       crt_error *err) {
    crt_png_encoder png = {0};
    bool taken = crt_png_take(&png, rgba, size, err);
    if (taken) {
        crt_png_pack(&png);
        fprintf(out, "<img width=\"%d\" height=\"%d\" alt=\"", size.width_px, size.height_px);
        crt_markup_text(out, description);
        fputs("\" src=\"data:image/png;base64,", out);
        crt_markup_base64(out, png.file.items, png.file.count);
        fputs("\">", out);
    }
    crt_png_release(&png);
    return taken;
}
