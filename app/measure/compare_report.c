#include "app/measure/compare_report.h"

#include "app/measure/measurement.h"
#include "app/shared/entry.h"
#include "base/numeric.h"
#include "base/text.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

enum { LABEL_WIDTH = 14 };

static const char *const axis_names[] = {"X", "Y"};

CRT_PRINTF(3) static void fail(crt_compare_report *report, const char *advice, const char *format, ...) {
    crt_compare_failure *failure = &report->failures[report->failure_count++];
    va_list values;
    va_start(values, format);
    vsnprintf(failure->what, sizeof failure->what, format, values);
    va_end(values);
    failure->advice = advice;
}

static double gain_db(const crt_axis_fit *axis) {
    return crt_decibels(fabs(axis->gain));
}

static void judge_axis(crt_compare_report *report, const crt_axis_fit *axis, const char *name) {
    if (axis->missing)
        fail(report, "The capture does not move along it. Check the cable, the input and --channels.",
             "%s is missing", name);
    if (axis->gain < 0)
        fail(report, "A stage inverts that channel. Invert it again at the scope or the generator.",
             "%s is mirrored", name);
    if (fabs(gain_db(axis)) > report->limits.gain_db)
        fail(report, "The picture has another size along it. Check the volume and the balance.",
             "%s has a gain error of %+.2f dB", name, gain_db(axis));
    if (report->result.related && !axis->missing && fabs(axis->offset) > report->limits.rms)
        fail(report, "The picture is off centre. The path adds an offset, or is AC-coupled.",
             "%s is shifted by %+.1f%% of full scale", name, 100 * axis->offset);
}

static void find_causes(crt_compare_report *report) {
    const crt_comparison *result = &report->result;
    if (result->swapped)
        fail(report, "The picture is flipped about its diagonal. Exchange the two cables.",
             "X and Y are swapped");
    for (int axis = 0; axis < CRT_AXIS_COUNT; axis++)
        judge_axis(report, &result->axes[axis], axis_names[axis]);
    if (!result->related && !result->axes[CRT_X].missing && !result->axes[CRT_Y].missing)
        fail(report,
             result->light <= report->limits.light
                 ? "The picture is the same, but drawn in another order or at another speed."
                 : "It is another picture, or starts too far away for --search.",
             "The capture does not follow the reference");
    if (result->slip_count > 0)
        fail(report, "Samples were lost or inserted. Try larger buffers.",
             "The capture slips %" PRId64 " time%s, first before %s", result->slip_count,
             crt_plural(result->slip_count), crt_time_stamp(result->first_slip_s).text);
    if (result->bad_frames > 0)
        fail(report, "crtscope inspect says where.", "The capture has bad samples");
    report->cause_count = report->failure_count;
}

crt_compare_report crt_compare_report_make(const crt_comparison *result, const crt_compare_limits *limits,
                                           double start_s) {
    crt_compare_report report = {.result = *result, .limits = *limits};
    report.result.from_s += start_s;
    report.result.to_s += start_s;
    report.result.worst_at_s += start_s;
    report.result.first_slip_s += start_s;
    find_causes(&report);
    if (result->rms > limits->rms)
        fail(&report, "", "The paths are %.2f%% apart (RMS)", 100 * result->rms);
    if (result->worst > limits->worst)
        fail(&report, "", "The paths are %.1f%% apart at %s", 100 * result->worst,
             crt_time_stamp(report.result.worst_at_s).text);
    if (result->light > limits->light)
        fail(&report, "", "%.1f%% of the light falls elsewhere", 100 * result->light);
    return report;
}

static void print_measure(const char *label, double value, double limit, const char *remark) {
    printf("  %-*s  %6.2f%%  %-4s  limit %g%%%s\n", LABEL_WIDTH, label, 100 * value,
           value > limit ? "FAIL" : "ok", 100 * limit, remark);
}

/* Rounds so that nothing prints as -0.00. */
static double tidy(double value, double per_unit) {
    return round(value * per_unit) / per_unit + 0.0;
}

