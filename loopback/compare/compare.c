#include "loopback/compare/compare.h"

#include "base/memory.h"
#include "base/numeric.h"
#include "loopback/beam/kernel.h"
#include "loopback/compare/follower.h"
#include "loopback/compare/onset.h"
#include "loopback/compare/search.h"
#include "loopback/compare/tally.h"

#include <stdlib.h>

enum {
    FEWEST_FRAMES = 256, /* A shorter stretch may be one straight line, which fits itself anywhere. */
    BLOCKS_PER_PROBE = 4,
    SETTLING_BLOCKS = 16,
    SETTLING_PASSES = 3,
    SLIP_REACH_PROBES = 3,
    LONGEST_PATIENCE_BLOCKS = 256,
    GREATEST_RATE_RATIO = 1000,
    LONGEST_SEARCH_FRAMES = 1 << 24,
};

/* The first search covers a period of the slowest figure, and most captures need no other. */
static const double near_s = 0.6, block_s = 0.02;
static const double perfect_misfit = 1e-4, lost_misfit = 0.05;
static const float least_excursion = 0.003F;
/* Frames before the onset are negative, so this leaves room to subtract them. */
static const int64_t unknown_end = INT64_MAX / 2;

typedef struct job {
    crt_side sides[CRT_SIDE_COUNT];
    crt_onset onsets[CRT_SIDE_COUNT];
    double rate_hz; /* Of the grid. */
    int block_frames;
    int64_t near_frames;
    int64_t guard_frames; /* At a signal's abrupt start or end, any reconstruction rings for this long. */
    int64_t first, end;   /* What is compared. The end is unknown until a track has ended. */
    double slipped_frames;
    int patience_blocks, waiting_blocks; /* Searches that find nothing come ever more rarely. */
    crt_searcher *searcher;
    crt_follower follower;
    crt_tally tally;
    crt_block block;
} job;

static int64_t probe_frames(const job *work) {
    return (int64_t)BLOCKS_PER_PROBE * work->block_frames;
}

static double reference_time_s(const job *work, int64_t frame) {
    const crt_side *reference = &work->sides[CRT_REFERENCE];
    return crt_side_position(reference, (double)frame) / reference->track.input.source->rate_hz;
}

static bool prepare(job *work, const crt_compare_desc *desc, crt_error *err) {
    const crt_beam_input inputs[] = {desc->reference, desc->captured};
    double slower_hz = fmin(inputs[0].source->rate_hz, inputs[1].source->rate_hz);
    work->rate_hz = fmax(inputs[0].source->rate_hz, inputs[1].source->rate_hz);
    if (work->rate_hz > GREATEST_RATE_RATIO * slower_hz)
        return crt_fail(err, "the sample rates, %g and %g Hz, may differ at most %d times",
                        inputs[0].source->rate_hz, inputs[1].source->rate_hz, GREATEST_RATE_RATIO);
    for (int side = 0; side < CRT_SIDE_COUNT; side++)
        work->sides[side] =
            (crt_side){{.input = inputs[side]}, .step = inputs[side].source->rate_hz / work->rate_hz};
    work->block_frames = (int)CRT_CLAMP(exp2(round(log2(block_s * work->rate_hz))), 256, CRT_LONGEST_BLOCK);
    work->near_frames = (int64_t)CRT_CLAMP(near_s * work->rate_hz, 4096, 1 << 20);
    work->guard_frames = (int64_t)(CRT_SINC_TAPS * work->rate_hz / slower_hz);
    work->end = unknown_end;
    work->searcher = crt_searcher_create((int)probe_frames(work), err);
    return work->searcher != NULL;
}

/* Puts frame 0 of the grid at each side's onset. */
static bool find_onsets(job *work, int64_t reach, crt_error *err) {
    for (int i = 0; i < CRT_SIDE_COUNT; i++) {
        crt_side *side = &work->sides[i];
        float least = fmaxf(least_excursion, work->onsets[CRT_REFERENCE].excursion / 16);
        int64_t window = (int64_t)((double)(reach + 2 * probe_frames(work)) * side->step) + CRT_SINC_TAPS;
        if (!crt_onset_find(&side->track, least, window, &work->onsets[i], err))
            return false;
        if (side->track.end < FEWEST_FRAMES)
            return crt_fail(err, "%s: at least %d samples are needed to align it",
                            side->track.input.source->name, FEWEST_FRAMES);
        side->origin = (double)work->onsets[i].frame;
    }
    return true;
}

