/* The report as JSON. cJSON writes NaN, a figure that was not measured, as null. */
#include "app/loopback/report.h"

#include "app/measure/measurement.h"
#include "loopback/figures.h"

#include <math.h>

static void add_findings(cJSON *list, const crt_verdict *verdict, crt_outcome outcome) {
    for (size_t i = 0; i < verdict->count; i++)
        if (verdict->checks[i].outcome == outcome)
            cJSON_AddItemToArray(list, cJSON_CreateString(verdict->checks[i].finding));
}

static void add_figure(cJSON *root, const crt_path_figure *figure) {
    cJSON *object = *figure->channel ? cJSON_GetObjectItem(root, figure->channel) : root;
    if (!object)
        object = cJSON_AddObjectToObject(root, figure->channel);
    if (figure->is_flag && !isnan(figure->value))
        cJSON_AddBoolToObject(object, figure->key, figure->value != 0);
    else
        cJSON_AddNumberToObject(object, figure->key, figure->value);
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
    crt_path_figure figure;
    for (size_t i = 0; crt_path_figure_at(path, i, &figure); i++)
        add_figure(root, &figure);
    if (path->found)
        add_dropouts(cJSON_AddArrayToObject(root, "dropouts"), path);
    else
        cJSON_AddNullToObject(root, "dropouts");
    return crt_json_print(root, err);
}
