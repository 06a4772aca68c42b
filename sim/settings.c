#include "sim/settings.h"

#include "sim/phosphor.h"

#include <string.h>

/* clang-format off */
#define ROW(section, name, field, value, caption, ...) \
    {.group = (section), .key = name, .offset = offsetof(crt_settings, field), .initial = (value), .label = (caption), __VA_ARGS__}
#define RANGE(low, high, in_unit, with_taper) .min = (low), .max = (high), .unit = (in_unit), .taper = (with_taper)
#define AMOUNT(low, high) RANGE(low, high, "", CRT_LINEAR)

#define CHANNEL_ROWS(index, prefix, section) \
    ROW(section, prefix "-volts-div", channel[index].volts_per_div, "0.25V", "Volts/div", .both = "volts-div", \
        RANGE(1e-3, 100, "V", CRT_STEPS_125), .help = "The input that moves the beam one division"), \
    ROW(section, prefix "-fine", channel[index].fine, "1", "Variable", .both = "fine", \
        RANGE(0.4, 2.5, "", CRT_LOG), .help = "Multiplies volts/div; 1 is calibrated"), \
    ROW(section, prefix "-position", channel[index].position_div, "0", "Position", .both = "position", \
        RANGE(-10, 10, "div", CRT_LINEAR), .help = "Shifts the channel's trace"), \
    ROW(section, prefix "-coupling", channel[index].coupling, "dc", "Coupling", .both = "coupling", \
        CRT_CHOICES("dc", "ac", "gnd"), .help = "AC blocks the steady part of the input, and GND disconnects it"), \
    ROW(section, prefix "-coupling-hz", channel[index].coupling_hz, "2Hz", "AC corner", .both = "coupling-hz", \
        RANGE(0.1, 1000, "Hz", CRT_LOG), .help = "Where AC coupling is 3 dB down"), \
    ROW(section, prefix "-invert", channel[index].invert, "off", "Invert", .both = "invert", \
        .kind = CRT_SWITCH, .help = "Reverses the channel's deflection"), \
    ROW(section, prefix "-probe", channel[index].probe, "x1", "Probe", .both = "probe", \
        CRT_CHOICES("x1", "x10"), .help = "A plain lead, or a dividing probe; volts/div refers to its tip"), \
    ROW(section, prefix "-trimmer", channel[index].trimmer_f, "10pF", "Trimmer", .both = "trimmer", \
        RANGE(2e-12, 30e-12, "F", CRT_LOG), .help = "The capacitor in a x10 probe, which compensates it at 10 pF")

#define AMPLIFIER_ROWS(index, prefix, section) \
    ROW(section, prefix "-amp-hz", amplifier[index].natural_hz, "off", "Natural frequency", .both = "amp-hz", \
        RANGE(100, 100e6, "Hz", CRT_LOG), .zero = "off", .help = "The amplifier's natural frequency; off follows with no lag"), \
    ROW(section, prefix "-amp-damping", amplifier[index].damping, "0.707", "Damping", .both = "amp-damping", \
        RANGE(0.02, 3, "", CRT_LOG), .help = "Damping ratio; below 1 a jump overshoots"), \
    ROW(section, prefix "-slew", amplifier[index].slew_div_per_s, "off", "Slew limit", .both = "slew", \
        RANGE(100, 1e9, "div/s", CRT_LOG), .zero = "off", .help = "The fastest that the beam can be moved"), \
    ROW(section, prefix "-clip", amplifier[index].clip_div, "off", "Clipping", .both = "clip", \
        RANGE(0.5, 100, "div", CRT_LOG), .zero = "off", .help = "The furthest from the centre that the amplifier can drive the beam")

