#include "app/measure/inspect.h"

#include "app/measure/measurement.h"
#include "app/shared/entry.h"
#include "base/numeric.h"
#include "base/text.h"

#include <inttypes.h>
#include <stdio.h>

#define LIMIT(...) CRT_LIMIT_OPTION(crt_inspect_limits, __VA_ARGS__)

// clang-format off
const crt_option_table crt_inspect_options = {(const crt_param[]){
    LIMIT("peak-limit", peak, "100%", "The level at which the sound card clips, of full scale", .min = 0.001, .max = 1000),
    LIMIT("dc-limit", dc, "25%", "How far AC coupling may move the picture, of full scale", .max = 1000),
    LIMIT("flicker-limit", refresh_hz, "40Hz", "The slowest refresh allowed", .unit = "Hz", .max = 1000),
    LIMIT("nyquist-limit", nyquist, "2%", "The RMS level allowed near the Nyquist frequency, of full scale", .max = 1000),
    LIMIT("parked-limit", parked_s, "1s", "How long the lit beam may rest on one spot", .unit = "s", .min = 0.01, .max = 1e6),
    {0}}, offsetof(crt_request, inspect)};
// clang-format on

static const struct {
    const char *key, *title, *effect, *advice;
} flaws[CRT_FLAW_COUNT] = {
    [CRT_FLAW_BAD_SAMPLES] =
        {"bad_samples", "Bad samples",
         "A sound card plays NaN, infinite or absurd values as a jump to the edge, or not at all.",
         "Look for a division by zero or an unstable filter in the generator."},
    [CRT_FLAW_CLIPPING] =
        {"clipping", "Clipping",
         "The picture is flattened against the edge of full scale, in bright straight lines.",
         "Lower the level where the signal is made; turning it down later is too late."},
    [CRT_FLAW_CLIPPING_BETWEEN] = {"clipping_between_samples", "Clipping between samples",
                                   "The samples fit but the wave through them does not, so a card's filter "
                                   "may clip it and bend corners.",
                                   "Lower the level by the excess, or soften the jumps."},
    [CRT_FLAW_DC] = {"dc", "Dependence on DC",
                     "Most sound cards are AC-coupled and pull the beam's mean position to the centre, so "
                     "the picture shifts, and wanders as it changes.",
                     "Centre the drawing, or use a DC-coupled card."},
    [CRT_FLAW_FLICKER] =
        {"flicker", "Flicker",
         "A common phosphor goes dark between redraws, and the eye sees that below about 40 a second.",
         "Draw less or draw faster, or use a long-persistence tube."},
    [CRT_FLAW_NYQUIST] =
        {"nyquist", "Energy near the Nyquist frequency",
         "Each card's filter treats this band differently, so edges ring and lines grow ripples.",
         "Raise the sample rate, or slow the jumps."},
    [CRT_FLAW_PARKED] = {"parked", "Parked beam",
                         "All the beam's power falls on one spot, which can burn the phosphor for good.",
                         "Trim the silence, blank it with Z, or keep the beam moving."},
};

static crt_text describe(crt_flaw flaw, const crt_finding *finding) {
    crt_text line;
    char *text = line.text;
    size_t size = sizeof line.text;
    double worst = finding->worst;
    if (flaw == CRT_FLAW_BAD_SAMPLES)
        snprintf(text, size, "%" PRId64 " in all, the first", finding->count);
    else if (flaw == CRT_FLAW_CLIPPING || flaw == CRT_FLAW_CLIPPING_BETWEEN)
        snprintf(text, size, "peaks of %.1f%% (%+.2f dB)", 100 * worst, crt_decibels(worst));
    else if (flaw == CRT_FLAW_DC)
        snprintf(text, size, "a shift of %.0f%% of full scale", 100 * worst);
    else if (flaw == CRT_FLAW_FLICKER)
        snprintf(text, size, "%.3g redraws a second", 1 / worst);
    else if (flaw == CRT_FLAW_NYQUIST)
        snprintf(text, size, "%.1f%% of full scale (RMS)", 100 * worst);
    else
        snprintf(text, size, "%.3g s on one spot", worst);
    return line;
}

static void print_finding(crt_flaw flaw, const crt_finding *finding, double start_s) {
    printf("\n%s: %s at %s\n", flaws[flaw].title, describe(flaw, finding).text,
           crt_time_stamp(start_s + finding->worst_at_s).text);
    crt_text when = {""};
    for (int i = 0; i < finding->span_count; i++) {
        crt_time_span span = finding->spans[i];
        bool lasts = span.to_s - span.from_s >= 1e-3;
        crt_append(when.text, "%s%s%s%s", i ? ", " : "", crt_time_stamp(start_s + span.from_s).text,
                   lasts ? " to " : "", lasts ? crt_time_stamp(start_s + span.to_s).text : "");
    }
    crt_print_entry("When", 6, when.text);
    crt_print_entry("Effect", 6, flaws[flaw].effect);
    crt_print_entry("Try", 6, flaws[flaw].advice);
}