static int64_t shared_end(const job *work) {
    return CRT_MIN(crt_side_end(&work->sides[CRT_REFERENCE]), crt_side_end(&work->sides[CRT_CAPTURED]));
}

/* Adopts a match, and rehearses the blocks after it so that the delay and drift are right from the first. */
static void lock(job *work, crt_match match, int64_t from) {
    crt_side *captured = &work->sides[CRT_CAPTURED];
    double nominal_step = captured->track.input.source->rate_hz / work->rate_hz;
    captured->origin = crt_side_position(captured, match.lag);
    int64_t end = CRT_MIN(from + SETTLING_BLOCKS * work->block_frames, shared_end(work) - work->guard_frames);
    work->follower = crt_follower_start(nominal_step, match.swapped);
    for (int pass = 0; pass < SETTLING_PASSES; pass++) {
        crt_moments recent = work->follower.recent;
        work->follower = crt_follower_start(nominal_step, match.swapped);
        work->follower.recent = recent;
        for (int64_t frame = from; frame < end; frame += work->block_frames) {
            crt_block_sample(&work->block, work->sides, frame, (int)CRT_MIN(work->block_frames, end - frame));
            crt_moments moments = crt_block_moments(&work->block);
            crt_follow(&work->follower, &work->block, &moments, frame, captured);
        }
    }
}

/* The first frame that both sides hold. Where the capture was still silent after the reference had begun,
 * it is the capture's onset. */
static int64_t first_shared_frame(const job *work, double captured_onset) {
    double first = captured_onset > 1 ? captured_onset : -INFINITY;
    for (int i = 0; i < CRT_SIDE_COUNT; i++)
        first = fmax(first, crt_side_frame(&work->sides[i], (double)work->sides[i].track.first));
    int64_t frame = (int64_t)ceil(first);
    return frame + CRT_CLAMP((shared_end(work) - frame) / 8, 0, work->guard_frames);
}

static bool align(job *work, double search_s, crt_comparison *result, crt_error *err) {
    int64_t reach =
        (int64_t)CRT_CLAMP(search_s * work->rate_hz, (double)work->near_frames, LONGEST_SEARCH_FRAMES);
    if (!find_onsets(work, reach, err))
        return false;
    int64_t from = CRT_MIN(work->guard_frames, shared_end(work) / 8);
    crt_match match = crt_search(work->searcher, work->sides, from, work->near_frames);
    if (match.misfit > perfect_misfit && reach > work->near_frames) {
        crt_match far = crt_search(work->searcher, work->sides, from, reach);
        if (far.misfit < match.misfit / 2 && far.misfit < 4 * lost_misfit)
            match = far;
    }
    lock(work, match, from + (int64_t)fmax(-match.lag, 0));
    const crt_side *captured = &work->sides[CRT_CAPTURED];
    work->first =
        first_shared_frame(work, crt_side_frame(captured, (double)work->onsets[CRT_CAPTURED].frame));
    result->symmetric = match.symmetric;
    result->from_s = reference_time_s(work, work->first);
    result->delay_s =
        crt_side_position(captured, (double)work->first) / captured->track.input.source->rate_hz -
        result->from_s;
    return true;
}

/* A periodic capture may be aligned up to a period early, so a short silence at its end is no difference. */
static int64_t last_shared_frame(const job *work, int64_t frame) {
    const crt_side *captured = &work->sides[CRT_CAPTURED];
    int64_t end = shared_end(work);
    if (end > frame) {
        double earliest =
            crt_side_position(captured, (double)CRT_MAX(end - work->near_frames, (frame + end) / 2));
        int64_t rest = crt_rest_start(&captured->track, &work->onsets[CRT_CAPTURED], (int64_t)earliest,
                                      (int64_t)crt_side_position(captured, (double)end - 1));
        if (rest > (int64_t)earliest)
            end = CRT_MIN(end, (int64_t)crt_side_frame(captured, (double)rest) + 1);
    }
    return end - CRT_CLAMP((end - work->first) / 8, 0, work->guard_frames);
}

static bool read_ahead(job *work, int64_t frame, crt_comparison *result, crt_error *err) {
    int64_t horizon = frame + 2 * work->near_frames + work->guard_frames;
    for (int i = 0; i < CRT_SIDE_COUNT; i++) {
        crt_side *side = &work->sides[i];
        crt_track_forget(&side->track, (int64_t)crt_side_position(side, (double)(frame - work->near_frames)));
        if (!crt_track_fill(&side->track, (int64_t)crt_side_position(side, (double)horizon) + 2, err))
            return false;
    }
    if (work->end == unknown_end && shared_end(work) < horizon) {
        work->end = last_shared_frame(work, frame);
        result->capture_ends_first = crt_side_end(&work->sides[CRT_CAPTURED]) + work->near_frames <
                                     crt_side_end(&work->sides[CRT_REFERENCE]);
    }
    return true;
}

