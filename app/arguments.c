#include "app/arguments.h"

#include "app/loopback/loopback.h"
#include "app/shared/input.h"
#include "app/shared/preset_file.h"
#include "app/shared/source_name.h"
#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A flag with its value, or an operand. */
typedef struct argument {
    crt_short_text key; /* "" for an operand. */
    const char *value;
    bool literal; /* It came after --, so it is not a command. */
} argument;

typedef CRT_ARRAY(argument) argument_list;

const crt_option_table *crt_command_table(const crt_command *command, const char *key) {
    for (const crt_option_table *const *table = command->options; *table; table++)
        if (crt_params_find((*table)->rows, key))
            return *table;
    return NULL;
}

const crt_command *crt_command_taking(const char *key) {
    for (const crt_command *command = crt_commands; command->name; command++)
        if (crt_command_table(command, key))
            return command;
    return NULL;
}

static bool is_switch(const char *key) {
    const crt_command *command = crt_command_taking(key);
    return command && crt_params_find(crt_command_table(command, key)->rows, key)->kind == CRT_SWITCH;
}

static bool refuse_unknown_flag(const char *word, const char *key, crt_error *err) {
    crt_suggestion suggestion = {.typed = key};
    crt_suggestion_offer(&suggestion, "help");
    crt_suggestion_offer(&suggestion, "version");
    for (const crt_command *command = crt_commands; command->name; command++)
        for (const crt_option_table *const *table = command->options; *table; table++)
            crt_params_suggest((*table)->rows, &suggestion);
    return crt_fail(err, "unknown option %.*s%s", (int)strcspn(word, "="), word,
                    suggestion.nearest ? crt_suggestion_hint(&suggestion, "--").text
                                       : "; see crtscope --help");
}

/* Leaves the value NULL if it must come from the next word. */
static bool read_flag(const char *word, argument *flag, crt_error *err) {
    int length = (int)strcspn(word, "="), dashes = word[1] == '-' ? 2 : 1;
    char *key = flag->key.text;
    flag->value = word[length] ? word + length + 1 : NULL;
    snprintf(key, sizeof flag->key.text, "%.*s", length - dashes, word + dashes);
    if (dashes == 1 && strcmp(key, "o") != 0)
        return refuse_unknown_flag(word, key, err);
    if (dashes == 1)
        flag->key = (crt_short_text){"output"};
    if (strncmp(key, "no-", 3) == 0 && is_switch(key + 3)) {
        if (flag->value)
            return crt_fail(err, "--%s takes no value", key);
        memmove(key, key + 3, strlen(key + 3) + 1);
        flag->value = "off";
    }
    if (!flag->value && is_switch(key))
        flag->value = "on";
    return crt_command_taking(key) || refuse_unknown_flag(word, key, err);
}

static bool split(int count, char *const words[], argument_list *list, crt_error *err) {
    bool literal = false;
    for (int i = 0; i < count; i++) {
        const char *word = words[i];
        if (!literal && strcmp(word, "--") == 0) {
            literal = true;
            continue;
        }
        argument next = {.value = word, .literal = literal};
        bool is_flag = !literal && word[0] == '-' && word[1];
        if (is_flag && !read_flag(word, &next, err))
            return false;
        if (is_flag && !next.value)
            next.value = i + 1 < count && strncmp(words[i + 1], "--", 2) != 0 ? words[++i] : "";
        if (is_flag && !next.value[0])
            return crt_fail(err, "%.*s needs a value", (int)strcspn(word, "="), word);
        if (!crt_array_push(list, next))
            return crt_out_of_memory(err);
    }
    return true;
}

const crt_command *crt_command_named(const char *name) {
    for (const crt_command *command = crt_commands; command->name; command++)
        if (strcmp(name, command->name) == 0)
            return command;
    return NULL;
}

/* --help and --version answer even on a line that is otherwise wrong. */
static bool asks_about_program(int count, char *const words[], crt_invocation *invocation) {
    invocation->help = count > 0 && strcmp(words[0], "help") == 0;
    for (int i = 0; i < count && strcmp(words[i], "--") != 0; i++) {
        invocation->help |= strcmp(words[i], "--help") == 0 || strcmp(words[i], "-h") == 0;
        invocation->version |= strcmp(words[i], "--version") == 0;
        if (!invocation->command)
            invocation->command = crt_command_named(words[i]);
    }
    invocation->command_named = invocation->command != NULL;
    return invocation->help || invocation->version;
}

/* With no command named, the first operand is a SOURCE, unless it is no file and looks like a command. */
static bool check_not_command(const argument *first, bool more_follow, crt_error *err) {
    if (first->literal || access(first->value, F_OK) == 0 || strpbrk(first->value, "./:-"))
        return true;
    crt_suggestion suggestion = {.typed = first->value};
    for (const crt_command *command = crt_commands; command->name; command++)
        crt_suggestion_offer(&suggestion, command->name);
    return !(suggestion.nearest || more_follow) ||
           crt_fail(err, "unknown command '%s'%s", first->value,
                    suggestion.nearest ? crt_suggestion_hint(&suggestion, "").text : "; see crtscope --help");
}

