#include "platform/clock.h"

#include <time.h>

double crt_clock_now_s(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void crt_clock_sleep(double duration_s) {
    if (duration_s <= 0)
        return;
    time_t whole_s = (time_t)duration_s;
    nanosleep(&(struct timespec){.tv_sec = whole_s, .tv_nsec = (long)((duration_s - (double)whole_s) * 1e9)},
              NULL);
}
