#include "lib/positions.h"

#include "base/numeric.h"
#include "sim/schedule.h"

bool crt_positions_open(crt_positions *positions, const crt_queue *queue, const crt_setup *setup,
                        crt_error *err) {
    positions->rate_hz = setup->trace_rate_hz > 0 ? setup->trace_rate_hz : queue->signal.rate_hz;
    positions->row = crt_step_at_or_after(setup->start_s, positions->rate_hz);
    return crt_queue_tap_open(&positions->tap, queue, &setup->settings, setup->start_s, err);
}

static double row_time_s(const crt_positions *self, int64_t ahead) {
    return (double)(self->row + ahead) / self->rate_hz;
}

/* How many of the next `most` rows the queue has the samples for. */
static int64_t ready_count(const crt_positions *self, int64_t most) {
    int64_t ready = 0;
    most = CRT_MIN(most, crt_step_at_or_after(crt_queue_end_s(self->tap.queue), self->rate_hz) - self->row);
    for (int64_t step = CRT_TRACE_BATCH_ROWS; step > 0; step /= 2)
        if (ready + step <= most && crt_queue_tap_reaches(&self->tap, row_time_s(self, ready + step - 1)))
            ready += step;
    return ready;
}

ptrdiff_t crt_positions_read(crt_positions *positions, crtscope_position *rows, size_t capacity,
                             crt_error *err) {
    size_t batch_rows = crt_trace_batch_rows(positions->rate_hz, positions->tap.queue->signal.rate_hz),
           given = 0;
    for (;;) {
        int64_t count = ready_count(positions, (int64_t)CRT_MIN(batch_rows, capacity - given));
        /* Even with no row ready, the beam goes on towards the start, so that old samples can go. */
        if (crt_queue_tap_fill(&positions->tap, count > 0 ? row_time_s(positions, count - 1) : 0, err) ==
            CRT_BROKEN)
            return -1;
        if (count == 0)
            return (ptrdiff_t)given;
        crt_beam_point points[CRT_TRACE_BATCH_ROWS];
        crt_trace_rows(positions->tap.scope, positions->row, positions->rate_hz, points, (size_t)count);
        for (const crt_beam_point *point = points; point < points + count; point++)
            rows[given++] = (crtscope_position){point->time_s, point->x_div, point->y_div, point->intensity};
        positions->row += count;
    }
}
