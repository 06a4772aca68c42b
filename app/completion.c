#include "app/completion.h"

#include "app/arguments.h"
#include "app/help.h"
#include "app/loopback/action.h"

#include <cJSON.h>
#include <stdio.h>
#include <string.h>

/* What the finished words have settled. */
typedef struct context {
    const crt_command *command;
    bool command_named, flags_ended;
    int operand_count;
    const crt_param *waiting; /* The flag whose value comes next. */
} context;

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static void offer(const char *typed, const char *prefix, const char *name, const char *description) {
    crt_text word;
    snprintf(word.text, sizeof word.text, "%s%s", prefix, name);
    if (starts_with(word.text, typed))
        printf("%s\t%.*s\n", word.text, (int)strcspn(description, "\n"), description);
}

static void offer_words(const char *typed, const char *const *words) {
    for (; *words; words++)
        offer(typed, "", *words, "");
}

static void offer_topic(const char *typed, const char *topic) {
    cJSON *entries = crt_list_entries(topic);
    for (const cJSON *entry = entries ? entries->child : NULL; entry; entry = entry->next)
        offer(typed, "", cJSON_GetObjectItem(entry, "name")->valuestring,
              cJSON_GetObjectItem(entry, "description")->valuestring);
    cJSON_Delete(entries);
}

/* With no command named, a flag may be that of one still to come. */
static const crt_param *flag_in(const context *line, const char *word) {
    const char *name = strcmp(word, "-o") == 0 ? "output" : word + strspn(word, "-");
    crt_short_text key;
    snprintf(key.text, sizeof key.text, "%.*s", (int)strcspn(name, "="), name);
    const crt_command *command = line->command_named ? line->command : crt_command_taking(key.text);
    const crt_option_table *table = command ? crt_command_table(command, key.text) : NULL;
    return table ? crt_params_find(table->rows, key.text) : NULL;
}

static void read_word(context *line, const char *word) {
    if (line->waiting) {
        line->waiting = NULL;
    } else if (!line->flags_ended && word[0] == '-' && word[1]) {
        const crt_param *flag = flag_in(line, word);
        line->waiting = flag && flag->kind != CRT_SWITCH && !strchr(word, '=') ? flag : NULL;
        line->flags_ended = strcmp(word, "--") == 0;
    } else if (!line->flags_ended && !line->command_named && !line->operand_count &&
               crt_command_named(word)) {
        line->command = crt_command_named(word);
        line->command_named = true;
    } else {
        line->operand_count++;
    }
}

static void offer_flags(const context *line, const char *typed) {
    puts("nothing");
    offer(typed, "--", "help", "Print the options");
    if (!line->command_named)
        offer(typed, "--", "version", "Print the version");
    for (const crt_option_table *const *table = line->command->options; *table; table++)
        for (const crt_param *row = (*table)->rows; row->key; row++) {
            offer(typed, "--", row->key, row->help);
            if (row->both && crt_params_find((*table)->rows, row->both) == row)
                offer(typed, "--", row->both, "Both channels at once");
            if (row->kind == CRT_SWITCH && starts_with(typed, "--no"))
                offer(typed, "--no-", row->key, "Turn it off");
        }
}

static void offer_values(const crt_param *flag, const char *typed) {
    const char *value = flag ? crt_help_value_name(flag) : "";
    bool is_preset = strcmp(value, "PRESET") == 0;
    bool is_file = strcmp(value, "FILE") == 0 || strcmp(value, "OUT") == 0 || is_preset;
    puts(is_file ? "files" : strcmp(value, "FOLDER") == 0 ? "folders" : "nothing");
    if (!flag)
        return;
    if (is_preset)
        offer_topic(typed, "presets");
    else if (strcmp(value, "DEVICE") == 0)
        offer_topic(typed, "devices");
    else if (flag->kind == CRT_CHOICE)
        offer_words(typed, flag->choices);
    else if (flag->kind == CRT_SWITCH)
        offer_words(typed, (const char *const[]){"on", "off", NULL});
    else if (flag->zero)
        offer(typed, "", flag->zero, "");
}

/* The sound system is asked only for a name that is plainly a device's. */
static void offer_sources(const char *typed) {
    offer_topic(typed, "scenes");
    offer_words(typed, (const char *const[]){"device", "monitor", NULL});
    if (starts_with(typed, "device:"))
        offer_topic(typed, "devices");
}

static void offer_operands(const context *line, const char *typed) {
    const char *const operands[] = {line->command->operand, line->command->second_operand};
    const char *operand = line->operand_count < 2 ? operands[line->operand_count] : NULL;
    if (!operand) {
        offer_flags(line, typed);
    } else if (strcmp(operand, "ACTION") == 0) {
        puts("nothing");
        offer_words(typed, crt_loopback_action_words);
    } else if (strcmp(operand, "TOPIC") == 0) {
        puts("nothing");
        for (size_t i = 0; crt_list_topic_at(i); i++)
            offer(typed, "", crt_list_topic_at(i), "");
    } else {
        puts("files");
        if (strcmp(operand, "NAME") == 0)
            offer_topic(typed, "lessons");
        else if (strcmp(operand, "SCENE") == 0)
            offer_topic(typed, "scenes");
        else
            offer_sources(typed);
    }
}

static bool begins_command(const char *typed) {
    for (const crt_command *command = crt_commands; command->name; command++)
        if (starts_with(command->name, typed))
            return true;
    return false;
}

static void offer_commands(const char *typed) {
    puts("files");
    for (const crt_command *command = crt_commands; command->name; command++)
        offer(typed, "", command->name, command->summary);
}

void crt_completion_print(int count, char *const words[]) {
    context line = {.command = crt_commands};
    for (int i = 0; i < count - 1; i++)
        read_word(&line, words[i]);
    const char *typed = count > 0 ? words[count - 1] : "", *equals = strchr(typed, '=');
    bool is_flag = !line.flags_ended && typed[0] == '-';
    if (line.waiting)
        offer_values(line.waiting, typed);
    else if (is_flag && equals)
        offer_values(flag_in(&line, typed), equals + 1);
    else if (is_flag)
        offer_flags(&line, typed);
    else if (!line.command_named && !line.flags_ended && !line.operand_count && begins_command(typed))
        offer_commands(typed);
    else
        offer_operands(&line, typed);
}
