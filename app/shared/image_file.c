#include "app/shared/image_file.h"

#include "platform/output_file.h"

#include <string.h>

bool crt_png_save(const char *path, const crt_png_encoder *packed, crt_error *err) {
    crt_output_file file;
    return crt_output_open(&file, path, err) &&
           crt_output_close(&file, crt_output_write(&file, packed->file.items, packed->file.count, err), err);
}

bool crt_png_write(const char *path, const uint8_t *rgba, crt_size size, crt_error *err) {
    crt_png_encoder encoder = {0};
    bool taken = crt_png_take(&encoder, rgba, size, err);
    if (taken)
        crt_png_pack(&encoder);
    bool saved = taken && crt_png_save(path, &encoder, err);
    crt_png_release(&encoder);
    return saved;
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
