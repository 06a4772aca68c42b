#include "loopback/analysis/take.h"

#include <string.h>

static const double smear_s = 0.0015;

crt_frame_span crt_take_span(const crt_take *take, double start, double end) {
    double count = (double)take->heard.count, first = CRT_CLAMP(start, 0, count);
    return (crt_frame_span){(size_t)first, (size_t)CRT_CLAMP(end, first, count)};
}

/* A time that was lost gives the frame after the loss. */
static double frame_at(const crt_take_timeline *timeline, double time_s) {
    double frame = 0;
    for (size_t i = 0; i < timeline->runs.count; i++) {
        const crt_run *run = &timeline->runs.items[i];
        frame = fmax(run->origin + time_s * timeline->frames_per_s, run->start);
        if (frame <= run->end)
            break;
        frame = run->end;
    }
    return frame;
}

crt_frame_span crt_take_section(const crt_take *take, crt_score_section section) {
    return crt_take_span(take, frame_at(&take->timeline, section.start_s),
                         frame_at(&take->timeline, section.end_s));
}

void crt_take_doubt(const crt_take *take, crt_frame_span span, unsigned char doubt) {
    double smear = smear_s * take->rate_hz;
    span = crt_take_span(take, (double)span.start - smear, (double)span.end + smear);
    for (size_t i = span.start; i < span.end; i++)
        take->doubts[i] |= doubt;
}

void crt_take_align(const crt_take *take) {
    memset(take->doubts, 0, take->heard.count);
    size_t filled = 0;
    for (size_t i = 0; i < take->timeline.runs.count; i++) {
        const crt_run *run = &take->timeline.runs.items[i];
        crt_frame_span span = crt_take_span(take, run->start, run->end);
        crt_take_doubt(take, (crt_frame_span){filled, span.start}, CRT_NEAR_JUMP);
        crt_score_whole(&take->score, crt_run_times(&take->timeline, run, filled, span.end - filled),
                        &take->sent, filled);
        filled = span.end;
    }
    crt_take_doubt(take, (crt_frame_span){filled, take->heard.count}, CRT_NEAR_JUMP);
}

bool crt_take_next_sound(const crt_take *take, size_t *start, size_t count, size_t end) {
    for (size_t i = *start; i < end; i++) {
        if (take->doubts[i])
            *start = i + 1;
        else if (i + 1 - *start == count)
            return true;
    }
    return false;
}
