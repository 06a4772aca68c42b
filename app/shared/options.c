#include "app/shared/options.h"

#include "capture/table/table.h"
#include "sim/preset.h"

/* No number parses from "", so a row with that initial value stays 0 until its flag is given. */
#define OPTION(flag, field, initial_text, sentence, ...)                                                     \
    {                                                                                                        \
        .key = (flag), .offset = offsetof(crt_request, field), .initial = (initial_text),                    \
        .help = (sentence), __VA_ARGS__                                                                      \
    }
#define OPTIONS(...)                                                                                         \
    {                                                                                                        \
        .rows = (const crt_param[]) {                                                                        \
            __VA_ARGS__, {                                                                                   \
                0                                                                                            \
            }                                                                                                \
        }                                                                                                    \
    }
#define SECONDS(least) .kind = CRT_NUMBER, .unit = "s", .min = (least), .max = 1e6
#define HERTZ .kind = CRT_NUMBER, .unit = "Hz", .min = 1, .max = 1e9

// clang-format off
const crt_option_table crt_source_options = OPTIONS(
    OPTION("start", start_s, "0", "Where in the source to begin", SECONDS(0)),
    OPTION("duration", duration_s, "", "How much of the source to use", SECONDS(1e-9)),
    OPTION("channels", channels, "", "Each channel's role in order: x, y, z, red, green, blue, or - for none", .kind = CRT_TEXT),
    OPTION("raw", raw, "no", "Samples have no header; reading them needs --rate and --channels",
           CRT_CHOICES("no", "f32le", "s16le")),
    OPTION("rate", rate_hz, "", "Sample rate of raw input, a device, a scene, an ILDA file or a table with no times",
           .kind = CRT_NUMBER, .unit = "Hz", .min = 1, .max = CRT_FASTEST_TABLE_HZ));

const crt_option_table crt_preset_options = OPTIONS(
    OPTION("preset", preset, CRT_DEFAULT_PRESET, "The scope to start from, by name or as a file; other flags override it",
           .kind = CRT_TEXT),
    OPTION("autoset", autoset, "off", "Set the channels, time base and trigger to suit the signal", .kind = CRT_SWITCH));

const crt_option_table crt_profile_options = OPTIONS(
    OPTION("profile", profile, "", "Pass the source through the signal path that this file describes", .kind = CRT_TEXT));

const crt_option_table crt_view_options = OPTIONS(
    OPTION("fullscreen", fullscreen, "off", "Fill the display", .kind = CRT_SWITCH),
    OPTION("panel", panel, "on", "Show the front panel; --no-panel leaves only the screen", .kind = CRT_SWITCH),
    OPTION("record", record, "", "Write a device or a pipe to this new WAV file", .kind = CRT_TEXT),
    OPTION("speed", speed, "1", "Slow motion, down to 0.0001", .kind = CRT_NUMBER, .min = 1e-4, .max = 1),
    OPTION("loop", loop, "off", "Start a file again when it ends", .kind = CRT_SWITCH),
    OPTION("mute", mute, "off", "Keep the speakers silent", .kind = CRT_SWITCH),
    OPTION("play", play, "off", "Make a scene audible; scenes are loud", .kind = CRT_SWITCH),
    OPTION("volume", volume, "1", "Loudness, from 0 to 1", .kind = CRT_NUMBER, .min = 0, .max = 1));

const crt_option_table crt_inside_options = OPTIONS(
    OPTION("inside", inside, "off", "Show a cutaway of the tube, with its waveforms, in place of the screen", .kind = CRT_SWITCH));

const crt_option_table crt_output_options = OPTIONS(
    OPTION("output", output, "", "The file to write, or - for standard output", .kind = CRT_TEXT));

const crt_option_table crt_render_options = OPTIONS(
    OPTION("at", at_s, "", "When a single picture's exposure ends; by default after a second, or at the end of a shorter source",
           SECONDS(1e-9)),
    OPTION("renderer", renderer, "auto", "What draws the picture", CRT_CHOICES("auto", "gl", "cpu")),
    OPTION("speed", speed, "1", "Slow motion, down to 0.0001", .kind = CRT_NUMBER, .min = 1e-4, .max = 1),
    OPTION("mute", mute, "off", "Leave the sound out of a video", .kind = CRT_SWITCH));

const crt_option_table crt_trace_options = OPTIONS(
    OPTION("trace-rate", trace_rate_hz, "", "Rows a second; by default the source's sample rate", HERTZ));

const crt_option_table crt_gen_options = OPTIONS(
    OPTION("play", play, "off", "Send it to a sound card, at a level of 0.5 unless --level is given", .kind = CRT_SWITCH),
    OPTION("device", device, "", "The output to play on; see crtscope list devices", .kind = CRT_TEXT),
    OPTION("compensate", compensate, "", "Pre-correct for the signal path that this profile describes", .kind = CRT_TEXT),
    OPTION("endless", endless, "off", "Play, or feed a pipe, until stopped", .kind = CRT_SWITCH));

const crt_option_table crt_list_options = OPTIONS(
    OPTION("json", json, "off", "Print JSON, for programs", .kind = CRT_SWITCH));
// clang-format on

const crt_option_table crt_setting_options = {crt_settings_table, offsetof(crt_request, settings)};
const crt_option_table crt_orbit_options = {crt_orbit_table, offsetof(crt_request, orbit)};
const crt_option_table crt_scene_flags = {crt_scene_table, offsetof(crt_request, scene)};

void crt_chosen_add(crt_chosen *chosen, const char *key) {
    for (const crt_param *row = crt_settings_table; (row = crt_params_find(row, key)); row++)
        chosen->rows[row - crt_settings_table] = true;
}