static bool take_operand(const crt_command *command, const char *name, const argument *given, bool optional,
                         const char **operand, crt_error *err) {
    if (!given)
        return optional || crt_fail(err, "%s needs a %s: crtscope %s %s", command->name, name, command->name,
                                    command->usage);
    *operand = given->value;
    return given->value[0] || crt_fail(err, "the %s is an empty word", name);
}

static bool take_operands(const argument_list *list, crt_invocation *invocation, crt_error *err) {
    const argument *words[4] = {0};
    for (size_t i = 0, count = 0; i < list->count && count < CRT_COUNT(words); i++)
        if (!list->items[i].key.text[0])
            words[count++] = &list->items[i];
    const crt_command *named = words[0] && !words[0]->literal ? crt_command_named(words[0]->value) : NULL;
    const crt_command *command = invocation->command = named ? named : crt_commands;
    invocation->command_named = named != NULL;
    const argument *const *operands = named ? words + 1 : words;
    if (!named && operands[0] && !check_not_command(operands[0], operands[1] != NULL, err))
        return false;
    if (operands[0] && operands[1] && !command->second_operand)
        return crt_fail(err, "%s takes one %s, not both '%s' and '%s'", command->name, command->operand,
                        operands[0]->value, operands[1]->value);
    if (operands[2])
        return crt_fail(err, "'%s' is one word too many: crtscope %s %s", operands[2]->value, command->name,
                        command->usage);
    crt_request *request = &invocation->request;
    request->source = command->default_operand;
    return take_operand(command, command->operand, operands[0], request->source != NULL, &request->source,
                        err) &&
           take_operand(command, command->second_operand, operands[1],
                        !command->second_operand || command->second_is_optional, &request->second_source,
                        err);
}

/* Applies either the flags that override a file, which are settings and limits, or all the others. */
static bool apply_flags(const argument_list *list, bool overriding, crt_invocation *invocation,
                        crt_error *err) {
    for (size_t i = 0; i < list->count; i++) {
        const char *key = list->items[i].key.text;
        if (!key[0])
            continue;
        const crt_option_table *table = crt_command_table(invocation->command, key);
        if (!table)
            return crt_fail(err, "--%s does not apply to %s; it is an option of %s", key,
                            invocation->command->name, crt_command_taking(key)->name);
        if ((table == &crt_setting_options || table == &crt_limit_flags) == overriding &&
            !crt_params_set(table->rows, (char *)&invocation->request + table->offset, key,
                            list->items[i].value, err))
            return crt_fail_in(err, "--%s", key);
        if (table == &crt_scene_flags && !crt_note_scene_flag(&invocation->request, key, err))
            return false;
        const char *name = crt_params_find(table->rows, key)->key;
        if (table == &crt_setting_options)
            crt_chosen_add(&invocation->request.chosen, key);
        invocation->request.chosen.base |= !overriding && strcmp(name, "preset") == 0;
        invocation->request.chosen.autoset |= strcmp(name, "autoset") == 0;
        invocation->request.size_given |= strcmp(name, "size") == 0;
        invocation->request.fps_given |= strcmp(name, "fps") == 0;
    }
    return true;
}

static bool load_preset(crt_request *request, crt_error *err) {
    return crt_preset_choose(request->preset.text, &request->settings, &request->chosen, err) ||
           crt_fail_in(err, "--preset");
}

/* Only a scope's capture runs faster. */
static bool check_rate(const crt_request *request, crt_error *err) {
    crt_source_form form = crt_source_form_of(request->source);
    return request->rate_hz <= 1e9 || form == CRT_FORM_TABLE || form == CRT_FORM_STANDARD_INPUT ||
           crt_fail(err, "--rate: expected 1Hz to 1GHz; only a table may be faster");
}

static bool build_request(const argument_list *list, crt_invocation *invocation, crt_error *err) {
    crt_request *request = &invocation->request;
    for (const crt_option_table *const *table = invocation->command->options; *table; table++)
        crt_params_reset((*table)->rows, (char *)request + (*table)->offset);
    if (request->preset.text[0] && crt_source_form_of(request->source) == CRT_FORM_ILDA) {
        request->preset = (crt_text){CRT_ILDA_PRESET};
        request->loop = true;
    }
    return apply_flags(list, false, invocation, err) && check_rate(request, err) &&
           (!request->preset.text[0] || load_preset(request, err)) &&
           crt_loopback_load_limits(&request->loopback, err) && apply_flags(list, true, invocation, err);
}

bool crt_arguments_parse(int count, char *const words[], crt_invocation *invocation, crt_error *err) {
    *invocation = (crt_invocation){0};
    if (asks_about_program(count, words, invocation))
        return true;
    argument_list list = {0};
    bool parsed = split(count, words, &list, err) && take_operands(&list, invocation, err) &&
                  build_request(&list, invocation, err);
    free(list.items);
    return parsed;
}
