#include "sim/inlet.h"

#include "base/numeric.h"
#include "sim/channels.h"

#include <string.h>

#define SILENT_VOLTS 1e-4F
#define NOISE_BAND_HZ 20000.0

enum { PADDING = CRT_SINC_REACH + 1 };

void crt_inlet_restart(crt_inlet *inlet, int64_t first_frame) {
    inlet->queue.count = 0;
    inlet->queue_frame = first_frame - PADDING;
    inlet->end_frame = first_frame;
    inlet->held_volts[CRT_A] = inlet->held_volts[CRT_B] = 0;
    inlet->blank_frames = 0;
    inlet->finished = false;
}

static float wired(const float *frame, int channel, float unwired) {
    return channel == CRT_UNWIRED ? unwired : frame[channel];
}

/* A tube has one colour, so the brightest of red, green and blue drives its beam. */
static float brightness(const crt_wiring *wiring, const float *frame) {
    float colour = -1;
    for (int role = CRT_ROLE_RED; role <= CRT_ROLE_BLUE; role++)
        if (wiring->channel[role] != CRT_UNWIRED)
            colour = fmaxf(fmaxf(colour, 0), frame[wiring->channel[role]]);
    return wired(frame, wiring->channel[CRT_ROLE_Z], 1) * fabsf(colour);
}

static bool is_wired_from(const crt_wiring *wiring, crt_role first) {
    for (int role = first; role < CRT_ROLE_COUNT; role++)
        if (wiring->channel[role] != CRT_UNWIRED)
            return true;
    return false;
}

static float drive(const crt_settings *settings, float input) {
    return input * (float)settings->z_gain + (float)settings->z_offset;
}

/* Z's gain and offset act on Z, or without one on each colour. The result is NaN if any input is bad. */
static float colour_brightness(const crt_wiring *wiring, const crt_settings *settings, const float *frame,
                               crt_tint *tint) {
    int z_channel = wiring->channel[CRT_ROLE_Z];
    float z = z_channel == CRT_UNWIRED ? 1 : drive(settings, frame[z_channel]);
    float levels[CRT_PRIMARIES] = {0}, brightest = 0;
    bool good = isfinite(z);
    for (int primary = 0; primary < CRT_PRIMARIES; primary++) {
        int channel = wiring->channel[CRT_ROLE_RED + primary];
        if (channel == CRT_UNWIRED)
            continue;
        float level = z_channel == CRT_UNWIRED ? drive(settings, frame[channel]) : frame[channel];
        good &= isfinite(level) != 0;
        levels[primary] = CRT_CLAMP(level, 0.0F, 1.0F);
        brightest = CRT_MAX(brightest, levels[primary]);
    }
    if (!good)
        return NAN;
    *tint = crt_tint_of(levels, brightest);
    return brightest * CRT_CLAMP(z, 0.0F, 1.0F);
}

static void wire_up(crt_inlet *inlet, const crt_settings *settings, const float *frames, size_t count,
                    crt_sample *samples) {
    const crt_wiring *wiring = &inlet->signal.wiring;
    bool modulated = is_wired_from(wiring, CRT_ROLE_Z);
    bool coloured = settings->colour_beam && is_wired_from(wiring, CRT_ROLE_RED);
    bool rings = settings->reconstruction == CRT_SINC || crt_channels_memory_s(settings) > 0;
    for (size_t i = 0; i < count; i++, frames += inlet->signal.channel_count) {
        float a = wired(frames, wiring->channel[CRT_ROLE_X], 0),
              b = wired(frames, wiring->channel[CRT_ROLE_Y], 0), z = 1;
        crt_tint tint = 0;
        if (modulated)
            z = coloured ? colour_brightness(wiring, settings, frames, &tint)
                         : drive(settings, brightness(wiring, frames));
        if (fabsf(a) <= CRT_LARGEST_VOLTS && fabsf(b) <= CRT_LARGEST_VOLTS && isfinite(z)) {
            inlet->held_volts[CRT_A] = a;
            inlet->held_volts[CRT_B] = b;
        } else {
            inlet->bad_frames++;
            inlet->blank_frames = rings ? PADDING : 1; /* The jump out of a gap lasts this long. */
        }
        bool missing = inlet->blank_frames > 0;
        inlet->blank_frames -= missing;
        samples[i] = (crt_sample){.volts = {inlet->held_volts[CRT_A], inlet->held_volts[CRT_B]},
                                  .z = missing ? 0 : CRT_CLAMP(z, 0.0F, 1.0F),
                                  .tint = tint,
                                  .missing = missing,
                                  .silent = fabsf(a) < SILENT_VOLTS && fabsf(b) < SILENT_VOLTS};
    }
}

