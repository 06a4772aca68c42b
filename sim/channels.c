#include "sim/channels.h"

#include "base/numeric.h"

#include <string.h>

#define WHOLE_STEP (1U << CRT_MAX_HALVINGS)

/* A x10 probe is 9 MΩ and its trimmer, over the input's 1 MΩ and this, which includes the cable. */
#define INPUT_FARADS 90e-12
#define PROBE_PARALLEL_OHMS 0.9e6

/* Amplifiers well below the Nyquist frequency pass nothing that needs four cubics to a sample. */
static int steps_needed(const crt_settings *settings, double rate_hz) {
    for (int axis = CRT_X; axis <= CRT_Y; axis++) {
        double natural_hz = settings->amplifier[axis].natural_hz;
        if (natural_hz == 0 || natural_hz > rate_hz / 4)
            return CRT_SINC_KNOTS;
    }
    return CRT_SINC_KNOTS / 2;
}

static double probe_time_constant_s(const crt_channel_settings *knobs) {
    return knobs->probe == CRT_PROBE_X10 ? PROBE_PARALLEL_OHMS * (knobs->trimmer_f + INPUT_FARADS) : 0;
}

static double coupling_time_constant_s(const crt_channel_settings *knobs) {
    return knobs->coupling == CRT_AC ? 1 / (CRT_TAU * knobs->coupling_hz) : 0;
}

static void tune_capacitor(crt_capacitor *capacitor, double time_constant_s, double step_s) {
    capacitor->charge_share = time_constant_s > 0 ? -expm1(-step_s / time_constant_s) : 0;
    capacitor->volts *= time_constant_s > 0;
}

static void rewind_sample(crt_channels *channels) {
    channels->step = 0;
    channels->progress = 0;
}

static void start_afresh(crt_channels *channels) {
    rewind_sample(channels);
    channels->at_rest = true;
}

void crt_channels_configure(crt_channels *channels, const crt_settings *settings, bool sweeping,
                            double rate_hz) {
    int step_count = steps_needed(settings, rate_hz);
    if (step_count != channels->step_count)
        rewind_sample(channels); /* It was cut up for the old steps. */
    channels->step_count = step_count;
    crt_converter_restart(&channels->converter);
    channels->reconstruction = settings->reconstruction;
    channels->colour_beam = settings->colour_beam;
    if (!settings->colour_beam)
        memset(channels->tints, 0, sizeof channels->tints);
    channels->z_delay_frames = crt_z_delay_frames(settings, rate_hz);
    channels->least_halvings = 0;
    channels->trigger_source = settings->trigger.source;
    double step_s = 1 / (rate_hz * step_count);
    for (int index = CRT_A; index <= CRT_B; index++) {
        const crt_channel_settings *knobs = &settings->channel[index];
        crt_channel *channel = &channels->channel[index];
        channel->input_gain = knobs->coupling != CRT_GROUND;
        channel->probe_excess = 10 * knobs->trimmer_f / (knobs->trimmer_f + INPUT_FARADS) - 1;
        tune_capacitor(&channel->probe, probe_time_constant_s(knobs), step_s);
        tune_capacitor(&channel->coupling, coupling_time_constant_s(knobs), step_s);
        channel->div_per_volt = (knobs->invert ? -1 : 1) / (knobs->volts_per_div * knobs->fine);
        channel->position_div =
            knobs->position_div + (index == CRT_X && !sweeping ? settings->x_position_div : 0);
        crt_amplifier_tune(&channel->amplifier, &settings->amplifier[sweeping ? CRT_Y : index],
                           settings->integrator, step_s);
        crt_stepper before = channel->stepper;
        crt_stepper_tune(&channel->stepper, settings, &channel->amplifier.settings);
        if (channel->stepper.step_s != before.step_s || channel->stepper.is_explicit != before.is_explicit)
            start_afresh(channels); /* Which also calms one that has blown up. */
        if (channel->stepper.step_s > 0)
            channels->least_halvings =
                (int)CRT_CLAMP(ceil(log2(step_s / channel->stepper.step_s)), 0, CRT_MAX_HALVINGS);
    }
}

void crt_channels_restart(crt_channels *channels, int64_t frame) {
    channels->frame = frame;
    start_afresh(channels);
    for (int index = CRT_A; index <= CRT_B; index++)
        channels->channel[index].probe.volts = channels->channel[index].coupling.volts = 0;
    crt_converter_restart(&channels->converter);
}

double crt_channels_memory_s(const crt_settings *settings) {
    const double time_constants = 14;
    double memory_s = settings->z_delay_s;
    for (int index = CRT_A; index <= CRT_B; index++) {
        const crt_channel_settings *knobs = &settings->channel[index];
        double coupling_s = time_constants * (probe_time_constant_s(knobs) + coupling_time_constant_s(knobs));
        memory_s = fmax(memory_s, coupling_s + crt_amplifier_memory_s(&settings->amplifier[index]));
    }
    return memory_s;
}

/* What is left of the signal across the resistor. A capacitor is so much slower than a step that within one
 * it charges in a straight line. */
static crt_cubic high_pass(crt_capacitor *capacitor, crt_cubic volts) {
    volts.c0 -= capacitor->volts;
    double charge_v = crt_cubic_mean(volts) * capacitor->charge_share;
    capacitor->volts += charge_v;
    volts.c1 -= charge_v;
    return volts;
}

static crt_cubic couple(crt_channel *channel, crt_cubic volts) {
    if (channel->probe.charge_share > 0)
        volts = crt_cubic_mix(volts, 1, high_pass(&channel->probe, volts), channel->probe_excess);
    return high_pass(&channel->coupling, crt_cubic_scaled(volts, channel->input_gain, 0));
}

