/* `crtscope list`. Each topic builds a JSON array, from which most print their text for people too. */
#include "app/command.h"
#include "app/help.h"
#include "app/lesson/lesson.h"
#include "app/measure/measurement.h"
#include "app/shared/entry.h"
#include "app/shared/message.h"
#include "base/memory.h"
#include "base/numeric.h"
#include "base/text.h"
#include "generator/scene.h"
#include "sim/phosphor.h"
#include "sim/preset.h"

#include <cJSON.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { WIDEST_NAME = 28 };

static cJSON *add_entry(cJSON *entries, const char *name, const char *description) {
    cJSON *entry = cJSON_CreateObject();
    cJSON_AddItemToArray(entries, entry);
    cJSON_AddStringToObject(entry, "name", name);
    cJSON_AddStringToObject(entry, "description", description);
    return entry;
}

static const char *text_of(const cJSON *entry, const char *key) {
    const char *text = cJSON_GetStringValue(cJSON_GetObjectItem(entry, key));
    return text ? text : "";
}

static double number_of(const cJSON *entry, const char *key) {
    return cJSON_GetNumberValue(cJSON_GetObjectItem(entry, key));
}

static const char *if_set(const cJSON *entry, const char *key, const char *text) {
    return cJSON_IsTrue(cJSON_GetObjectItem(entry, key)) ? text : "";
}

static int name_width(const cJSON *entries) {
    size_t width = 0;
    for (const cJSON *entry = entries->child; entry; entry = entry->next)
        width = CRT_MAX(width, strlen(text_of(entry, "name")));
    return (int)CRT_MIN(width, WIDEST_NAME);
}

static void print_names(const cJSON *entries) {
    for (const cJSON *entry = entries->child; entry; entry = entry->next) {
        crt_text line;
        snprintf(line.text, sizeof line.text, "%s%s", text_of(entry, "description"),
                 if_set(entry, "default", " (default)"));
        crt_print_entry(text_of(entry, "name"), name_width(entries), line.text);
    }
}

static void gather_devices(cJSON *entries) {
    static crt_device_info devices[CRT_MOST_DEVICES];
    size_t count = crt_devices_list(devices, CRT_MOST_DEVICES);
    for (const crt_device_info *device = devices; device < devices + count; device++) {
        cJSON *entry = add_entry(entries, device->source, device->description);
        cJSON_AddNumberToObject(entry, "input_channels", device->input_channels);
        cJSON_AddNumberToObject(entry, "output_channels", device->output_channels);
        cJSON_AddNumberToObject(entry, "rate_hz", device->rate_hz);
        cJSON_AddBoolToObject(entry, "default_input", device->is_default_input);
        cJSON_AddBoolToObject(entry, "default_output", device->is_default_output);
    }
}

static void print_devices(const cJSON *entries) {
    if (!entries->child)
        crt_say("this machine has no sound devices");
    for (const cJSON *entry = entries->child; entry; entry = entry->next) {
        crt_text line;
        snprintf(line.text, sizeof line.text, "%s\n%g in, %g out, %s%s%s", text_of(entry, "description"),
                 number_of(entry, "input_channels"), number_of(entry, "output_channels"),
                 crt_quantity_format(number_of(entry, "rate_hz"), "Hz", 6).text,
                 if_set(entry, "default_input", ", default input"),
                 if_set(entry, "default_output", ", default output"));
        crt_print_entry(text_of(entry, "name"), name_width(entries), line.text);
    }
}

static void gather_presets(cJSON *entries) {
    crt_preset_info preset;
    for (size_t i = 0; crt_preset_at(i, &preset); i++)
        cJSON_AddBoolToObject(add_entry(entries, preset.name, preset.description), "default",
                              strcmp(preset.name, CRT_DEFAULT_PRESET) == 0);
}

static crt_settings default_settings(void) {
    crt_settings settings = crt_settings_ideal();
    crt_preset_builtin(CRT_DEFAULT_PRESET, &settings, NULL);
    return settings;
}

static void gather_phosphors(cJSON *entries) {
    int usual = default_settings().phosphor;
    for (int i = 0; crt_phosphor_names[i]; i++)
        cJSON_AddBoolToObject(add_entry(entries, crt_phosphor_names[i], crt_phosphors[i].description),
                              "default", i == usual);
}

static void add_param(cJSON *entries, const crt_param *param, const void *defaults) {
    cJSON *entry = add_entry(entries, param->key, param->help);
    cJSON_AddStringToObject(entry, "group", param->group);
    cJSON_AddStringToObject(entry, "default", crt_param_text(param, defaults).text);
    cJSON_AddStringToObject(entry, "range", crt_param_range(param).text);
    if (param->both)
        cJSON_AddStringToObject(entry, "both", param->both);
    if (param->kind == CRT_CHOICE)
        cJSON_AddItemToObject(entry, "choices",
                              cJSON_CreateStringArray(param->choices, crt_param_choice_count(param)));
    if (param->kind == CRT_NUMBER || param->kind == CRT_INTEGER) {
        cJSON_AddStringToObject(entry, "unit", crt_param_unit(param));
        cJSON_AddNumberToObject(entry, "min", param->min);
        cJSON_AddNumberToObject(entry, "max", param->max);
    }
}

static void print_params(const crt_param *table, const void *defaults) {
    const char *group = "";
    for (const crt_param *param = table; param->key; group = param++->group) {
        if (strcmp(group, param->group) != 0)
            printf("\n%s:\n", param->group);
        crt_help_print_flag(param, crt_param_range(param).text, crt_param_text(param, defaults).text);
    }
}