const crt_param crt_settings_table[] = {
    ROW("Picture", "size", size, "1080x1080", "Size", .kind = CRT_SIZE, AMOUNT(16, CRT_LARGEST_SIDE_PX),
        .help = "The picture's size in pixels"),
    ROW("Picture", "fps", fps, "60", "Frame rate", RANGE(0.1, 1e6, "", CRT_LOG),
        .help = "Frames a second, such as 60 or 30000/1001"),
    ROW("Picture", "view-width", view_width_div, "8", "View width", RANGE(1, 40, "div", CRT_LOG),
        .help = "The picture shows at least this much of the screen across"),
    ROW("Picture", "view-height", view_height_div, "8", "View height", RANGE(1, 40, "div", CRT_LOG),
        .help = "The picture shows at least this much of the screen from top to bottom"),

    ROW("Input", "reconstruction", reconstruction, "sinc", "Reconstruction", CRT_CHOICES("sinc", "linear", "hold"),
        .help = "The sound card's output between samples"),
    ROW("Input", "noise", noise_v, "off", "Noise", RANGE(1e-6, 1, "V", CRT_LOG), .zero = "off",
        .help = "White noise on each input, RMS in a 20 kHz band"),
    ROW("Input", "seed", seed, "1", "Noise seed", .kind = CRT_INTEGER, AMOUNT(0, 999999999),
        .help = "The same seed gives the same noise"),
    ROW("Input", "z-gain", z_gain, "1", "Z gain", AMOUNT(-10, 10),
        .help = "Brightness is Z times this, plus the offset, kept within 0 to 1"),
    ROW("Input", "z-offset", z_offset, "0", "Z offset", AMOUNT(-10, 10),
        .help = "Added to Z after its gain"),
    ROW("Input", "z-delay", z_delay_s, "off", "Z delay", RANGE(1e-6, 2e-3, "s", CRT_LOG), .zero = "off",
        .help = "Holds Z and colour back, to the nearest sample, so that they keep step with slow deflection"),

    CHANNEL_ROWS(CRT_A, "a", "Channel A (X)"),
    CHANNEL_ROWS(CRT_B, "b", "Channel B (Y)"),

    ROW("Time base", "mode", mode, "auto", "Mode", CRT_CHOICES("auto", "xy", "a", "b", "dual", "add"),
        .help = "A against B, or a sweep of A, B, both or their sum; auto is a for one channel and xy for two"),
    ROW("Time base", "dual", dual, "alternate", "Dual trace", CRT_CHOICES("alternate", "chop"),
        .help = "Whether the one beam draws A and B on alternate sweeps, or switches between them within each"),
    ROW("Time base", "chop-hz", chop_hz, "498.7kHz", "Chop rate", RANGE(100, 1e6, "Hz", CRT_LOG),
        .help = "How often the chopper visits each channel"),
    ROW("Time base", "time-div", time_per_div_s, "1ms", "Time/div", RANGE(50e-9, 2, "s", CRT_STEPS_125),
        .help = "The time that the sweep takes to cross one division"),
    ROW("Time base", "time-fine", time_fine, "1", "Variable", RANGE(0.4, 2.5, "", CRT_LOG),
        .help = "Multiplies time/div; 1 is calibrated"),
    ROW("Time base", "magnify", magnify, "off", "×10", .kind = CRT_SWITCH,
        .help = "Stretches the sweep ten times about the centre"),
    ROW("Time base", "x-position", x_position_div, "0", "X position", RANGE(-10, 10, "div", CRT_LINEAR),
        .help = "Shifts the picture sideways, before the magnifier"),

    ROW("Trigger", "trigger-source", trigger.source, "a", "Source", CRT_CHOICES("a", "b"),
        .help = "The channel that starts the sweep"),
    ROW("Trigger", "trigger-level", trigger.level_v, "0", "Level", RANGE(-1000, 1000, "V", CRT_LINEAR),
        .help = "The input voltage at which the sweep starts"),
    ROW("Trigger", "trigger-slope", trigger.slope, "rising", "Slope", CRT_CHOICES("rising", "falling"),
        .help = "The direction in which the signal must cross the level"),
    ROW("Trigger", "trigger-mode", trigger.mode, "auto", "Sweep", CRT_CHOICES("auto", "normal", "single"),
        .help = "Without a trigger auto free-runs and normal waits; single sweeps once"),
    ROW("Trigger", "trigger-hysteresis", trigger.hysteresis_div, "0.3", "Hysteresis", RANGE(0, 4, "div", CRT_LINEAR),
        .help = "How far the signal must first back away from the level, which rejects noise"),
    ROW("Trigger", "trigger-holdoff", trigger.holdoff_s, "off", "Hold-off", RANGE(1e-6, 10, "s", CRT_LOG), .zero = "off",
        .help = "Triggers are ignored for this long after each retrace"),

    AMPLIFIER_ROWS(CRT_X, "x", "X amplifier"),
    AMPLIFIER_ROWS(CRT_Y, "y", "Y amplifier"),

    ROW("Deflection", "integrator", integrator, "exact", "Integrator", CRT_CHOICES("exact", "euler", "explicit-euler"),
        .help = "The amplifiers' exact solution, semi-implicit Euler, or explicit Euler"),
    ROW("Deflection", "euler-step", euler_step_s, "auto", "Euler step", RANGE(1e-6, 0.01, "s", CRT_LOG), .zero = "auto",
        .help = "A fixed step for Euler's method, to watch it fail; auto takes as many as accuracy needs"),
    ROW("Deflection", "deflector", deflector, "plates", "Deflector", CRT_CHOICES("plates", "yoke"),
        .help = "Electrostatic plates, or a magnetic yoke"),
    ROW("Deflection", "anode", anode_v, "2kV", "Anode", RANGE(200, 30e3, "V", CRT_LOG),
        .help = "Accelerating voltage; a faster beam is brighter and harder to bend"),
    ROW("Deflection", "rated-anode", rated_anode_v, "2kV", "Rated anode", RANGE(200, 30e3, "V", CRT_LOG),
        .help = "The accelerating voltage at which the graticule reads true"),
    ROW("Deflection", "plate-length", plate_length_mm, "35mm", "Plate length", RANGE(5, 100, "mm", CRT_LOG),
        .help = "The length of the plates along the beam"),
    ROW("Deflection", "plate-gap", plate_gap_mm, "2.3mm", "Plate gap", RANGE(0.5, 30, "mm", CRT_LOG),
        .help = "The distance between the plates of a pair"),
    ROW("Deflection", "screen-distance", screen_distance_mm, "230mm", "Screen distance", RANGE(50, 600, "mm", CRT_LOG),
        .help = "From the middle of the plates or yoke to the screen"),
    ROW("Deflection", "rotation", rotation_deg, "0", "Trace rotation", RANGE(-180, 180, "deg", CRT_LINEAR),
        .help = "Turns the picture anticlockwise against the graticule"),

    ROW("Beam", "intensity", intensity, "1", "Intensity", RANGE(0.02, 50, "", CRT_LOG), .zero = "off",
        .help = "Beam current, relative to normal"),
    ROW("Beam", "focus", focus, "0", "Focus", AMOUNT(-1, 1),
        .help = "The spot is sharpest at 0"),
    ROW("Beam", "astigmatism", astigmatism, "0", "Astigmatism", AMOUNT(-1, 1),
        .help = "Parts the horizontal focus from the vertical, so that the spot turns oval"),
    ROW("Beam", "spot-mm", spot_mm, "0.35mm", "Spot size", RANGE(0.05, 10, "mm", CRT_LOG),
        .help = "Full width at half maximum of the focused spot, at intensity 1"),
    ROW("Beam", "spot-growth", spot_growth, "0", "Spot growth", AMOUNT(0, 0.9),
        .help = "The share of the spot's area that grows with intensity"),
    ROW("Beam", "colour-beam", colour_beam, "off", "Colour beam", .kind = CRT_SWITCH,
        .help = "Red, green and blue lasers on a wall, in place of the gun and its phosphor"),

    ROW("Screen", "phosphor", phosphor, "p31", "Phosphor", .kind = CRT_CHOICE, .choices = crt_phosphor_names,
        .help = "The screen's coating, which sets its colour and afterglow"),
    ROW("Screen", "persistence", persistence_s, "off", "Persistence", RANGE(1e-4, 10, "s", CRT_LOG), .zero = "off",
        .help = "Light fades no faster than this time constant, as in the eye; it hides flicker and adds no energy"),
    ROW("Screen", "saturation", saturation, "off", "Saturation", RANGE(1e-3, 1000, "", CRT_LOG), .zero = "off",
        .help = "The phosphor's efficiency halves where the whole beam falls on this many square millimetres"),
    ROW("Screen", "grain", grain, "0", "Grain", AMOUNT(0, 1),
        .help = "Unevenness of the phosphor powder"),

    ROW("Glass", "graticule", graticule, "off", "Graticule", .kind = CRT_SWITCH,
        .help = "The scale of 10 by 8 divisions"),
    ROW("Glass", "illumination", illumination, "0.3", "Illumination", AMOUNT(0, 1),
        .help = "The lamp that lights the graticule"),
    ROW("Glass", "glow", glow, "0", "Glow", AMOUNT(0, 1),
        .help = "Light scattered close round the trace, relative to the trace's own"),
    ROW("Glass", "halation", halation, "0", "Halation", AMOUNT(0, 1),
        .help = "Light that the faceplate reflects back as a wide ring, relative to the trace's own"),
    ROW("Glass", "glass-mm", glass_mm, "5mm", "Faceplate", RANGE(2, 10, "mm", CRT_LINEAR),
        .help = "The faceplate's thickness, which sets the ring's radius"),
    ROW("Glass", "ambient", ambient, "0", "Room light", AMOUNT(0, 1),
        .help = "Room light on the unlit screen"),
    ROW("Glass", "exposure", exposure, "1", "Exposure", RANGE(0.01, 100, "", CRT_LOG),
        .help = "The camera's sensitivity; unlike intensity it leaves the tube alone"),
    {0},
};
/* clang-format on */

crt_settings crt_settings_ideal(void) {
    crt_settings settings;
    memset(&settings, 0, sizeof settings);
    crt_params_reset(crt_settings_table, &settings);
    return settings;
}
