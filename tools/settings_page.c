/* Writes docs/settings.md from the tables of the scope and the generator. */
#include "generator/scene_options.h"
#include "sim/preset.h"

#include <string.h>

/* A bar would end the cell. */
static void write_choices(FILE *page, const char *range) {
    for (; *range; range++)
        if (*range == '|')
            fputs(", ", page);
        else
            fputc(*range, page);
}

static void write_table(FILE *page, const crt_param *table, const void *defaults) {
    const char *group = "";
    for (const crt_param *row = table; row->key; row++) {
        if (strcmp(row->group, group) != 0)
            fprintf(page, "\n## %s\n\n| Flag | Default | Range | Meaning |\n|---|---|---|---|\n", row->group);
        group = row->group;
        fprintf(page, "| `--%s`", row->key);
        if (row->both)
            fprintf(page, " (both: `--%s`)", row->both);
        fprintf(page, " | %s | ", crt_param_text(row, defaults).text);
        write_choices(page, crt_param_range(row).text);
        fprintf(page, " | %s |\n", row->help);
    }
}

int main(int count, char **arguments) {
    crt_settings settings;
    FILE *page = count == 2 ? fopen(arguments[1], "w") : NULL;
    if (!page)
        return 2;
    crt_preset_builtin(CRT_DEFAULT_PRESET, &settings, NULL);
    fputs(
        "# Settings\n\n"
        "<!-- Generated: build the target update_docs, with CRT_TESTS on. -->\n\n"
        "Defaults are those of the `" CRT_DEFAULT_PRESET
        "` preset. A flag overrides the preset. A bare number is in\n"
        "the unit shown, and `200us`, `20MHz` or `50mV` work too. A switch is turned off with `--no-NAME`.\n",
        page);
    write_table(page, crt_settings_table, &settings);
    fputs("\n# Scene options\n\n`crtscope list scenes` says which scenes take which. See [the "
          "generator](generator.md).\n",
          page);
    crt_scene_options options = crt_scene_defaults();
    write_table(page, crt_scene_table, &options);
    return fclose(page) == 0 ? 0 : 2;
}
