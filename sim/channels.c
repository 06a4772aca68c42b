#include "sim/channels.h"

#include "base/numeric.h"

#define WHOLE_STEP (1U << CRT_MAX_HALVINGS)

/* Amplifiers well below the Nyquist frequency pass nothing that needs four cubics to a sample. */
static int steps_needed(const crt_settings *settings, double rate_hz) {
    for (int axis = CRT_X; axis <= CRT_Y; axis++) {
        double natural_hz = settings->amplifier[axis].natural_hz;
        if (natural_hz == 0 || natural_hz > rate_hz / 4)
            return CRT_SINC_KNOTS;
    }
    return CRT_SINC_KNOTS / 2;
}

void crt_channels_configure(crt_channels *channels, const crt_settings *settings, bool sweeping,
                            double rate_hz) {
    int step_count = steps_needed(settings, rate_hz);
    if (step_count != channels->step_count && (channels->step > 0 || channels->progress > 0)) {
        channels->step = 0; /* The sample in hand was cut up for the old steps, so it runs again. */
        channels->progress = 0;
    }
    channels->step_count = step_count;
    crt_converter_restart(&channels->converter);
    channels->reconstruction = settings->reconstruction;
    channels->trigger_source = settings->trigger.source;
    double step_s = 1 / (rate_hz * step_count);
    for (int index = CRT_A; index <= CRT_B; index++) {
        const crt_channel_settings *knobs = &settings->channel[index];
        crt_channel *channel = &channels->channel[index];
        bool ac = knobs->coupling == CRT_AC;
        channel->input_gain = knobs->coupling != CRT_GROUND;
        channel->charge_share = ac ? -expm1(-CRT_TAU * knobs->coupling_hz * step_s) : 0;
        channel->capacitor_v *= ac;
        channel->div_per_volt = (knobs->invert ? -1 : 1) / (knobs->volts_per_div * knobs->fine);
        channel->position_div =
            knobs->position_div + (index == CRT_X && !sweeping ? settings->x_position_div : 0);
        crt_amplifier_tune(&channel->amplifier, &settings->amplifier[sweeping ? CRT_Y : index],
                           settings->integrator, step_s);
    }
}

void crt_channels_restart(crt_channels *channels, int64_t frame) {
    channels->frame = frame;
    channels->step = 0;
    channels->progress = 0;
    channels->at_rest = true;
    channels->channel[CRT_A].capacitor_v = channels->channel[CRT_B].capacitor_v = 0;
    crt_converter_restart(&channels->converter);
}

double crt_channels_memory_s(const crt_settings *settings) {
    const double time_constants = 14;
    double memory_s = 0;
    for (int index = CRT_A; index <= CRT_B; index++) {
        const crt_channel_settings *knobs = &settings->channel[index];
        double coupling_s = knobs->coupling == CRT_AC ? time_constants / (CRT_TAU * knobs->coupling_hz) : 0;
        memory_s = fmax(memory_s, coupling_s + crt_amplifier_memory_s(&settings->amplifier[index]));
    }
    return memory_s;
}

/* The capacitor is so much slower than a step that within one it charges in a straight line. */
static crt_cubic couple(crt_channel *channel, crt_cubic volts) {
    volts = crt_cubic_scaled(volts, channel->input_gain, -channel->capacitor_v);
    double charge_v = crt_cubic_mean(volts) * channel->charge_share;
    channel->capacitor_v += charge_v;
    volts.c1 -= charge_v;
    return volts;
}

static crt_cubic drive_div(const crt_channel *channel, crt_cubic volts) {
    return crt_cubic_scaled(volts, channel->div_per_volt, channel->position_div);
}

static void load_sample(crt_channels *channels, const crt_inlet *inlet) {
    crt_converter_run(&channels->converter, inlet, channels->frame, channels->reconstruction,
                      channels->step_count, channels->volts);
    for (int index = CRT_A; index <= CRT_B; index++) {
        crt_channel *channel = &channels->channel[index];
        if (channel->input_gain == 0 || channel->charge_share > 0)
            for (int step = 0; step < channels->step_count; step++)
                channels->volts[step][index] = couple(channel, channels->volts[step][index]);
        if (channels->at_rest) {
            channel->amplifier.position_div = drive_div(channel, channels->volts[0][index]).c0;
            channel->amplifier.velocity_div_per_step = 0;
        }
    }
    channels->at_rest = false;

    /* Z goes straight from sample to sample, so it never rings. */
    const crt_sample *sample = crt_inlet_at(inlet, channels->frame);
    const crt_sample *next = channels->reconstruction == CRT_HOLD ? sample : sample + 1;
    channels->z =
        sample->missing || next->missing ? crt_cubic_line(0, 0) : crt_cubic_line(sample->z, next->z);
}

bool crt_channels_next(crt_channels *channels, const crt_inlet *inlet, crt_span *span) {
    if (channels->step == 0 && channels->progress == 0) {
        if (!crt_inlet_has(inlet, channels->frame))
            return false;
        load_sample(channels, inlet);
    }
    /* A step is cut like a ruler: a part can start only at a multiple of its own length. */
    int halvings = channels->progress == 0 ? 0 : CRT_MAX_HALVINGS - __builtin_ctz(channels->progress);
    double done = channels->progress * (1.0 / WHOLE_STEP);
    const crt_cubic *volts = channels->volts[channels->step];
    crt_cubic input[2];
    for (int index = CRT_A; index <= CRT_B; index++) {
        input[index] = drive_div(&channels->channel[index], volts[index]);
        if (done > 0)
            input[index] = crt_cubic_part(input[index], done, 1);
        int needed = crt_amplifier_halvings(&channels->channel[index].amplifier, input[index]);
        halvings = CRT_MAX(halvings, needed);
    }
    for (int index = CRT_A; index <= CRT_B; index++)
        span->outputs.div[index] =
            crt_amplifier_step(&channels->channel[index].amplifier, input[index], halvings);

    double length = crt_halved(halvings), samples_per_step = channels->step_count == 2 ? 0.5 : 0.25;
    double from = (channels->step + done) * samples_per_step, to = from + length * samples_per_step;
    span->outputs.start_s = ((double)channels->frame + from) / inlet->signal.rate_hz;
    span->outputs.end_s = ((double)channels->frame + to) / inlet->signal.rate_hz;
    span->outputs.z_from = channels->z.c0 + channels->z.c1 * from;
    span->outputs.z_to = channels->z.c0 + channels->z.c1 * to;
    span->trigger_v = volts[channels->trigger_source];
    if (halvings > 0)
        span->trigger_v = crt_cubic_part(span->trigger_v, done, length);

    channels->progress = (channels->progress + (WHOLE_STEP >> halvings)) % WHOLE_STEP;
    if (channels->progress == 0 && ++channels->step == channels->step_count) {
        channels->step = 0;
        channels->frame++;
    }
    return true;
}
