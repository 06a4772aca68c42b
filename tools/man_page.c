/* Writes the manual page: a template whose lines such as `.\" commands` become the program's own tables. */
#include "app/help.h"
#include "base/memory.h"
#include "sim/preset.h"

#include <cJSON.h>
#include <stdio.h>
#include <string.h>

/* As one line of text, whatever it begins with. */
static void write_span(const char *text, size_t length) {
    static const char *const escapes[128] = {
        ['\\'] = "\\e", ['-'] = "\\-", ['\''] = "\\(aq", ['^'] = "\\(ha", ['~'] = "\\(ti", ['\n'] = " "};
    fputs(*text == '.' ? "\\&" : "", stdout);
    for (const unsigned char *c = (const unsigned char *)text; length > 0; c++, length--)
        if (*c < CRT_COUNT(escapes) && escapes[*c])
            fputs(escapes[*c], stdout);
        else
            putchar(*c);
}

static void write_text(const char *before, const char *text, const char *after) {
    fputs(before, stdout);
    write_span(text, strlen(text));
    fputs(after, stdout);
}

/* Text from the help, in which indented lines keep their layout. */
static void write_help(const char *text) {
    /* The help's lines fit 80 columns only with less of a margin. */
    static const char example_start[] = ".PP\n.RS -4n\n.EX\n", example_end[] = ".EE\n.RE\n";
    bool in_example = false;
    for (; *text; text += strspn(text, "\n")) {
        size_t length = strcspn(text, "\n");
        if (in_example && *text != ' ')
            printf("%s.PP\n", example_end);
        if (!in_example && *text == ' ')
            fputs(example_start, stdout);
        in_example = *text == ' ';
        write_span(text, length);
        putchar('\n');
        text += length;
    }
    fputs(in_example ? example_end : "", stdout);
}

/* With no `defaults`, only what the sentence is unlikely to say itself, as in --help. */
static void write_flag(const crt_param *row, const void *defaults) {
    const char *value = crt_help_value_name(row);
    write_text(strcmp(row->key, "output") == 0 ? ".TP\n\\fB\\-o\\fR, \\fB\\-\\-" : ".TP\n\\fB\\-\\-",
               row->key, "\\fR");
    write_text(*value ? " \\fI" : "", value, "\\fR\n");
    write_text("", row->help, ".\n");
    crt_text range = crt_param_range(row);
    if (row->kind == CRT_CHOICE) {
        for (const char *const *choice = row->choices; *choice; choice++)
            write_text(choice == row->choices ? "One of " : "", *choice, choice[1] ? ",\n" : ".\n");
    } else if (defaults && row->kind != CRT_SWITCH && row->kind != CRT_TEXT) {
        write_text("Range: ", range.text, ".\n");
    }
    if (defaults)
        write_text("Default: ", crt_param_text(row, defaults).text, ".\n");
    else if (*row->initial && (row->kind == CRT_TEXT || row->kind == CRT_CHOICE))
        write_text("Default: ", row->initial, ".\n");
    if (row->both)
        write_text("\\fB\\-\\-", row->both, "\\fR sets both channels.\n");
}

static void write_flags(const crt_option_table *table) {
    for (const crt_param *row = table->rows; row->key; row++)
        write_flag(row, NULL);
}

/* Bit n stands for command n. */
static unsigned takers_of(const crt_option_table *wanted) {
    unsigned takers = 0;
    for (const crt_command *command = crt_commands; command->name; command++)
        for (const crt_option_table *const *table = command->options; *table; table++)
            takers |= (unsigned)(*table == wanted) << (command - crt_commands);
    return takers;
}

static void write_takers(const char *before, unsigned takers, const char *after) {
    fputs(before, stdout);
    for (const crt_command *command = crt_commands; takers; command++, takers >>= 1) {
        unsigned others = takers >> 1;
        if (takers & 1)
            write_text("", command->name, !others ? after : others & (others - 1) ? ", " : " and ");
    }
}