/* After a block that did not fit, looks for samples lost or inserted before `frame`. */
static void recover(job *work, int64_t frame, double misfit, crt_comparison *result) {
    crt_match match =
        crt_search(work->searcher, work->sides, frame, SLIP_REACH_PROBES * probe_frames(work) - 1);
    if (match.misfit > fmin(lost_misfit, misfit / 8) || fabs(match.lag) < 1) {
        work->patience_blocks = CRT_MIN(2 * work->patience_blocks + 1, LONGEST_PATIENCE_BLOCKS);
        work->waiting_blocks = work->patience_blocks;
        return;
    }
    const crt_side *captured = &work->sides[CRT_CAPTURED];
    double before = crt_side_position(captured, (double)frame);
    lock(work, match, frame + (int64_t)fmax(-match.lag, 0));
    work->slipped_frames += crt_side_position(captured, (double)frame) - before;
    work->end = unknown_end;
    /* What the capture lost has nothing to be compared with. */
    work->waiting_blocks = 1 + (int)(fmax(-match.lag, 0) / work->block_frames);
    if (result->slip_count++ == 0)
        result->first_slip_s = reference_time_s(work, frame);
}

static bool capture_moves(const job *work, const crt_moments *moments) {
    double variance = crt_moments_variance(moments, CRT_CAPTURED, CRT_X) +
                      crt_moments_variance(moments, CRT_CAPTURED, CRT_Y);
    return sqrt(variance) > work->onsets[CRT_CAPTURED].excursion / 50;
}

static void compare_block(job *work, int64_t frame, int count, crt_comparison *result) {
    crt_block_sample(&work->block, work->sides, frame, count);
    crt_moments moments = crt_block_moments(&work->block);
    crt_tally_add(&work->tally, &work->block, &moments, frame);
    double misfit = crt_follow(&work->follower, &work->block, &moments, frame, &work->sides[CRT_CAPTURED]);
    if (misfit < lost_misfit / 8)
        work->patience_blocks = work->waiting_blocks = 0;
    else if (work->waiting_blocks > 0)
        work->waiting_blocks--;
    else if (misfit > lost_misfit && capture_moves(work, &moments) && work->end - probe_frames(work) > frame)
        recover(work, frame + count, misfit, result);
}

static bool measure(job *work, crt_comparison *result, crt_error *err) {
    const crt_side *captured = &work->sides[CRT_CAPTURED];
    double began = crt_side_position(captured, (double)work->first);
    int64_t frame = work->first;
    for (;;) {
        if (!read_ahead(work, frame, result, err))
            return false;
        if (frame >= work->end)
            break;
        int count = (int)CRT_MIN(work->block_frames, work->end - frame);
        compare_block(work, frame, count, result);
        frame += count;
    }
    if (frame == work->first)
        return crt_fail(err, "the two signals share no samples to compare");
    crt_tally_finish(&work->tally, result);
    double travelled = crt_side_position(captured, (double)frame) - began - work->slipped_frames;
    result->drift_ppm = 1e6 * (travelled / ((double)(frame - work->first) * work->follower.nominal_step) - 1);
    result->to_s = reference_time_s(work, frame);
    result->worst_at_s = reference_time_s(work, work->tally.worst_frame);
    if (!result->related)
        result->delay_s = result->drift_ppm = NAN;
    return true;
}

bool crt_compare(const crt_compare_desc *desc, crt_comparison *result, crt_error *err) {
    *result = (crt_comparison){0};
    job *work = crt_allocate(1, sizeof *work, err);
    if (!work)
        return false;
    bool done = prepare(work, desc, err) && align(work, desc->search_s, result, err) &&
                crt_tally_start(&work->tally, 1.125 * fmax(work->onsets[CRT_REFERENCE].peak, 1),
                                desc->pictures, err) &&
                measure(work, result, err);
    crt_tally_release(&work->tally);
    crt_searcher_destroy(work->searcher);
    for (int side = 0; side < CRT_SIDE_COUNT; side++)
        crt_track_release(&work->sides[side].track);
    free(work);
    return done;
}
