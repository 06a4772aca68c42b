#include "app/window/pacer.h"

#include "base/numeric.h"

int64_t crt_pacer_take(crt_pacer *pacer, double now_s, int64_t ready) {
    double tick_s = 1 / pacer->tick_hz;
    if (now_s < pacer->next_s)
        return 0;
    if (ready <= 0) {
        pacer->next_s = now_s + tick_s / 4;
        return 0;
    }
    /* Half a tick of credit lets a display that is a little faster than its nominal rate set the pace. */
    pacer->next_s = CRT_MAX(pacer->next_s, now_s - tick_s / 2) + tick_s;
    int64_t usual = (int64_t)pacer->frames_per_tick;
    int64_t in_hand = usual + (int64_t)(2 * pacer->burst_frames);
    return CRT_MAX(CRT_MIN(usual, ready), ready - in_hand);
}
