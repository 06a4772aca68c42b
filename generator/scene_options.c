#include "generator/scene_options.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

// clang-format off
#define ROW(section, flag, field, initial_text, name, ...) \
    {.group = (section), .key = (flag), .offset = offsetof(crt_scene_options, field), .initial = (initial_text), \
     .label = (name), __VA_ARGS__}
#define RANGE(low, high, in, how) .min = (low), .max = (high), .unit = (in), .taper = (how)
#define WHOLE(low, high) .kind = CRT_INTEGER, RANGE(low, high, "", CRT_LOG)

#define WAVE(axis, name, index) \
    ROW(CRT_GROUP_FUNCTION, axis "-wave", waves[index].shape, "sine", name " wave", .both = "wave", \
        CRT_CHOICES("sine", "square", "triangle", "sawtooth", "pulse", "noise", "chirp"), \
        .help = "The channel's waveform"), \
    ROW(CRT_GROUP_FUNCTION, axis "-frequency", waves[index].frequency_hz, "1kHz", name " frequency", \
        .both = "frequency", RANGE(0.01, 100e6, "Hz", CRT_LOG), .help = "Must be below half the sample rate"), \
    ROW(CRT_GROUP_FUNCTION, axis "-amplitude", waves[index].amplitude, "1", name " amplitude", .both = "amplitude", \
        RANGE(0, 1, "", CRT_LINEAR), .help = "The wave's peak, as a share of the level"), \
    ROW(CRT_GROUP_FUNCTION, axis "-offset", waves[index].offset, "0", name " offset", .both = "offset", \
        RANGE(-1, 1, "", CRT_LINEAR), .help = "Added to the wave, as a share of the level"), \
    ROW(CRT_GROUP_FUNCTION, axis "-duty", waves[index].duty, "0.1", name " duty", .both = "duty", \
        RANGE(0.001, 0.999, "", CRT_LINEAR), .help = "The share of each cycle for which a pulse is high"), \
    ROW(CRT_GROUP_FUNCTION, axis "-sharp", waves[index].sharp, "off", name " sharp edges", .both = "sharp", \
        .kind = CRT_SWITCH, .help = "Jumps from one sample to the next, which aliases and makes a sound card ring"), \
    ROW(CRT_GROUP_FUNCTION, axis "-chirp-to", waves[index].chirp_end_hz, "10kHz", name " chirp to", \
        .both = "chirp-to", RANGE(0.01, 100e6, "Hz", CRT_LOG), .help = "The frequency at which a chirp ends"), \
    ROW(CRT_GROUP_FUNCTION, axis "-chirp-time", waves[index].chirp_s, "1s", name " chirp time", \
        .both = "chirp-time", RANGE(1e-6, 1000, "s", CRT_LOG), .help = "How long a chirp lasts before it repeats"), \
    ROW(CRT_GROUP_FUNCTION, axis "-resistance", waves[index].resistance_ohm, "off", name " resistor", \
        .both = "resistance", RANGE(1, 100e3, "ohm", CRT_LOG), .zero = "off", \
        .help = "Sends the wave through this resistor, and takes the output across the capacitor"), \
    ROW(CRT_GROUP_FUNCTION, axis "-capacitance", waves[index].capacitance_f, "1uF", name " capacitor", \
        .both = "capacitance", RANGE(1e-12, 10e-6, "F", CRT_LOG), .help = "The capacitor that the resistor charges")

