#include "app/export/png_batch.h"

#include "app/shared/image_file.h"
#include "base/numeric.h"

enum { MOST_WAITING_PX = 40 * 1000 * 1000 };

static void pack(void *context, int frame, int worker) {
    (void)worker;
    crt_png_pack(&((crt_png_batch *)context)->encoders[frame]);
}

static bool save(crt_png_batch *batch, crt_error *err) {
    int count = batch->count;
    batch->count = 0;
    crt_pool_run(batch->pool, count, pack, batch);
    for (int frame = 0; frame < count; frame++)
        if (!crt_png_save(batch->names[frame].text, &batch->encoders[frame], err))
            return false;
    return true;
}

bool crt_png_batch_add(crt_png_batch *batch, const crt_file_name *name, const uint8_t *rgba, crt_size size,
                       crt_error *err) {
    if (!batch->pool) {
        int wanted = CRT_MIN(crt_processor_count(), MOST_WAITING_PX / size.width_px / size.height_px);
        batch->capacity = CRT_CLAMP(wanted, 1, CRT_LARGEST_PNG_BATCH);
        if (!(batch->pool = crt_pool_create(batch->capacity, err)))
            return false;
    }
    if (!crt_png_take(&batch->encoders[batch->count], rgba, size, err))
        return false;
    batch->names[batch->count++] = *name;
    return batch->count < batch->capacity || save(batch, err);
}

bool crt_png_batch_close(crt_png_batch *batch, crt_error *err) {
    bool saved = batch->count == 0 || save(batch, err);
    crt_pool_destroy(batch->pool);
    for (int frame = 0; frame < batch->capacity; frame++)
        crt_png_release(&batch->encoders[frame]);
    return saved;
}
