#include "app/loopback/loopback.h"

#include "base/ini.h"
#include "platform/whole_file.h"

#include <stdlib.h>

#define OPTION(flag, field, sentence, ...)                                                                   \
    {                                                                                                        \
        .key = (flag), .offset = offsetof(crt_loopback_options, field), .initial = "", .help = (sentence),   \
        __VA_ARGS__                                                                                          \
    }

// clang-format off
static const crt_param rows[] = {
    OPTION("output-device", output_device, "Where to play; by default the system's output. See crtscope list devices", .kind = CRT_TEXT),
    OPTION("input-device", input_device, "Where to listen, or monitor; by default the system's input", .kind = CRT_TEXT),
    OPTION("buffer", buffer_s, "Of each device; 200ms by default. It is part of the latency",
           .kind = CRT_NUMBER, .unit = "s", .min = 0.001, .max = 1),
    OPTION("junit", junit, "Write the verdict to this file as JUnit XML", .kind = CRT_TEXT),
    OPTION("report", report, "Write this HTML page, with plots and the test card", .kind = CRT_TEXT),
    OPTION("save-profile", save_profile, "Store the path in this file, for --profile and gen --compensate", .kind = CRT_TEXT),
    OPTION("limits", limits_file, "An INI file of the limits below; flags override it", .kind = CRT_TEXT),
    {0}};
// clang-format on

const crt_option_table crt_loopback_flags = {rows, offsetof(crt_request, loopback)};
const crt_option_table crt_limit_flags = {crt_limits_table, offsetof(crt_request, loopback.limits)};

bool crt_loopback_load_limits(crt_loopback_options *options, crt_error *err) {
    const char *file = options->limits_file.text;
    options->limits = crt_limits_default();
    crt_bytes text = {0};
    bool loaded = !file[0] || (crt_whole_file_read(file, CRT_LARGEST_INI_BYTES, &text, err) &&
                               crt_limits_parse(text.items, text.count, &options->limits, err));
    free(text.items);
    return loaded || crt_fail_in(err, "--limits: %s", file);
}