const crt_param crt_scene_table[] = {
    ROW(CRT_GROUP_OUTPUT, "level", level, "0.9", "Level", RANGE(0, 1, "", CRT_LINEAR),
        .help = "The signal's peak; 1 is full scale"),
    ROW(CRT_GROUP_OUTPUT, "rotate", rotation_deg, "0", "Rotate", RANGE(-360, 360, "deg", CRT_LINEAR),
        .help = "Turns the picture anticlockwise, and shrinks it so that its corners stay within the level"),
    ROW(CRT_GROUP_OUTPUT, "invert-x", invert[0], "off", "Invert X", .kind = CRT_SWITCH,
        .help = "Reverses X for a real scope that mirrors it; the preview is left alone"),
    ROW(CRT_GROUP_OUTPUT, "invert-y", invert[1], "off", "Invert Y", .kind = CRT_SWITCH,
        .help = "Reverses Y for a real scope that mirrors it; the preview is left alone"),
    ROW(CRT_GROUP_OUTPUT, "invert-z", invert[2], "off", "Invert Z", .kind = CRT_SWITCH,
        .help = "Sends 1 for dark and 0 for bright; the preview is left alone"),

    ROW(CRT_GROUP_TIMING, "refresh", tracer.refresh_hz, "auto", "Refresh", RANGE(0.1, 20000, "Hz", CRT_LOG),
        .zero = "auto", .help = "Redraws a second; auto is 60, or fewer if the drawing's detail needs it"),
    ROW(CRT_GROUP_TIMING, "hold", hold_s, "0", "Hold at", RANGE(1e-6, 1e6, "s", CRT_LOG), .zero = "0",
        .help = "If given, freezes the scene as it is at this time"),
    ROW(CRT_GROUP_TIMING, "freeze", frozen, "off", "Freeze", .kind = CRT_SWITCH,
        .help = "Freezes the scene at its start, as --hold 0 does"),

    ROW(CRT_GROUP_TRACER, "beam-speed", tracer.speed, "off", "Beam speed", RANGE(1, 1e5, "", CRT_LOG), .zero = "off",
        .help = "Fixes the speed instead of the refresh rate, in half-widths of the picture a second"),
    ROW(CRT_GROUP_TRACER, "dwell", tracer.dwell_s, "12us", "Dwell", RANGE(1e-6, 1e-2, "s", CRT_LOG), .zero = "off",
        .help = "How long the beam waits at a corner; more is sharper, but leaves a bright point"),
    ROW(CRT_GROUP_TRACER, "jump-time", tracer.jump_s, "110us", "Jump time", RANGE(1e-6, 1e-2, "s", CRT_LOG),
        .zero = "off", .help = "For a jump of half the picture's width; more rings less, but brightens the retrace"),

    ROW(CRT_GROUP_CLOCK, "clock-time", clock_time, "now", "Clock time", .kind = CRT_TEXT,
        .help = "The time of day at the start, such as 10:09:30, for the clock and for env() in SVG"),
    ROW(CRT_GROUP_CORNERS, "corners", corner_count, "5", "Corners", WHOLE(3, 100),
        .help = "A polygon's corners, or a star's points"),
    ROW(CRT_GROUP_SPIRAL, "turns", spiral_turns, "5", "Turns", RANGE(0.5, 50, "", CRT_LOG),
        .help = "From the spiral's centre to its rim"),
    ROW(CRT_GROUP_SPIN, "spin", spin_hz, "0Hz", "Spin", RANGE(-5, 5, "Hz", CRT_LINEAR),
        .help = "Revolutions a second: anticlockwise, or for a solid as the yaw"),

    ROW(CRT_GROUP_ORBIT, "yaw", pose.yaw_deg, "30", "Yaw", RANGE(-360, 360, "deg", CRT_LINEAR),
        .help = "Turns the solid about its upright axis; its front moves to the right"),
    ROW(CRT_GROUP_ORBIT, "pitch", pose.pitch_deg, "20", "Pitch", RANGE(-360, 360, "deg", CRT_LINEAR),
        .help = "Then tips its top towards the viewer"),
    ROW(CRT_GROUP_ORBIT, "roll", pose.roll_deg, "0", "Roll", RANGE(-360, 360, "deg", CRT_LINEAR),
        .help = "Then turns it anticlockwise in the picture"),
    ROW(CRT_GROUP_ORBIT, "projection", pose.projection, "perspective", "Projection",
        CRT_CHOICES("perspective", "ortho"), .help = "Whether what is further away looks smaller"),
    ROW(CRT_GROUP_ORBIT, "field", pose.field_deg, "35", "Field of view", RANGE(1, 150, "deg", CRT_LINEAR),
        .help = "The angle that the picture spans in perspective; the camera stands where the solid fills it"),
    ROW(CRT_GROUP_ORBIT, "zoom", pose.zoom, "1", "Zoom", RANGE(0.1, 100, "", CRT_LOG),
        .help = "Magnifies the picture; at 1 the solid fits however it is turned"),
    ROW(CRT_GROUP_ORBIT, "dolly", pose.dolly, "0", "Dolly", RANGE(-20, 20, "", CRT_LINEAR),
        .help = "Moves the camera forward, into the solid and past it, in radii of the solid"),
    ROW(CRT_GROUP_ORBIT, "pan-x", pose.pan[0], "0", "Pan X", RANGE(-5, 5, "", CRT_LINEAR),
        .help = "Moves the camera to the right, in radii of the solid"),
    ROW(CRT_GROUP_ORBIT, "pan-y", pose.pan[1], "0", "Pan Y", RANGE(-5, 5, "", CRT_LINEAR),
        .help = "Moves the camera up, in radii of the solid"),
    ROW(CRT_GROUP_ORBIT, "crease", pose.crease_deg, "25", "Crease", RANGE(1, 180, "deg", CRT_LOG),
        .help = "An edge is drawn if the surface turns by this much at it"),
    ROW(CRT_GROUP_DEPTH, "show-hidden", shows_hidden, "off", "Hidden lines", .kind = CRT_SWITCH,
        .help = "Draws the lines that lie behind surfaces too"),
    ROW(CRT_GROUP_DEPTH, "fog", fog, "0.45", "Fog", RANGE(0, 1, "", CRT_LINEAR),
        .help = "The share of its brightness that the furthest line loses"),
    ROW(CRT_GROUP_VOXELS, "model-rate", frame_hz, "8Hz", "Model rate", RANGE(0.01, 120, "Hz", CRT_LOG),
        .help = "Models a second, from a file that holds several"),
    ROW(CRT_GROUP_VOXELS, "merge-voxels", voxels_merged, "auto", "Merge", WHOLE(1, 32), .zero = "auto",
        .help = "Draws blocks of this many voxels a side as one; auto does so only for a very fine model"),
    ROW(CRT_GROUP_MAP, "map", map, "first", "Map", .kind = CRT_TEXT,
        .help = "The map to walk, such as E1M2 or MAP01"),
    ROW(CRT_GROUP_MAP, "things", shows_things, "on", "Things", .kind = CRT_SWITCH,
        .help = "Draws monsters, items and furniture"),

    ROW(CRT_GROUP_TEXT, "text", text, "crtscope", "Text", .kind = CRT_TEXT,
        .help = "What to write; \\n starts a new line"),
    ROW(CRT_GROUP_TEXT, "text-size", text_size, "auto", "Size", RANGE(0.02, 2, "", CRT_LOG), .zero = "auto",
        .help = "The height of a line, where the picture's is 2; auto fits the picture"),
    ROW(CRT_GROUP_TEXT, "scroll", scroll_speed, "off", "Scroll", RANGE(0.01, 10, "", CRT_LOG), .zero = "off",
        .help = "Moves the text left, in half-widths of the picture a second"),

    ROW(CRT_GROUP_ECG, "heart-rate", beats_per_minute, "72", "Heart rate", RANGE(20, 240, "", CRT_LINEAR),
        .help = "Beats a minute"),

    ROW(CRT_GROUP_LISSAJOUS, "x-cycles", cycles[0], "3", "X cycles", WHOLE(1, 1000), .help = "X's cycles in one redraw"),
    ROW(CRT_GROUP_LISSAJOUS, "y-cycles", cycles[1], "2", "Y cycles", WHOLE(1, 1000), .help = "Y's cycles in one redraw"),
    ROW(CRT_GROUP_LISSAJOUS, "detune", detune_hz, "0.1Hz", "Detune", RANGE(-10, 10, "Hz", CRT_LINEAR),
        .help = "Added to Y's frequency, which makes the figure turn"),

    ROW(CRT_GROUP_PHASE, "x-phase", waves[0].phase_deg, "90", "X phase", RANGE(-360, 360, "deg", CRT_LINEAR),
        .help = "X's phase at time 0"),
    ROW(CRT_GROUP_PHASE, "y-phase", waves[1].phase_deg, "0", "Y phase", RANGE(-360, 360, "deg", CRT_LINEAR),
        .help = "Y's phase at time 0"),

    WAVE("x", "X", 0),
    WAVE("y", "Y", 1),
    {0}};