/* White, with the same density at any rate, and keyed to the frame so that a seek meets the same noise. */
static void add_noise(const crt_inlet *inlet, const crt_settings *settings, crt_sample *samples,
                      size_t count) {
    float rms_v = (float)(settings->noise_v * sqrt(inlet->signal.rate_hz / 2 / NOISE_BAND_HZ));
    uint64_t key = crt_hash((uint64_t)settings->seed) + 2 * (uint64_t)inlet->end_frame;
    for (size_t i = 0; i < count; i++)
        for (int channel = CRT_A; channel <= CRT_B; channel++)
            samples[i].volts[channel] += rms_v * crt_noise(key++);
}

static void drop_passed(crt_inlet *inlet, int64_t oldest_wanted) {
    int64_t passed = oldest_wanted - PADDING - inlet->queue_frame;
    if (passed <= 0 || (size_t)passed < inlet->queue.count / 2 || (size_t)passed >= inlet->queue.count)
        return;
    inlet->queue.count -= (size_t)passed;
    inlet->queue_frame += passed;
    memmove(inlet->queue.items, inlet->queue.items + passed, inlet->queue.count * sizeof(crt_sample));
}

bool crt_inlet_push(crt_inlet *inlet, const crt_settings *settings, const float *frames, size_t count,
                    int64_t oldest_wanted) {
    if (count == 0 || inlet->finished)
        return true;
    drop_passed(inlet, oldest_wanted - crt_z_delay_frames(settings, inlet->signal.rate_hz));
    if (!crt_array_reserve(&inlet->queue, count + (size_t)2 * PADDING))
        return false;
    size_t lead = inlet->queue.count == 0 ? PADDING : 0;
    crt_sample *samples = inlet->queue.items + inlet->queue.count + lead;
    wire_up(inlet, settings, frames, count, samples);
    if (settings->noise_v > 0)
        add_noise(inlet, settings, samples, count);
    /* The first sample stands for all time before it, so the beam does not fly in from the centre. */
    for (size_t i = 0; i < lead; i++)
        inlet->queue.items[i] = samples[0];
    inlet->queue.count += lead + count;
    inlet->end_frame += (int64_t)count;
    return true;
}

void crt_inlet_finish(crt_inlet *inlet) {
    inlet->finished = true;
    for (size_t i = 0; i < PADDING && inlet->queue.count > 0; i++) /* The last push left room. */
        inlet->queue.items[inlet->queue.count + i] = inlet->queue.items[inlet->queue.count - 1];
}

bool crt_inlet_copy(crt_inlet *copy, const crt_inlet *inlet) {
    crt_inlet made = *inlet;
    made.queue = copy->queue;
    made.queue.count = 0;
    if (!crt_array_reserve(&made.queue, inlet->queue.count + PADDING))
        return false;
    made.queue.count = inlet->queue.count;
    if (made.queue.count > 0)
        memcpy(made.queue.items, inlet->queue.items,
               (made.queue.count + (made.finished ? PADDING : 0)) * sizeof(crt_sample));
    *copy = made;
    return true;
}
