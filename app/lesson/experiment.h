/* Works out a step's figures: each by its formula, and each by running the simulation. */
#pragma once

#include "app/lesson/lesson.h"

typedef struct crt_result {
    double predicted, measured, within; /* NaN where there is none. */
} crt_result;

typedef struct crt_results {
    crt_result of[CRT_MOST_FIGURES];
    double settle_s;
} crt_results;

/* Every figure NaN. */
crt_results crt_results_unknown(void);

/* With the step's bench as it stands. */
bool crt_experiment_run(const crt_step *step, crt_results *results, crt_error *err);

/* Checks a formula's grammar and names, and says whether it takes a reading from the simulation. */
bool crt_experiment_check(const crt_step *step, const crt_formula *formula, bool *observes, crt_error *err);

static inline bool crt_result_agrees(const crt_result *result) {
    return result->measured - result->predicted <= result->within &&
           result->predicted - result->measured <= result->within;
}

/* One of the result's values for display: "16.3%", "159 Hz", "yes", or a dash for NaN. */
crt_short_text crt_result_text(const crt_measurand *figure, const crt_result *result, double value);
