/* The loopback test's exported functions. */
#include "lib/boundary.h"
#include "loopback/analyse.h"
#include "loopback/figures.h"
#include "loopback/stimulus.h"
#include "loopback/verdict.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_FIGURES = 64 };

struct crtscope_report {
    crt_path path;
    crt_verdict verdict;
    crtscope_check checks[CRT_MOST_CHECKS]; /* Their texts are the verdict's. */
    crtscope_dropout *dropouts;
};

float *crtscope_stimulus(double rate_hz, size_t *count, crtscope_error *err) {
    CRT_USE_C_LOCALE();
    return crt_given(count, err) ? crt_stimulus_make(rate_hz, count, crt_error_of(err)) : NULL;
}

static bool judge(crtscope_report *report, const crt_limits *limits, crt_error *err) {
    static const crtscope_outcome outcomes[] = {[CRT_UNMEASURED] = CRTSCOPE_UNMEASURED,
                                                [CRT_PASSED] = CRTSCOPE_PASSED,
                                                [CRT_NOTED] = CRTSCOPE_NOTED,
                                                [CRT_FAILED] = CRTSCOPE_FAILED};
    report->verdict = crt_verdict_reach(&report->path, limits);
    for (size_t i = 0; i < report->verdict.count; i++) {
        const crt_check *check = &report->verdict.checks[i];
        report->checks[i] = (crtscope_check){check->name, outcomes[check->outcome], check->finding,
                                             check->effect, check->remedy};
    }
    report->dropouts = crt_allocate(report->path.dropouts.count, sizeof *report->dropouts, err);
    for (size_t i = 0; report->dropouts && i < report->path.dropouts.count; i++) {
        const crt_dropout *dropout = &report->path.dropouts.items[i];
        report->dropouts[i] =
            (crtscope_dropout){crt_dropout_name(dropout->kind), dropout->time_s, dropout->samples};
    }
    return report->dropouts != NULL;
}

static bool search(const float *samples, size_t count, double rate_hz, crt_path *path, crt_error *err) {
    for (size_t passed = 0;; passed += (size_t)(CRT_SEARCH_STRIDE_S * rate_hz)) {
        free(path->dropouts.items);
        if (!crt_loopback_analyse(samples + 2 * passed, count - passed, rate_hz, path, NULL, err))
            return false;
        if (crt_search_is_over(path, count - passed, rate_hz)) {
            crt_path_delay(path, (double)passed / rate_hz);
            return true;
        }
    }
}

static bool analyse(crtscope_report *report, const float *samples, size_t count, double rate_hz,
                    const char *limits_text, crt_error *err) {
    crt_limits limits = crt_limits_default();
    if (limits_text && !crt_limits_parse(limits_text, strlen(limits_text), &limits, err))
        return crt_fail_in(err, "limits");
    return search(samples, count, rate_hz, &report->path, err) && judge(report, &limits, err);
}

crtscope_report *crtscope_analyse(const float *samples, size_t count, double rate_hz, const char *limits,
                                  crtscope_error *err) {
    CRT_USE_C_LOCALE();
    crtscope_report *report =
        crt_given(samples, err) ? crt_allocate(1, sizeof *report, crt_error_of(err)) : NULL;
    if (report && analyse(report, samples, count, rate_hz, limits, crt_error_of(err)))
        return report;
    crtscope_report_destroy(report);
    return NULL;
}

void crtscope_report_destroy(crtscope_report *report) {
    if (!report)
        return;
    free(report->path.dropouts.items);
    free(report->dropouts);
    free(report);
}

bool crtscope_report_passed(const crtscope_report *report) {
    return report && crt_verdict_count(&report->verdict, CRT_FAILED) == 0;
}

bool crtscope_report_figure(const crtscope_report *report, const char *key, double *value,
                            crtscope_error *err) {
    CRT_USE_C_LOCALE();
    if (!crt_given(report, err) || !crt_given(key, err) || !crt_given(value, err))
        return false;
    crt_short_text names[MOST_FIGURES];
    crt_suggestion suggestion = {.typed = key};
    crt_path_figure figure;
    for (size_t i = 0; i < MOST_FIGURES && crt_path_figure_at(&report->path, i, &figure); i++) {
        snprintf(names[i].text, sizeof names[i].text, "%s%s%s", figure.channel, *figure.channel ? "." : "",
                 figure.key);
        if (strcmp(key, names[i].text) == 0) {
            *value = figure.value;
            return true;
        }
        crt_suggestion_offer(&suggestion, names[i].text);
    }
    return crt_fail(crt_error_of(err), "%.80s: no such figure%s", key,
                    crt_suggestion_hint(&suggestion, "").text);
}

const crtscope_check *crtscope_report_check(const crtscope_report *report, size_t index) {
    return report && index < report->verdict.count ? &report->checks[index] : NULL;
}

const crtscope_dropout *crtscope_report_dropout(const crtscope_report *report, size_t index) {
    return report && index < report->path.dropouts.count ? &report->dropouts[index] : NULL;
}
