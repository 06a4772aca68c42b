#include "app/help.h"

#include "app/shared/entry.h"
#include "base/memory.h"

#include <stdio.h>
#include <string.h>

enum { COMMAND_WIDTH = 23, FLAG_WIDTH = 24 };

const char crt_help_sources[] =
    "SOURCE is one of:\n"
    "  song.flac                A sound or video file\n"
    "  -                        Standard input: WAV, or samples described by --raw\n"
    "  device, device:NAME      A sound card's input\n"
    "  monitor                  Whatever the computer is playing\n"
    "  logo.svg                 A drawing or animation\n"
    "  model.obj, .json, .vox   A 3D model\n"
    "  doom.wad                 A walk through a DOOM map\n"
    "  show.ild                 A laser show\n"
    "  capture.csv              A real scope's capture\n"
    "  gen:NAME                 A built-in scene\n";

const char crt_help_examples[] =
    "  crtscope                                         The clock\n"
    "  crtscope song.flac                               Watch and hear a file\n"
    "  crtscope monitor --phosphor p7                   A long yellow afterglow\n"
    "  crtscope render song.flac --at 1:30 -o x.png     One picture\n"
    "  crtscope trace song.flac --duration 5ms -o -     The beam's path\n"
    "  crtscope gen logo.svg --play                     Draw on a real scope\n";

const char *crt_help_value_name(const crt_param *param) {
    static const char *const by_key[][2] = {{"output", "OUT"},
                                            {"channels", "LIST"},
                                            {"preset", "PRESET"},
                                            {"export", "FOLDER"},
                                            {"captured-channels", "LIST"},
                                            {"profile", "FILE"},
                                            {"compensate", "FILE"},
                                            {"record", "FILE"},
                                            {"junit", "FILE"},
                                            {"report", "FILE"},
                                            {"save-profile", "FILE"},
                                            {"limits", "FILE"},
                                            {"device", "DEVICE"},
                                            {"input-device", "DEVICE"},
                                            {"output-device", "DEVICE"},
                                            {"text", "TEXT"}};
    static const char *const by_unit[][2] = {{"s", "TIME"}, {"Hz", "HZ"}, {"V", "VOLTS"}, {"mm", "MM"}};
    static const char *const by_kind[] = {[CRT_NUMBER] = "N", [CRT_INTEGER] = "N", [CRT_CHOICE] = "NAME",
                                          [CRT_SWITCH] = "",  [CRT_SIZE] = "WxH",  [CRT_TEXT] = "NAME"};
    for (size_t i = 0; i < CRT_COUNT(by_key); i++)
        if (strcmp(param->key, by_key[i][0]) == 0)
            return by_key[i][1];
    for (size_t i = 0; i < CRT_COUNT(by_unit); i++)
        if (strcmp(crt_param_unit(param), by_unit[i][0]) == 0)
            return by_unit[i][1];
    return by_kind[param->kind];
}

void crt_help_print_flag(const crt_param *param, const char *range, const char *initial) {
    crt_text term, description;
    const char *value = crt_help_value_name(param);
    snprintf(term.text, sizeof term.text, "%s--%s%s%s", strcmp(param->key, "output") == 0 ? "-o, " : "",
             param->key, *value ? " " : "", value);
    snprintf(description.text, sizeof description.text, "%s\n%s%s%s%s%s%s", param->help, range,
             *range && *initial ? "; " : "", *initial ? "default " : "", initial,
             param->both ? "\nSet both at once with --" : "", param->both ? param->both : "");
    crt_print_entry(term.text, FLAG_WIDTH, description.text);
}

static void print_overview(void) {
    puts("crtscope: a CRT phosphor oscilloscope, simulated\n"
         "\n"
         "Usage: crtscope [COMMAND] [SOURCE] [OPTIONS]\n"
         "\n"
         "Commands (the first is the default):");
    for (const crt_command *command = crt_commands; command->name; command++) {
        crt_text term;
        snprintf(term.text, sizeof term.text, "%s %s", command->name, command->usage);
        crt_print_entry(term.text, COMMAND_WIDTH, command->summary);
    }
    printf("\n%s\nExamples:\n%s\n"
           "crtscope COMMAND --help lists a command's options, and crtscope list settings\n"
           "the scope's controls. crtscope --version prints the version.\n",
           crt_help_sources, crt_help_examples);
}

static void print_command(const crt_command *command) {
    printf("Usage: crtscope %s %s [OPTIONS]\n\n%s.\n%s\nOptions:\n", command->name, command->usage,
           command->summary, command->details);
    for (const crt_option_table *const *table = command->options; *table; table++) {
        if (*table == &crt_setting_options) {
            crt_print_entry("--SETTING VALUE", FLAG_WIDTH,
                            "Any of the scope's controls, such as --size, --fps or --phosphor; see "
                            "crtscope list settings");
            continue;
        }
        if (*table == &crt_scene_flags) {
            crt_print_entry("--OPTION VALUE", FLAG_WIDTH,
                            "Any of a scene's options, such as --level, --refresh or --hold; see crtscope "
                            "list scenes");
            continue;
        }
        for (const crt_param *param = (*table)->rows; param->key; param++)
            crt_help_print_flag(param, param->kind == CRT_CHOICE ? crt_param_range(param).text : "",
                                param->kind == CRT_TEXT ? param->initial : "");
    }
}

void crt_help_print(const crt_command *command) {
    if (command)
        print_command(command);
    else
        print_overview();
}
