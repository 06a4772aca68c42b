/* `crtscope trace`: the beam's path as CSV. */
#include "app/export/export.h"
#include "app/shared/destination.h"
#include "app/shared/feed.h"
#include "base/numeric.h"
#include "base/text.h"
#include "platform/output_file.h"
#include "sim/schedule.h"

#include <string.h>

enum { LONGEST_NUMBER = 32, VALUE_DECIMALS = 6 };

typedef struct precision {
    int decimals;
    uint64_t scale; /* 10 to that power. */
} precision;

static precision precision_of(int decimals) {
    return (precision){decimals, (uint64_t)llround(pow(10, decimals))};
}

static char *put_digits(char *text, uint64_t number, int count) {
    for (int i = count - 1; i >= 0; i--, number /= 10)
        text[i] = (char)('0' + number % 10);
    return text + count;
}

/* As "%.*f" and then `separator`, at a fraction of printf's cost. */
static char *put_number(char *text, double value, precision kept, char separator) {
    double size = fabs(value);
    if (!(size < 1e15))
        return text + snprintf(text, LONGEST_NUMBER, "%g%c", value, separator);
    uint64_t whole = (uint64_t)size;
    uint64_t fraction = (uint64_t)llrint((size - (double)whole) * (double)kept.scale);
    if (fraction == kept.scale) {
        whole++;
        fraction = 0;
    }
    if (value < 0 && (whole > 0 || fraction > 0))
        *text++ = '-';
    int whole_digits = 1;
    for (uint64_t rest = whole; rest >= 10; rest /= 10)
        whole_digits++;
    text = put_digits(text, whole, whole_digits);
    *text++ = '.';
    text = put_digits(text, fraction, kept.decimals);
    *text++ = separator;
    return text;
}

static bool write_rows(crt_output_file *file, const crt_beam_point *points, int64_t count, double rate_hz,
                       crt_error *err) {
    /* Times resolve a ten-thousandth of a row. */
    precision time = precision_of(CRT_MAX(9, (int)ceil(log10(rate_hz)) + 4));
    precision value = precision_of(VALUE_DECIMALS);
    char text[CRT_TRACE_BATCH_ROWS * 4 * LONGEST_NUMBER], *end = text;
    for (int64_t i = 0; i < count; i++) {
        end = put_number(end, points[i].time_s, time, ',');
        end = put_number(end, points[i].x_div, value, ',');
        end = put_number(end, points[i].y_div, value, ',');
        end = put_number(end, points[i].intensity, value, '\n');
    }
    return crt_output_write(file, text, (size_t)(end - text), err);
}

static bool write_trace(crt_feed *feed, double rate_hz, crt_output_file *file, crt_error *err) {
    static const char header[] = "t_s,x_div,y_div,intensity\n";
    if (!crt_feed_skip(feed, feed->start_s, err) || !crt_feed_check_start(feed, err))
        return false;
    if (crt_feed_first_step(feed, rate_hz) >= crt_feed_end_step(feed, rate_hz))
        return crt_fail(err, "no row falls in so short a span; raise --trace-rate");
    if (!crt_output_write(file, header, strlen(header), err))
        return false;
    crt_scope_take_status(feed->scope);
    int64_t batch_rows = (int64_t)crt_trace_batch_rows(rate_hz, feed->source->rate_hz);
    for (int64_t row = crt_feed_first_step(feed, rate_hz); row < crt_feed_end_step(feed, rate_hz);) {
        int64_t end = CRT_MIN(row + batch_rows, crt_feed_end_step(feed, rate_hz));
        if (!crt_feed_fill(feed, (double)end / rate_hz, err))
            return false;
        int64_t count = CRT_MIN(end, crt_feed_end_step(feed, rate_hz)) - row;
        crt_beam_point points[CRT_TRACE_BATCH_ROWS];
        crt_trace_rows(feed->scope, row, rate_hz, points, (size_t)CRT_MAX(count, 0));
        if (!write_rows(file, points, count, rate_hz, err))
            return false;
        row = end;
        crt_feed_show_progress(feed, "tracing", (double)row / rate_hz);
    }
    return true;
}

bool crt_trace_run(const crt_request *request, crt_error *err) {
    const char *name = request->output.text;
    if (!name[0])
        return crt_fail(err, "trace needs -o with x.csv, or - for standard output");
    if (!crt_has_extension(name, ".csv") && !crt_output_is_stream(name))
        return crt_fail(err, "%s: unknown format; trace writes x.csv, or - for standard output", name);
    if (!crt_destination_check(name, request, err))
        return false;
    crt_feed feed;
    crt_output_file file;
    crt_request once = *request;
    once.plays_once = true;
    bool done = crt_feed_open(&feed, &once, INFINITY, err) && crt_output_open(&file, name, err);
    if (done) {
        double rate_hz = request->trace_rate_hz > 0 ? request->trace_rate_hz : feed.source->rate_hz;
        done = crt_output_close(&file, write_trace(&feed, rate_hz, &file, err), err);
    }
    if (done)
        crt_feed_report(&feed);
    crt_feed_close(&feed);
    return done;
}