static crt_short_text source_name(const crt_scene *scene) {
    crt_short_text name;
    snprintf(name.text, sizeof name.text, "%s%s", crt_scene_is_file(scene) ? "" : CRT_SCENE_PREFIX,
             scene->name);
    return name;
}

static void gather_scenes(cJSON *entries) {
    crt_scene_options defaults = crt_scene_defaults();
    for (const crt_scene *scene = crt_scenes; scene->name; scene++) {
        cJSON *entry = add_entry(entries, source_name(scene).text, scene->description);
        cJSON_AddBoolToObject(entry, "default", strcmp(source_name(scene).text, CRT_DEFAULT_SOURCE) == 0);
        cJSON *options = cJSON_AddArrayToObject(entry, "options");
        for (const crt_param *param = crt_scene_table; param->key; param++)
            if (crt_scene_takes(scene, param))
                add_param(options, param, &defaults);
    }
}

/* With its options, but for the output's, which every scene takes. */
static void print_scene(const crt_scene *scene, int width) {
    crt_text line;
    snprintf(line.text, sizeof line.text, "%s%s\n", scene->description,
             strcmp(source_name(scene).text, CRT_DEFAULT_SOURCE) == 0 ? " (default)" : "");
    for (const crt_param *param = crt_scene_table; param->key; param++) {
        if (crt_scene_takes(scene, param) && strcmp(param->group, CRT_GROUP_OUTPUT) != 0)
            crt_append(line.text, "--%s ", param->key);
    }
    crt_print_entry(source_name(scene).text, width, line.text);
}

static void print_scenes(const cJSON *entries) {
    puts("Each scene takes the options beside it, and those of \"" CRT_GROUP_OUTPUT "\".\n");
    for (const crt_scene *scene = crt_scenes; scene->name; scene++)
        print_scene(scene, name_width(entries));
    for (const crt_scene *kind = crt_file_scenes; kind->name; kind++)
        print_scene(kind, name_width(entries));
    crt_scene_options defaults = crt_scene_defaults();
    print_params(crt_scene_table, &defaults);
}

static void gather_lessons(cJSON *entries) {
    crt_caption name;
    for (size_t i = 0; crt_lesson_name_at(i, &name); i++) {
        crt_lesson *lesson = crt_lesson_load(name.text, 1, NULL);
        if (!lesson)
            continue;
        cJSON *entry = add_entry(entries, name.text, lesson->opening.text.text);
        cJSON_AddNumberToObject(entry, "number", (double)i + 1);
        cJSON_AddStringToObject(entry, "title", lesson->opening.title.text);
        cJSON_AddNumberToObject(entry, "steps", lesson->step_count);
        free(lesson);
    }
}

static void print_lessons(const cJSON *entries) {
    for (const cJSON *entry = entries->child; entry; entry = entry->next) {
        crt_text line;
        snprintf(line.text, sizeof line.text, "%g. %s\n%s", number_of(entry, "number"),
                 text_of(entry, "title"), text_of(entry, "description"));
        crt_print_entry(text_of(entry, "name"), name_width(entries), line.text);
    }
}

static void gather_settings(cJSON *entries) {
    crt_settings settings = default_settings();
    for (const crt_param *param = crt_settings_table; param->key; param++)
        add_param(entries, param, &settings);
}

static void print_settings(const cJSON *entries) {
    (void)entries;
    puts("Defaults are those of the " CRT_DEFAULT_PRESET " preset. A switch is turned off with --no-NAME.");
    crt_settings settings = default_settings();
    print_params(crt_settings_table, &settings);
}

typedef struct topic {
    const char *name;
    void (*gather)(cJSON *entries);
    void (*print)(const cJSON *entries);
} topic;

static const topic topics[] = {
    {"devices", gather_devices, print_devices},   {"presets", gather_presets, print_names},
    {"phosphors", gather_phosphors, print_names}, {"scenes", gather_scenes, print_scenes},
    {"lessons", gather_lessons, print_lessons},   {"settings", gather_settings, print_settings}};

const char *crt_list_topic_at(size_t index) {
    return index < CRT_COUNT(topics) ? topics[index].name : NULL;
}

cJSON *crt_list_entries(const char *topic_name) {
    for (size_t i = 0; i < CRT_COUNT(topics); i++)
        if (strcmp(topic_name, topics[i].name) == 0) {
            cJSON *entries = cJSON_CreateArray();
            topics[i].gather(entries);
            return entries;
        }
    return NULL;
}

static bool print_topic(const topic *chosen, bool as_json, crt_error *err) {
    cJSON *entries = crt_list_entries(chosen->name);
    if (as_json)
        return crt_json_print(entries, err);
    if (!entries)
        return crt_out_of_memory(err);
    chosen->print(entries);
    cJSON_Delete(entries);
    return true;
}

bool crt_list_run(const crt_request *request, crt_error *err) {
    crt_suggestion suggestion = {.typed = request->source};
    crt_text names = {""};
    for (size_t i = 0; i < CRT_COUNT(topics); i++) {
        if (strcasecmp(request->source, topics[i].name) == 0)
            return print_topic(&topics[i], request->json, err);
        crt_suggestion_offer(&suggestion, topics[i].name);
        crt_append(names.text, "%s%s", i ? "|" : "", topics[i].name);
    }
    if (!request->source[0])
        return crt_fail(err, "list needs a TOPIC: %s", names.text);
    return crt_fail(err, "list: expected %s, not '%s'%s", names.text, request->source,
                    crt_suggestion_hint(&suggestion, "").text);
}
