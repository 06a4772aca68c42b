/* The report as JSON. cJSON writes NaN, a figure that was not measured, as null. */
#include "app/loopback/report.h"

#include "app/measure/measurement.h"

static void add_flag(cJSON *object, const char *key, bool is_known, bool value) {
    cJSON_AddItemToObject(object, key, is_known ? cJSON_CreateBool(value) : cJSON_CreateNull());
}

static void add_findings(cJSON *list, const crt_verdict *verdict, crt_outcome outcome) {
    for (size_t i = 0; i < verdict->count; i++)
        if (verdict->checks[i].outcome == outcome)
            cJSON_AddItemToArray(list, cJSON_CreateString(verdict->checks[i].finding));
}

static void add_channel(cJSON *object, const crt_path_channel *channel) {
    cJSON_AddBoolToObject(object, "heard", channel->heard);
    cJSON_AddNumberToObject(object, "gain_db", channel->gain_db);
    add_flag(object, "inverted", channel->heard, channel->inverted);
    cJSON_AddNumberToObject(object, "offset", channel->offset);
    cJSON_AddNumberToObject(object, "highpass_hz", channel->highpass_hz);
    cJSON_AddNumberToObject(object, "bandwidth_hz", channel->bandwidth_hz);
    add_flag(object, "clipped", channel->heard, channel->clipped);
    cJSON_AddNumberToObject(object, "overshoot", channel->overshoot);
    cJSON_AddNumberToObject(object, "crosstalk_db", channel->crosstalk_db);
    cJSON_AddNumberToObject(object, "noise_dbfs", channel->noise_dbfs);
    cJSON_AddNumberToObject(object, "distortion_db", channel->distortion_db);
}

static void add_dropouts(cJSON *list, const crt_path *path) {
    for (size_t i = 0; i < path->dropouts.count; i++) {
        const crt_dropout *dropout = &path->dropouts.items[i];
        cJSON *entry = cJSON_CreateObject();
        cJSON_AddNumberToObject(entry, "time_s", dropout->time_s);
        cJSON_AddStringToObject(entry, "kind", crt_dropout_name(dropout->kind));
        cJSON_AddNumberToObject(entry, "samples", (double)dropout->samples);
        cJSON_AddItemToArray(list, entry);
    }
}

bool crt_report_print_json(const crt_path_report *report, crt_error *err) {
    const crt_path *path = &report->path;
    cJSON *root = cJSON_CreateObject();
    cJSON_AddBoolToObject(root, "pass", crt_verdict_count(&report->verdict, CRT_FAILED) == 0);
    add_findings(cJSON_AddArrayToObject(root, "failures"), &report->verdict, CRT_FAILED);
    add_findings(cJSON_AddArrayToObject(root, "notes"), &report->verdict, CRT_NOTED);
    cJSON_AddStringToObject(root, "covers", CRT_COMBINED_PATH);
    cJSON_AddNumberToObject(root, "rate_hz", path->rate_hz);
    cJSON_AddBoolToObject(root, "found", path->found);
    add_flag(root, "truncated", path->found, path->truncated);
    cJSON_AddNumberToObject(root, "latency_s", path->latency_s);
    add_flag(root, "swapped", path->found, path->swapped);
    cJSON_AddNumberToObject(root, "skew_s", path->skew_s);
    cJSON_AddNumberToObject(root, "drift_ppm", path->drift_ppm);
    add_channel(cJSON_AddObjectToObject(root, "x"), &path->channel[0]);
    add_channel(cJSON_AddObjectToObject(root, "y"), &path->channel[1]);
    if (path->found)
        add_dropouts(cJSON_AddArrayToObject(root, "dropouts"), path);
    else
        cJSON_AddNullToObject(root, "dropouts");
    return crt_json_print(root, err);
}