static void write_synopsis(void) {
    for (const crt_command *command = crt_commands; command->name; command++) {
        printf(command == crt_commands ? "\\fBcrtscope\\fR [\\fB%s\\fR]" : ".br\n\\fBcrtscope %s\\fR",
               command->name);
        write_text(" ", command->usage, " [OPTIONS]\n");
    }
}

static void write_commands(void) {
    for (const crt_command *command = crt_commands; command->name; command++) {
        write_text(".SS ", command->name, " ");
        write_text("", command->usage, "\n");
        write_text("", command->summary, ".\n");
        write_help(command->details);
        for (const crt_option_table *const *table = command->options; *table; table++)
            if (takers_of(*table) == 1U << (command - crt_commands))
                write_flags(*table);
    }
}

/* Each table stands once, where the first command that takes it has it. */
static void write_shared_options(void) {
    unsigned heading = 0;
    for (const crt_command *command = crt_commands; command->name; command++)
        for (const crt_option_table *const *table = command->options; *table; table++) {
            unsigned takers = takers_of(*table), own = 1U << (command - crt_commands);
            if (takers == own || takers & (own - 1) || *table == &crt_setting_options ||
                *table == &crt_scene_flags)
                continue;
            if (takers != heading)
                write_takers(".SS For ", takers, "\n");
            heading = takers;
            write_flags(*table);
        }
}

static void write_groups(const crt_option_table *table, const void *defaults) {
    write_takers("They apply to ", takers_of(table), ".\n");
    const char *group = "";
    for (const crt_param *row = table->rows; row->key; group = row++->group) {
        if (strcmp(group, row->group) != 0)
            write_text(".SS ", row->group, "\n");
        write_flag(row, defaults);
    }
}

static void write_settings(void) {
    crt_settings settings = crt_settings_ideal();
    crt_preset_builtin(CRT_DEFAULT_PRESET, &settings, NULL);
    puts("Defaults are those of the " CRT_DEFAULT_PRESET " preset.");
    write_groups(&crt_setting_options, &settings);
}

static void write_scene_options(void) {
    crt_scene_options options = crt_scene_defaults();
    write_groups(&crt_scene_flags, &options);
}

static void write_sources(void) {
    write_help(crt_help_sources);
}

static void write_examples(void) {
    write_help(crt_help_examples);
}

/* False if `crtscope list` has no such topic. */
static bool write_topic(const char *topic) {
    cJSON *entries = crt_list_entries(topic);
    if (!entries)
        return false;
    for (const cJSON *entry = entries->child; entry; entry = entry->next) {
        write_text(".TP\n\\fB", cJSON_GetObjectItem(entry, "name")->valuestring, "\\fR\n");
        write_text("", cJSON_GetObjectItem(entry, "description")->valuestring, "\n");
    }
    cJSON_Delete(entries);
    return true;
}

static bool write_part(const char *name) {
    static const struct {
        const char *name;
        void (*write)(void);
    } parts[] = {{"synopsis", write_synopsis}, {"sources", write_sources},
                 {"commands", write_commands}, {"shared-options", write_shared_options},
                 {"settings", write_settings}, {"scene-options", write_scene_options},
                 {"examples", write_examples}};
    for (size_t i = 0; i < CRT_COUNT(parts); i++)
        if (strcmp(name, parts[i].name) == 0) {
            parts[i].write();
            return true;
        }
    return write_topic(name);
}

int main(int count, char **arguments) {
    if (count != 3 || !freopen(arguments[1], "r", stdin) || !freopen(arguments[2], "w", stdout))
        return 2;
    for (crt_text line; fgets(line.text, sizeof line.text, stdin);) {
        char name[32];
        if (sscanf(line.text, ".\\\" %31s", name) != 1 || !write_part(name))
            fputs(line.text, stdout);
    }
    return fclose(stdout) == 0 ? 0 : 2;
}
