#include "loopback/analysis/timeline.h"

#include <stdlib.h>

enum { LEAST_FIXES = 50, SHORTEST_PLATEAU = 4, SLOPE_SPAN = 6, ROUNDS = 3 };

/* In units of a fix's variance. Neighbouring fixes overlap, so chance goes further than for separate ones. */
static const double plateau_cost = 80, stray_cost = 9, jump_significance = 100;

/* In frames squared. No fix is trusted further than this, since jumps are whole frames. */
static const double least_variance = 0.002;

/* Fixes first to end that agree on one lag, once the drift is taken out. */
typedef struct plateau {
    size_t first, end;
    double shift;     /* From the plateau whose line it shares. */
    crt_line_fit fit; /* Of lag against frame. */
} plateau;

/* The cheapest account of the fixes before one: its cost, and where its last plateau or stray fix starts. */
typedef struct account {
    double cost;
    size_t from;
} account;

typedef struct fitter {
    const crt_fix *fixes;
    size_t count, plateau_count;
    double slope;
    account *accounts;
    plateau *plateaus;
} fitter;

static double weight(const crt_fix *fix) {
    return 1 / (fix->variance + least_variance);
}

static double origin_lag(const fitter *self, const plateau *flat) {
    return flat->fit.mean_y - self->slope * flat->fit.mean_x;
}

/* A median over short spans, most of which hold no jump. */
static double rough_slope(const crt_fix *fixes, size_t count, double *slopes) {
    for (size_t i = SLOPE_SPAN; i < count; i++) {
        const crt_fix *before = &fixes[i - SLOPE_SPAN];
        slopes[i - SLOPE_SPAN] = (fixes[i].lag - before->lag) / (fixes[i].frame - before->frame);
    }
    return crt_median(slopes, count - SLOPE_SPAN);
}

/* Optimal partitioning. A fix that straddles a jump belongs to neither side, and is left as a stray. */
static void account_for_fixes(const fitter *self) {
    for (size_t end = 1; end <= self->count; end++) {
        account best = {self->accounts[end - 1].cost + stray_cost, end - 1};
        crt_line_fit level = {0};
        for (size_t first = end; first-- > 0 && level.xx < best.cost;) {
            const crt_fix *fix = &self->fixes[first];
            crt_line_fit_add(&level, fix->lag - self->slope * fix->frame, 0, weight(fix));
            double cost = self->accounts[first].cost + level.xx + plateau_cost;
            if (end - first >= SHORTEST_PLATEAU && cost < best.cost)
                best = (account){cost, first};
        }
        self->accounts[end] = best;
    }
}

static void extend(const fitter *self, plateau *flat, size_t first, size_t end) {
    for (size_t i = first; i < end; i++)
        crt_line_fit_add(&flat->fit, self->fixes[i].frame, self->fixes[i].lag, weight(&self->fixes[i]));
    flat->first = first;
}

/* How many frames later one plateau's origin is than another's. */
static double jump_between(const fitter *self, const plateau *from, const plateau *to) {
    return (origin_lag(self, to) - origin_lag(self, from)) / (1 - self->slope);
}

static double jump_variance(const plateau *a, const plateau *b) {
    return 1 / a->fit.weight + 1 / b->fit.weight;
}

static bool is_jump(const fitter *self, const plateau *a, const plateau *b) {
    double jump = jump_between(self, a, b);
    return fabs(jump) > 0.5 && jump * jump > jump_significance * jump_variance(a, b);
}

/* Lists the plateaus from last to first, joining those that no jump parts. */
static void list_plateaus(fitter *self) {
    self->plateau_count = 0;
    for (size_t end = self->count; end > 0; end = self->accounts[end].from) {
        size_t first = self->accounts[end].from;
        if (end - first < SHORTEST_PLATEAU)
            continue;
        plateau flat = {.end = end}, *next = self->plateaus + self->plateau_count;
        extend(self, &flat, first, end);
        if (self->plateau_count && !is_jump(self, &flat, next - 1))
            extend(self, next - 1, first, end);
        else
            self->plateaus[self->plateau_count++] = flat;
    }
}

static void refine_slope(fitter *self) {
    double xx = 0, xy = 0;
    for (size_t i = 0; i < self->plateau_count; i++) {
        xx += self->plateaus[i].fit.xx;
        xy += self->plateaus[i].fit.xy;
    }
    if (xx > 0)
        self->slope = xy / xx;
}

static bool is_whole_jump(const fitter *self, const plateau *a, const plateau *b) {
    return crt_square(remainder(jump_between(self, a, b), 1)) < 0.001 + 25 * jump_variance(a, b);
}

/* Unless the path resamples them, jumps are whole frames. Plateaus parted by such jumps lie on one line once
 * the jumps are taken out, and it is known far better than each of theirs. */
static void join_plateaus(const fitter *self) {
    for (plateau *first = self->plateaus, *end; first < self->plateaus + self->plateau_count; first = end) {
        crt_line_fit line = first->fit;
        for (end = first + 1; end < self->plateaus + self->plateau_count && is_whole_jump(self, end - 1, end);
             end++) {
            end->shift = end[-1].shift + round(jump_between(self, end - 1, end));
            crt_line_fit_add(&line, end->fit.mean_x - end->shift, end->fit.mean_y - end->shift,
                             end->fit.weight);
            line.xx += end->fit.xx;
            line.xy += end->fit.xy;
        }
        for (plateau *flat = first; flat < end; flat++)
            flat->fit =
                (crt_line_fit){.mean_x = line.mean_x + flat->shift, .mean_y = line.mean_y + flat->shift};
        first->fit = line;
    }
}

static bool list_runs(const fitter *self, double reach, crt_take_timeline *timeline, crt_error *err) {
    for (size_t i = self->plateau_count; i-- > 0;) {
        const plateau *flat = &self->plateaus[i];
        double start = self->fixes[flat->first].frame, end = self->fixes[flat->end - 1].frame;
        /* A small jump tells on a fix only gradually, so the outermost fixes may lie beyond it. */
        double inset = fmin(2 * reach, (end - start) / 2);
        crt_run run = {round(start + inset), round(end - inset), origin_lag(self, flat) / (1 - self->slope)};
        if (!crt_array_push(&timeline->runs, run))
            return crt_out_of_memory(err);
    }
    return true;
}

bool crt_take_timeline_fit(const crt_pilot_track *track, double rate_hz, crt_take_timeline *timeline,
                           crt_error *err) {
    fitter self = {.fixes = track->fixes.items, .count = track->fixes.count};
    *timeline = (crt_take_timeline){0};
    if (self.count < LEAST_FIXES)
        return true;
    double *slopes = crt_allocate(self.count, sizeof *slopes, err);
    self.accounts = crt_allocate(self.count + 1, sizeof *self.accounts, err);
    self.plateaus = crt_allocate(self.count, sizeof *self.plateaus, err);
    bool done = slopes && self.accounts && self.plateaus;
    if (done) {
        self.slope = rough_slope(self.fixes, self.count, slopes);
        for (int i = 0; i < ROUNDS; i++) {
            account_for_fixes(&self);
            list_plateaus(&self);
            refine_slope(&self);
        }
        join_plateaus(&self);
        refine_slope(&self);
        timeline->frames_per_s = rate_hz / (1 - self.slope);
        done = list_runs(&self, track->reach, timeline, err);
    }
    free(slopes);
    free(self.accounts);
    free(self.plateaus);
    return done;
}