// clang-format on

crt_scene_options crt_scene_defaults(void) {
    crt_scene_options options = {0};
    crt_params_reset(crt_scene_table, &options);
    return options;
}

bool crt_scene_groups_hold(const char *const *groups, const crt_param *row) {
    for (; *groups; groups++)
        if (strcmp(*groups, row->group) == 0)
            return true;
    return false;
}

bool crt_scene_options_differ(const crt_scene_options *a, const crt_scene_options *b,
                              const char *const *ignored_groups) {
    for (const crt_param *row = crt_scene_table; row->key; row++) {
        bool differs = row->kind == CRT_TEXT
                           ? strcmp(crt_param_text(row, a).text, crt_param_text(row, b).text) != 0
                           : crt_param_get(row, a) != crt_param_get(row, b);
        if (differs && !(ignored_groups && crt_scene_groups_hold(ignored_groups, row)))
            return true;
    }
    return false;
}

/* Reads a number below `limit`, made of the characters `allowed`, and the colon after it. NaN if there is
 * none. */
static double read_field(const char **text, const char *allowed, double limit) {
    size_t length = strspn(*text, allowed);
    char *end;
    double value = strtod(*text, &end);
    bool sound = length > 0 && end == *text + length && value < limit;
    *text += length + ((*text)[length] == ':' && (*text)[length + 1]);
    return sound ? value : NAN;
}

bool crt_scene_clock_time(const crt_scene_options *options, double *time_of_day_s, crt_error *err) {
    const char *text = options->clock_time.text;
    *time_of_day_s = NAN;
    if (strcasecmp(text, "now") == 0)
        return true;
    double hours = read_field(&text, "0123456789", 24);
    double minutes = read_field(&text, "0123456789", 60);
    *time_of_day_s = 3600 * hours + 60 * minutes + (*text ? read_field(&text, "0123456789.", 60) : 0);
    return (!*text && !isnan(*time_of_day_s)) ||
           crt_fail(err,
                    "--clock-time: expected now, or a 24-hour time such as 22:09 or 10:09:30, not '%.80s'",
                    options->clock_time.text);
}