static crt_cubic drive_div(const crt_channel *channel, crt_cubic volts) {
    return crt_cubic_scaled(volts, channel->div_per_volt, channel->position_div);
}

/* Each step takes the colour at its middle, which gives every primary its exact energy. */
__attribute__((noinline)) static void blend_tints(crt_channels *channels, const crt_sample *from,
                                                  const crt_sample *to) {
    for (int step = 0; step < channels->step_count; step++) {
        float along = ((float)step + 0.5F) / (float)channels->step_count, levels[CRT_PRIMARIES];
        float early = from->z * (1 - along), late = to->z * along;
        for (int primary = 0; primary < CRT_PRIMARIES; primary++)
            levels[primary] =
                early * crt_tint_share(from->tint, primary) + late * crt_tint_share(to->tint, primary);
        channels->tints[step] = from->tint == to->tint ? to->tint : crt_tint_of(levels, early + late);
    }
}

/* Z and colour go straight from sample to sample, so they never ring. */
static void load_z(crt_channels *channels, const crt_inlet *inlet) {
    const crt_sample *sample = crt_inlet_at(inlet, channels->frame);
    int ahead = channels->reconstruction != CRT_HOLD;
    bool missing = sample->missing || sample[ahead].missing;
    if (channels->z_delay_frames > 0)
        sample = crt_inlet_at(inlet, CRT_MAX(channels->frame - channels->z_delay_frames, inlet->queue_frame));
    channels->z = missing ? crt_cubic_line(0, 0) : crt_cubic_line(sample->z, sample[ahead].z);
    if (channels->colour_beam)
        blend_tints(channels, sample, sample + ahead);
}

static inline void load_volts(crt_channels *channels, const crt_inlet *inlet) {
    crt_converter_run(&channels->converter, inlet, channels->frame, channels->reconstruction,
                      channels->step_count, channels->volts);
    for (int index = CRT_A; index <= CRT_B; index++) {
        crt_channel *channel = &channels->channel[index];
        if (channel->input_gain == 0 || channel->probe.charge_share + channel->coupling.charge_share > 0)
            for (int step = 0; step < channels->step_count; step++)
                channels->volts[step][index] = couple(channel, channels->volts[step][index]);
    }
}

static void load_sample(crt_channels *channels, const crt_inlet *inlet) {
    load_volts(channels, inlet);
    for (int index = CRT_A; index <= CRT_B && channels->at_rest; index++) {
        crt_channel *channel = &channels->channel[index];
        channel->amplifier.position_div = drive_div(channel, channels->volts[0][index]).c0;
        channel->amplifier.velocity_div_per_step = 0;
        crt_stepper_rest_at(&channel->stepper, channel->amplifier.position_div,
                            (double)channels->frame / inlet->signal.rate_hz);
    }
    channels->at_rest = false;
    load_z(channels, inlet);
}

bool crt_channels_pass(crt_channels *channels, const crt_inlet *inlet) {
    if (!crt_inlet_has(inlet, channels->frame))
        return false;
    load_volts(channels, inlet);
    channels->at_rest = true;
    channels->frame++;
    return true;
}

bool crt_channels_next(crt_channels *channels, const crt_inlet *inlet, crt_stroke *outputs) {
    if (channels->step == 0 && channels->progress == 0) {
        if (!crt_inlet_has(inlet, channels->frame))
            return false;
        load_sample(channels, inlet);
    }
    /* A step is cut like a ruler: a part can start only at a multiple of its own length. */
    int halvings =
        CRT_MAX_HALVINGS - __builtin_ctz(channels->progress | WHOLE_STEP >> channels->least_halvings);
    double done = channels->progress * (1.0 / WHOLE_STEP);
    const crt_cubic *volts = channels->volts[channels->step];
    crt_cubic input[2];
    for (int index = CRT_A; index <= CRT_B; index++) {
        input[index] = drive_div(&channels->channel[index], volts[index]);
        if (done > 0)
            input[index] = crt_cubic_part(input[index], done, 1);
        const crt_channel *channel = &channels->channel[index];
        int needed =
            channel->stepper.step_s > 0 ? 0 : crt_amplifier_halvings(&channel->amplifier, input[index]);
        halvings = CRT_MAX(halvings, needed);
    }
    double length = crt_halved(halvings), samples_per_step = channels->step_count == 2 ? 0.5 : 0.25;
    double from = (channels->step + done) * samples_per_step, to = from + length * samples_per_step;
    outputs->start_s = ((double)channels->frame + from) / inlet->signal.rate_hz;
    outputs->end_s = ((double)channels->frame + to) / inlet->signal.rate_hz;
    outputs->z_from = channels->z.c0 + channels->z.c1 * from;
    outputs->z_to = channels->z.c0 + channels->z.c1 * to;
    outputs->tint = channels->tints[channels->step];
    for (int index = CRT_A; index <= CRT_B; index++) {
        crt_channel *channel = &channels->channel[index];
        outputs->div[index] =
            channel->stepper.step_s > 0
                ? crt_stepper_run(&channel->stepper, crt_cubic_part(input[index], 0, length),
                                  outputs->start_s, outputs->end_s)
                : crt_amplifier_step(&channel->amplifier, input[index], halvings);
    }

    channels->progress = (channels->progress + (WHOLE_STEP >> halvings)) % WHOLE_STEP;
    if (channels->progress == 0 && ++channels->step == channels->step_count) {
        channels->step = 0;
        channels->frame++;
    }
    return true;
}
