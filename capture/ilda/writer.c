#include "capture/ilda/writer.h"

#include "base/bytes.h"
#include "base/numeric.h"
#include "capture/ilda/format.h"
#include "capture/ilda/ilda.h"

#include <string.h>

enum { POINT_BYTES = 8 };

/* Returns where the section's records go, or NULL. */
static uint8_t *add_section(crt_ilda_writer *writer, size_t count, crt_error *err) {
    static const char company[8] = "crtscope";
    size_t size = CRT_ILDA_HEADER_BYTES + count * POINT_BYTES;
    if (!crt_array_reserve(&writer->bytes, size)) {
        crt_out_of_memory(err);
        return NULL;
    }
    uint8_t *header = memset(writer->bytes.items + writer->bytes.count, 0, CRT_ILDA_HEADER_BYTES);
    writer->bytes.count += size;
    memcpy(header, CRT_ILDA_SIGNATURE, CRT_ILDA_FORMAT_AT);
    header[CRT_ILDA_FORMAT_AT] = CRT_ILDA_TRUE_2D;
    memcpy(header + CRT_ILDA_COMPANY_AT, company, sizeof company);
    crt_put_big_endian(header + CRT_ILDA_COUNT_AT, count, 2);
    crt_put_big_endian(header + CRT_ILDA_NUMBER_AT, writer->frame_count, 2);
    return header + CRT_ILDA_HEADER_BYTES;
}

static void write_point(uint8_t *record, const float *sample) {
    for (size_t axis = 0; axis < 2; axis++)
        crt_put_big_endian(record + 2 * axis,
                           (size_t)lrintf(CRT_CLAMP(sample[axis], -1.0F, 1.0F) * CRT_ILDA_FULL_SCALE), 2);
    uint8_t *status = record + 4;
    for (int part = 0; part < 3; part++) /* Blue comes first. */
        status[3 - part] = (uint8_t)lrintf(CRT_CLAMP(sample[2 + part], 0.0F, 1.0F) * 255);
    *status = status[1] || status[2] || status[3] ? 0 : CRT_ILDA_BLANKED;
}

bool crt_ilda_add_frame(crt_ilda_writer *writer, const float *samples, size_t count, crt_error *err) {
    if (count > CRT_ILDA_MOST_POINTS)
        return crt_fail(err, "a frame has %zu points, and ILDA allows %d", count, CRT_ILDA_MOST_POINTS);
    if (writer->frame_count == CRT_ILDA_MOST_FRAMES)
        return crt_fail(err, "ILDA allows only %d frames", CRT_ILDA_MOST_FRAMES);
    if (writer->bytes.count + count * POINT_BYTES + (size_t)2 * CRT_ILDA_HEADER_BYTES >
        CRT_LARGEST_ILDA_BYTES)
        return crt_fail(err, "it would be larger than the limit of %d MiB", CRT_LARGEST_ILDA_BYTES >> 20);
    uint8_t *records = add_section(writer, count, err);
    if (!records)
        return false;
    for (size_t i = 0; i < count; i++)
        write_point(records + i * POINT_BYTES, samples + i * CRT_ILDA_CHANNEL_COUNT);
    records[(count - 1) * POINT_BYTES + 4] |= CRT_ILDA_LAST_POINT;
    writer->frame_count++;
    return true;
}

bool crt_ilda_finish(crt_ilda_writer *writer, crt_error *err) {
    if (!add_section(writer, 0, err))
        return false;
    for (size_t at = 0; at < writer->bytes.count;) {
        uint8_t *header = writer->bytes.items + at;
        crt_put_big_endian(header + CRT_ILDA_TOTAL_AT, writer->frame_count, 2);
        at += CRT_ILDA_HEADER_BYTES + (size_t)POINT_BYTES * crt_big_endian(header + CRT_ILDA_COUNT_AT, 2);
    }
    return true;
}
