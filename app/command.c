#include "app/command.h"

#include "app/arguments.h"
#include "app/completion.h"
#include "app/export/export.h"
#include "app/gen/gen.h"
#include "app/help.h"
#include "app/lesson/command.h"
#include "app/loopback/loopback.h"
#include "app/measure/compare.h"
#include "app/measure/inspect.h"
#include "app/shared/message.h"
#include "app/window/window.h"
#include "platform/interrupt.h"

#include <stdio.h>
#include <string.h>

enum { EXIT_DONE = 0, EXIT_FAILED = 1, EXIT_ERROR = 2 };

#define SCOPE_OPTIONS                                                                                        \
    &crt_source_options, &crt_profile_options, &crt_preset_options, &crt_setting_options, &crt_scene_flags

const crt_command crt_commands[] = {
    {.name = "view",
     .operand = "SOURCE",
     .default_operand = CRT_DEFAULT_SOURCE,
     .usage = "[SOURCE]",
     .summary = "Show the live scope in a window",
     .details = "With no SOURCE it shows the clock. A file plays through the speakers.\n"
                "\n"
                "  crtscope song.flac --loop --fullscreen\n"
                "  crtscope monitor --phosphor p7\n",
     .options = {&crt_view_options, &crt_inside_options, &crt_orbit_options, SCOPE_OPTIONS},
     .run = crt_window_run},
    {.name = "render",
     .operand = "SOURCE",
     .usage = "SOURCE -o OUT",
     .summary = "Draw pictures or a video, with no display",
     .details = "OUT is x.png for a picture, x.pfm for its linear light, x%04d.png or x%04d.pfm\n"
                "for every frame, x.mp4, .webm, .mkv, .mov or .gif for a video, or - for raw\n"
                "RGBA8 frames. Scenes and devices run for 10 s unless --duration is given.\n"
                "\n"
                "  crtscope render song.flac --preset music -o song.mp4\n"
                "  crtscope render song.flac --at 1:30 --size 2160x2160 -o still.png\n"
                "  crtscope render song.flac --start 60 --duration 5 -o frame%04d.png\n",
     .options = {&crt_output_options, &crt_render_options, &crt_inside_options, &crt_orbit_options,
                 SCOPE_OPTIONS},
     .run = crt_render_run},
    {.name = "trace",
     .operand = "SOURCE",
     .usage = "SOURCE -o OUT.csv",
     .summary = "Write where the beam was, as CSV",
     .details = "The columns are t_s, x_div, y_div and intensity. Scenes and devices run for\n"
                "10 s unless --duration is given.\n"
                "\n"
                "  crtscope trace step.wav --amp-damping 0.5 --trace-rate 1MHz -o beam.csv\n",
     .options = {&crt_output_options, &crt_trace_options, SCOPE_OPTIONS},
     .run = crt_trace_run},
    {.name = "gen",
     .operand = "SCENE",
     .usage = "SCENE -o OUT",
     .summary = "Turn a drawing into X/Y sound, or --play it",
     .details = "SCENE is gen:NAME, an SVG file, a 3D model or a DOOM map. OUT is x.wav, x.flac,\n"
                "- for WAV on standard output, or x.ild for a laser. It runs for 10 s unless\n"
                "--duration or --endless is given.\n"
                "\n"
                "  crtscope gen logo.svg -o logo.wav\n"
                "  crtscope gen gen:text --text 'Hello' --channels x,y,z -o hello.flac\n"
                "  crtscope gen gen:clock --play --endless\n",
     .options = {&crt_output_options, &crt_gen_options, &crt_source_options, &crt_scene_flags},
     .run = crt_gen_run},
    {.name = "loopback",
     .operand = "ACTION",
     .default_operand = "", /* It answers with the actions. */
     .second_operand = "SOURCE",
     .second_is_optional = true,
     .usage = "ACTION",
     .summary = "Measure a signal path: run, stimulus or analyse",
     .details = "  run               Play a LOUD test signal, record it, and measure the path\n"
                "  run SOURCE        Send your own picture round, and compare what returns\n"
                "  stimulus -o OUT   Write the test signal, to carry through any chain\n"
                "  analyse FILE      Measure a recording of it\n"
                "The exit status is 1 if the path breaks a limit.\n"
                "\n"
                "  crtscope loopback run --rate 192k --report card.html\n"
                "  crtscope loopback analyse heard.wav --min-bandwidth 20k --junit path.xml\n",
     .options = {&crt_loopback_flags, &crt_output_options, &crt_list_options, &crt_source_options,
                 &crt_limit_flags, &crt_compare_limit_options, &crt_scene_flags},
     .judge = crt_loopback_judge},
    {.name = "compare",
     .operand = "REFERENCE",
     .second_operand = "CAPTURED source",
     .usage = "REFERENCE CAPTURED",
     .summary = "Check that a capture draws the picture meant",
     .details = "Both are SOURCEs, at any rates. They are aligned first, so delay and clock drift\n"
                "do not count. OUT is x.png, for both pictures and their difference. The exit\n"
                "status is 1 if they differ.\n"
                "\n"
                "  crtscope compare golden.wav built.wav --tolerance 0.5%\n"
                "  crtscope compare logo.svg recorded.flac -o difference.png\n",
     .options = {&crt_compare_limit_options, &crt_compare_options, &crt_output_options, &crt_list_options,
                 &crt_source_options, &crt_scene_flags},
     .judge = crt_compare_judge},
    {.name = "inspect",
     .operand = "SOURCE",
     .usage = "SOURCE",
     .summary = "Check that a signal suits real hardware",
     .details = "It looks for clipping, dependence on DC, flicker, energy near the Nyquist\n"
                "frequency, a parked beam and bad samples. The exit status is 1 if it finds any.\n"
                "\n"
                "  crtscope inspect song.flac\n"
                "  crtscope inspect logo.svg --rate 48000 --json\n",
     .options = {&crt_inspect_options, &crt_list_options, &crt_source_options, &crt_scene_flags},
     .judge = crt_inspect_judge},
    {.name = "lesson",
     .operand = "NAME",
     .default_operand = "", /* It offers a choice. */
     .usage = "[NAME]",
     .summary = "Do a guided experiment, or print its handout",
     .details = "NAME is a name or number from crtscope list lessons, or a lesson file.\n"
                "\n"
                "  crtscope lesson damping\n"
                "  crtscope lesson 5 --export handouts\n"
                "  crtscope lesson unknown --seed 17\n"
                "  crtscope lesson unknown --students 30 --export handouts\n",
     .options = {&crt_lesson_flags},
     .run = crt_lesson_run},
    {.name = "list",
     .operand = "TOPIC",
     .default_operand = "", /* It answers with the topics. */
     .usage = "TOPIC",
     .summary = "List devices, presets, scenes, lessons and more",
     .details = "TOPIC is devices, presets, phosphors, scenes, lessons or settings.\n"
                "\n"
                "  crtscope list settings\n"
                "  crtscope list devices --json\n",
     .options = {&crt_list_options},
     .run = crt_list_run},
    {0}};

static bool carry_out(const crt_invocation *invocation, bool *passed, crt_error *err) {
    const crt_command *command = invocation->command;
    if (invocation->help)
        crt_help_print(invocation->command_named ? command : NULL);
    else if (invocation->version)
        puts("crtscope " CRT_VERSION);
    else if (!(command->judge ? command->judge(&invocation->request, passed, err)
                              : command->run(&invocation->request, err)))
        return false;
    return crt_results_flush(err);
}

int crt_main(int count, char *const arguments[]) {
    if (count > 1 && strcmp(arguments[1], CRT_COMPLETION_FLAG) == 0) {
        crt_completion_print(count - 2, arguments + 2);
        return EXIT_DONE;
    }
    crt_interrupt_install(
        "\ncrtscope: interrupted; the unfinished output is discarded, and any older file kept\n");
    crt_error err = {""};
    crt_invocation invocation;
    bool passed = true;
    if (crt_arguments_parse(count - 1, arguments + 1, &invocation, &err) &&
        carry_out(&invocation, &passed, &err))
        return passed ? EXIT_DONE : EXIT_FAILED;
    crt_say("%s", err.text);
    return EXIT_ERROR;
}