static void print_table(const crt_compare_report *report) {
    const crt_comparison *result = &report->result;
    printf("  %-*s  %s to %s of the reference%s\n", LABEL_WIDTH, "Compared",
           crt_time_stamp(result->from_s).text, crt_time_stamp(result->to_s).text,
           result->capture_ends_first ? ", where the capture ends" : "");
    if (isfinite(result->delay_s))
        printf("  %-*s  %.4f ms, drifting by %+.1f ppm\n", LABEL_WIDTH, "Delay",
               tidy(1000 * result->delay_s, 1e4), tidy(result->drift_ppm, 10));
    for (int i = 0; i < CRT_AXIS_COUNT; i++)
        if (isfinite(result->axes[i].gain))
            printf("  %-*s  gain %+.2f dB, offset %+.2f%%\n", LABEL_WIDTH, axis_names[i],
                   tidy(gain_db(&result->axes[i]), 100), tidy(100 * result->axes[i].offset, 100));
    crt_text when;
    snprintf(when.text, sizeof when.text, ", at %s", crt_time_stamp(result->worst_at_s).text);
    print_measure("RMS distance", result->rms, report->limits.rms, " of full scale");
    print_measure("Worst distance", result->worst, report->limits.worst, when.text);
    print_measure("Light moved", result->light, report->limits.light, "");
}

void crt_compare_report_print(const crt_compare_report *report) {
    const crt_comparison *result = &report->result;
    puts(report->failure_count ? "FAIL: the capture differs from the reference\n"
                               : "PASS: the capture matches the reference\n");
    print_table(report);
    for (int i = 0; i < report->cause_count; i++) {
        printf("\n%s.\n", report->failures[i].what);
        crt_print_entry("", 0, report->failures[i].advice);
    }
    bool rearranged = result->swapped || result->axes[CRT_X].gain < 0 || result->axes[CRT_Y].gain < 0;
    if (rearranged && result->symmetric)
        puts("\nThe figure is symmetric, so another swap or mirror would look the same.");
    if (report->cause_count > 0 && result->rms_after_fit < result->rms / 2)
        printf("\nWith that undone, the paths are %.2f%% apart (RMS).\n", 100 * result->rms_after_fit);
}

/* cJSON writes NaN as null. */
void crt_compare_report_add(const crt_compare_report *report, cJSON *json) {
    const crt_comparison *result = &report->result;
    cJSON_AddBoolToObject(json, "pass", report->failure_count == 0);
    cJSON *failures = cJSON_AddArrayToObject(json, "failures");
    for (int i = 0; i < report->failure_count; i++)
        cJSON_AddItemToArray(failures, cJSON_CreateString(report->failures[i].what));
    cJSON_AddNumberToObject(json, "from_s", result->from_s);
    cJSON_AddNumberToObject(json, "to_s", result->to_s);
    cJSON_AddNumberToObject(json, "delay_s", result->delay_s);
    cJSON_AddNumberToObject(json, "drift_ppm", result->drift_ppm);
    cJSON_AddNumberToObject(json, "slips", (double)result->slip_count);
    cJSON_AddNumberToObject(json, "rms_distance", result->rms);
    cJSON_AddNumberToObject(json, "rms_distance_after_fit", result->rms_after_fit);
    cJSON_AddNumberToObject(json, "worst_distance", result->worst);
    cJSON_AddNumberToObject(json, "worst_at_s", result->worst_at_s);
    cJSON_AddNumberToObject(json, "light_difference", result->light);
    cJSON_AddBoolToObject(json, "swapped", result->swapped);
    for (int i = 0; i < CRT_AXIS_COUNT; i++) {
        cJSON *axis = cJSON_AddObjectToObject(json, i == CRT_X ? "x" : "y");
        cJSON_AddNumberToObject(axis, "gain_db", gain_db(&result->axes[i]));
        cJSON_AddBoolToObject(axis, "inverted", result->axes[i].gain < 0);
        cJSON_AddNumberToObject(axis, "offset", result->axes[i].offset);
        cJSON_AddBoolToObject(axis, "missing", result->axes[i].missing);
    }
}