static void print_text(const crt_inspection *result, double rate_hz, double start_s, bool passed) {
    puts(passed ? "PASS: nothing here should trouble real hardware\n"
                : "FAIL: this signal may not draw well on real hardware\n");
    printf("  Inspected     %s to %s, at %s\n", crt_time_stamp(start_s).text,
           crt_time_stamp(start_s + result->duration_s).text, crt_quantity_format(rate_hz, "Hz", 6).text);
    printf("  Peak          %.1f%% of full scale\n", 100 * result->peak);
    crt_short_text slowest = crt_quantity_format(result->slowest_refresh_hz, "Hz", 3);
    if (result->slowest_refresh_hz == 0)
        puts("  Refresh       no steady rate found");
    else if (result->fastest_refresh_hz < 1.02 * result->slowest_refresh_hz)
        printf("  Refresh       %s\n", slowest.text);
    else
        printf("  Refresh       %s to %s\n", slowest.text,
               crt_quantity_format(result->fastest_refresh_hz, "Hz", 3).text);
    printf("  AC coupling   would move the picture by up to %.1f%%\n",
           100 * result->findings[CRT_FLAW_DC].worst);
    printf("  Near Nyquist  up to %.2f%% (RMS) above %s\n", 100 * result->findings[CRT_FLAW_NYQUIST].worst,
           crt_quantity_format(CRT_NEAR_NYQUIST * rate_hz / 2, "Hz", 3).text);
    for (crt_flaw flaw = 0; flaw < CRT_FLAW_COUNT; flaw++)
        if (result->findings[flaw].count > 0)
            print_finding(flaw, &result->findings[flaw], start_s);
}

static cJSON *finding_json(crt_flaw flaw, const crt_finding *finding, double start_s) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "kind", flaws[flaw].key);
    double worst = flaw == CRT_FLAW_FLICKER ? 1 / finding->worst : finding->worst;
    cJSON_AddNumberToObject(json, "worst", flaw == CRT_FLAW_BAD_SAMPLES ? (double)finding->count : worst);
    cJSON_AddNumberToObject(json, "worst_at_s", start_s + finding->worst_at_s);
    cJSON *spans = cJSON_AddArrayToObject(json, "spans");
    for (int i = 0; i < finding->span_count; i++) {
        cJSON *span = cJSON_CreateObject();
        cJSON_AddNumberToObject(span, "from_s", start_s + finding->spans[i].from_s);
        cJSON_AddNumberToObject(span, "to_s", start_s + finding->spans[i].to_s);
        cJSON_AddItemToArray(spans, span);
    }
    cJSON_AddStringToObject(json, "effect", flaws[flaw].effect);
    cJSON_AddStringToObject(json, "advice", flaws[flaw].advice);
    return json;
}

static cJSON *inspection_json(const crt_inspection *result, double start_s, bool passed) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddBoolToObject(json, "pass", passed);
    cJSON *failures = cJSON_AddArrayToObject(json, "failures");
    cJSON_AddNumberToObject(json, "from_s", start_s);
    cJSON_AddNumberToObject(json, "to_s", start_s + result->duration_s);
    cJSON_AddNumberToObject(json, "peak", result->peak);
    bool repeats = result->slowest_refresh_hz > 0;
    cJSON_AddNumberToObject(json, "slowest_refresh_hz", repeats ? result->slowest_refresh_hz : NAN);
    cJSON_AddNumberToObject(json, "fastest_refresh_hz", repeats ? result->fastest_refresh_hz : NAN);
    cJSON_AddNumberToObject(json, "dc_shift", result->findings[CRT_FLAW_DC].worst);
    cJSON_AddNumberToObject(json, "nyquist_rms", result->findings[CRT_FLAW_NYQUIST].worst);
    cJSON *findings = cJSON_AddArrayToObject(json, "findings");
    for (crt_flaw flaw = 0; flaw < CRT_FLAW_COUNT; flaw++)
        if (result->findings[flaw].count > 0) {
            cJSON_AddItemToArray(failures, cJSON_CreateString(flaws[flaw].title));
            cJSON_AddItemToArray(findings, finding_json(flaw, &result->findings[flaw], start_s));
        }
    return json;
}

bool crt_inspect_judge(const crt_request *request, bool *passed, crt_error *err) {
    crt_wired_source input;
    if (!crt_measured_source_open(request->source, request, &input, err))
        return false;
    crt_beam_input beam = {input.source, input.signal.wiring,
                           crt_measured_duration_s(request, crt_source_is_endless(input.source))};
    crt_inspection result;
    bool done = crt_inspect(&beam, &request->inspect, &result, err);
    crt_measured_source_close(&input);
    if (!done)
        return false;
    *passed = true;
    for (crt_flaw flaw = 0; flaw < CRT_FLAW_COUNT; flaw++)
        *passed &= result.findings[flaw].count == 0;
    if (request->json)
        return crt_json_print(inspection_json(&result, request->start_s, *passed), err);
    print_text(&result, input.signal.rate_hz, request->start_s, *passed);
    return true;
}
