#include "capture/table/table.h"

#include "base/memory_source.h"
#include "base/numeric.h"
#include "base/quantity.h"
#include "base/text.h"
#include "capture/table/columns.h"
#include "capture/table/stamps.h"

#include <iconv.h>
#include <stdlib.h>
#include <string.h>

enum { RATE_DIGITS = 6 }; /* Scopes print times that have been through a float. */

typedef struct table {
    crt_memory_source reader;
    crt_table_kind kind;
    float frames[];
} table;

static void close_table(crt_source *source) {
    free(source);
}

crt_table_kind crt_table_kind_of(const crt_source *source) {
    return source->close == close_table ? ((const table *)source)->kind : CRT_NOT_TABLE;
}

/* How the rows become even samples. */
typedef struct timing {
    double rate_hz;
    size_t frame_count;
    crt_stamps uneven; /* Empty where each row is a sample. */
} timing;

static bool find_timing(const crt_table_grid *grid, const crt_table_layout *layout, double given_hz,
                        timing *found, crt_error *err) {
    double stated_s = given_hz > 0 ? 1 / given_hz : grid->notes.interval_s;
    if (!layout->time && stated_s == 0)
        return crt_fail(err,
                        "has no time column and states no sample interval; give its rate, as in --rate 1MHz");
    *found = (timing){.frame_count = grid->lines.count};
    const crt_column *axis = layout->time ? layout->time : layout->index;
    double unit_s = layout->time ? crt_column_scale(layout->time, grid->notes.horizontal) : stated_s,
           step = 1;
    if (axis) {
        crt_stamps stamps = {axis->values.items, axis->values.count};
        double span = stamps.times[stamps.count - 1] - stamps.times[0];
        step = crt_stamps_even_step(stamps, stated_s / unit_s);
        if (step == 0 && !(span > 0 && isfinite(span)))
            return crt_fail(err, "line %u: the times from here on span %g; give its rate, as in --rate 1MHz",
                            grid->lines.items[0], span);
        if (step == 0) {
            *found = (timing){.frame_count = crt_stamps_even_count(stamps), .uneven = stamps};
            step = span / (double)(found->frame_count - 1);
        }
    }
    double rate_hz = 1 / (step * unit_s);
    found->rate_hz =
        fabs(rate_hz - given_hz) < 1e-9 * given_hz ? given_hz : crt_significant(rate_hz, RATE_DIGITS);
    return (found->rate_hz >= 1 && found->rate_hz <= CRT_FASTEST_TABLE_HZ) ||
           crt_fail(err, "has a row every %.3g s; expected %s to 1 s, so check the unit of its time",
                    step * unit_s, crt_quantity_format(1 / CRT_FASTEST_TABLE_HZ, "s", 3).text);
}

static crt_source *sample_grid(crt_table_grid *grid, double rate_hz, crt_error *err) {
    crt_table_layout layout;
    timing time;
    if (!crt_table_layout_find(grid, rate_hz > 0 || grid->notes.interval_s > 0, &layout, err) ||
        !find_timing(grid, &layout, rate_hz, &time, err))
        return NULL;
    size_t stride = (size_t)layout.channel_count;
    table *self = crt_allocate(1, sizeof *self + time.frame_count * stride * sizeof(float), err);
    if (!self)
        return NULL;
    self->kind = layout.kind;
    self->reader = crt_memory_source_of(self->frames, time.frame_count, layout.channel_count, time.rate_hz);
    self->reader.source.close = close_table;
    if (layout.untimed_count > 0)
        crt_error_set(&self->reader.source.notice, "left out %zu row%s with values but no time, from line %u",
                      layout.untimed_count, crt_plural(layout.untimed_count), layout.first_untimed_line);
    for (size_t channel = 0; channel < stride; channel++) {
        const double *values = layout.channels[channel]->values.items;
        double scale = crt_column_scale(layout.channels[channel], grid->notes.vertical);
        if (time.uneven.count > 0)
            crt_stamps_resample(time.uneven, values, scale, self->frames + channel, time.frame_count, stride);
        else
            for (size_t i = 0; i < time.frame_count; i++)
                self->frames[i * stride + channel] = (float)(values[i] * scale);
    }
    return &self->reader.source;
}

static bool begins(const void *bytes, size_t size, const char *mark) {
    return size >= strlen(mark) && memcmp(bytes, mark, strlen(mark)) == 0;
}

static bool is_utf16(const void *bytes, size_t size) {
    return begins(bytes, size, "\xFF\xFE") || begins(bytes, size, "\xFE\xFF");
}

static crt_source *parse_text(const char *text, size_t size, double rate_hz, crt_error *err) {
    crt_table_grid grid = {0};
    const char *first = begins(text, size, CRT_BYTE_ORDER_MARK) ? text + strlen(CRT_BYTE_ORDER_MARK) : text;
    crt_source *source =
        crt_table_grid_read(first, text + size, &grid, err) ? sample_grid(&grid, rate_hz, err) : NULL;
    crt_table_grid_release(&grid);
    return source;
}

crt_source *crt_table_parse(const char *bytes, size_t size, double rate_hz, crt_error *err) {
    if (!is_utf16(bytes, size))
        return parse_text(bytes, size, rate_hz, err);
    size_t room = size / 2 * 3;
    char *text = crt_allocate(room, 1, err), *end = text;
    if (!text)
        return NULL;
    crt_source *source = NULL;
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if (converter != (iconv_t)-1 && iconv(converter, (char **)&bytes, &size, &end, &room) != (size_t)-1)
        source = parse_text(text, (size_t)(end - text), rate_hz, err);
    else
        crt_error_set(err, "begins as UTF-16 but cannot be read as that; save it as UTF-8");
    if (converter != (iconv_t)-1)
        iconv_close(converter);
    free(text);
    return source;
}

bool crt_names_table(const char *path) {
    return crt_has_extension(path, ".csv") || crt_has_extension(path, ".tsv") ||
           crt_has_extension(path, ".txt");
}

/* Some sound formats begin with a name, such as "nut/multimedia", but none has these in it. An MP3 frame can
 * begin like UTF-16's mark, but not with a letter's zero half next. */
bool crt_begins_like_table(const unsigned char *bytes, size_t size) {
    bool is_text = true, has_structure = false;
    for (size_t i = 0; i < size; i++) {
        has_structure |= bytes[i] && strchr("0123456789,;\"\t ", bytes[i]);
        is_text &= (bytes[i] >= ' ' && bytes[i] <= '~') || (bytes[i] && strchr("\t\r\n", bytes[i]));
    }
    return (is_text && has_structure) || begins(bytes, size, CRT_BYTE_ORDER_MARK) ||
           (is_utf16(bytes, size) && size >= 4 && !bytes[2] != !bytes[3]);
}
