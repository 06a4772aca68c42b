#include "generator/svg/timeline.h"

#include <string.h>

static const crt_interval no_interval = {INFINITY, INFINITY};

crt_timed *crt_timeline_add(crt_timeline *timeline, size_t order) {
    crt_timed *timed =
        crt_arena_new(timeline->arena, crt_timed, .order = order, .place = timeline->queue.count);
    crt_arena_push(timeline->arena, &timeline->queue, (struct crt_waiter){timed});
    return timed;
}

static void move_to(crt_timeline *timeline, crt_timed *timed, size_t place) {
    crt_timed *other = timeline->queue.items[place].timed;
    timeline->queue.items[other->place = timed->place].timed = other;
    timeline->queue.items[timed->place = place].timed = timed;
}

static bool is_sooner(const crt_timed *a, const crt_timed *b) {
    return a->wake_us < b->wake_us || (a->wake_us == b->wake_us && a->order < b->order);
}

static void wake_at(crt_timeline *timeline, crt_timed *timed, double time_us) {
    const struct crt_waiter *queue = timeline->queue.items;
    timed->wake_us = time_us;
    while (timed->place > 0 && is_sooner(timed, queue[(timed->place - 1) / 2].timed))
        move_to(timeline, timed, (timed->place - 1) / 2);
    for (size_t child; (child = 2 * timed->place + 1) < timeline->queue.count;
         move_to(timeline, timed, child)) {
        child += child + 1 < timeline->queue.count && is_sooner(queue[child + 1].timed, queue[child].timed);
        if (!is_sooner(queue[child].timed, timed))
            break;
    }
}

/* How many of them are before the time. */
static size_t count_before(const crt_instants *instants, double time_us) {
    size_t low = 0, high = instants->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (instants->items[middle] < time_us)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static double first_after(const crt_instants *instants, double time_us) {
    size_t place = count_before(instants, nextafter(time_us, INFINITY));
    return place < instants->count ? instants->items[place] : INFINITY;
}

static void forget_before(crt_instants *instants, double time_us) {
    size_t old = count_before(instants, time_us);
    if (2 * old > instants->count)
        memmove(instants->items, instants->items + old, (instants->count -= old) * sizeof(double));
}

static void give_cue(crt_timeline *timeline, const crt_cue *cue, double time_us) {
    crt_instants *instants = cue->ends ? &cue->listener->ends : &cue->listener->begins;
    size_t place = count_before(instants, time_us), later = instants->count - place;
    crt_budget_spend(timeline->arena->budget, 4 + later / 4, "SMIL timing");
    if (!isfinite(time_us) || (later && instants->items[place] == time_us))
        return;
    crt_arena_reserve(timeline->arena, instants, 1);
    memmove(instants->items + place + 1, instants->items + place, later * sizeof(double));
    instants->items[place] = time_us;
    instants->count++;
    wake_at(timeline, cue->listener, timeline->now_us);
}

static void plan(crt_timeline *timeline, crt_timed *timed, crt_interval interval) {
    if (interval.begin_us == timed->planned.begin_us && interval.end_us == timed->planned.end_us)
        return;
    timed->planned = interval;
    for (size_t i = 0; i < timed->cues.count; i++) {
        const crt_cue *cue = &timed->cues.items[i];
        double time_us = cue->event == CRT_CUE_END ? interval.end_us : interval.begin_us;
        if (cue->event == CRT_CUE_REPEAT &&
            !((time_us += cue->repeat * timed->duration_us) < interval.end_us))
            time_us = INFINITY;
        give_cue(timeline, cue, time_us + cue->offset_us);
    }
}

static crt_interval interval_from(const crt_timed *timed, double begin_us) {
    double end_us = first_after(&timed->ends, begin_us);
    if (isinf(end_us) && timed->needs_listed_end)
        return no_interval;
    double active_us = fmin(end_us - begin_us, timed->repeating_us);
    end_us = begin_us + fmin(fmax(active_us, timed->shortest_us), timed->longest_us);
    if (timed->restart == CRT_RESTART_ALWAYS)
        end_us = fmin(end_us, first_after(&timed->begins, begin_us));
    return (crt_interval){begin_us, end_us};
}

static crt_interval next_interval(const crt_timeline *timeline, const crt_timed *timed) {
    if (timed->has_begun && timed->restart == CRT_RESTART_NEVER)
        return no_interval;
    size_t first = timed->has_begun ? count_before(&timed->begins, timed->latest.end_us) : 0;
    for (size_t i = first; i < timed->begins.count; i++) {
        crt_budget_spend(timeline->arena->budget, 10, "SMIL timing");
        crt_interval interval = interval_from(timed, timed->begins.items[i]);
        if (interval.end_us > timeline->now_us)
            return interval;
    }
    return no_interval;
}

static void update(crt_timeline *timeline, crt_timed *timed) {
    double now_us = timeline->now_us;
    crt_budget_spend(timeline->arena->budget, 10, "SMIL timing");
    wake_at(timeline, timed, INFINITY);
    if (timed->has_begun && timed->latest.end_us > now_us) {
        timed->latest.end_us = interval_from(timed, timed->latest.begin_us).end_us;
        plan(timeline, timed, timed->latest);
    }
    if (!timed->has_begun || timed->latest.end_us <= now_us)
        plan(timeline, timed, next_interval(timeline, timed));
    bool begun = timed->planned.begin_us <= now_us;
    if (begun) {
        timed->has_begun = true;
        timed->latest = timed->planned;
        forget_before(&timed->begins, timed->latest.begin_us);
        forget_before(&timed->ends, timed->latest.begin_us);
    }
    /* Its own cues may have woken it again meanwhile. */
    wake_at(timeline, timed, fmin(timed->wake_us, begun ? timed->planned.end_us : timed->planned.begin_us));
}

static void start(crt_timeline *timeline) {
    timeline->now_us = 0;
    for (size_t i = 0; i < timeline->queue.count; i++) {
        crt_timed *timed = timeline->queue.items[i].timed;
        timed->has_begun = false;
        timed->planned = no_interval;
        timed->begins.count = timed->ends.count = 0;
        timed->wake_us = 0;
    }
    for (size_t i = 0; i < timeline->queue.count; i++) /* Document order is a valid heap. */
        while (timeline->queue.items[i].timed->order != i)
            move_to(timeline, timeline->queue.items[i].timed, timeline->queue.items[i].timed->order);
    timeline->origin.planned = no_interval;
    plan(timeline, &timeline->origin, (crt_interval){0, INFINITY});
}

void crt_timeline_seek(crt_timeline *timeline, double time_s) {
    double time_us = crt_microseconds(time_s);
    if (!timeline->running || time_us < timeline->now_us)
        start(timeline);
    timeline->running = false; /* In case this is abandoned half way. */
    for (crt_timed *first;
         timeline->queue.count && (first = timeline->queue.items[0].timed)->wake_us <= time_us;) {
        timeline->now_us = first->wake_us;
        update(timeline, first);
    }
    timeline->running = true;
}
