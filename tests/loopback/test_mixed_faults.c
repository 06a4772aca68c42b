/* Random faults together, each of which must be recovered. `test_mixed_faults FIRST END` tries more seeds. */
#include "tests/loopback/faults.h"
#include "tests/support/check.h"

#include <stdio.h>
#include <stdlib.h>

static bool chance(uint64_t *seed, double probability) {
    return random_between(seed, 0, 1) < probability;
}

static double sometimes(uint64_t *seed, double low, double high) {
    return chance(seed, 0.5) ? random_between(seed, low, high) : 0;
}

static void add_edits(uint64_t *seed, faults *path) {
    double start_s = path->latency_frames / path->rate_hz, played_s = 0.1, gained_s = 0;
    for (int i = 0; chance(seed, 0.8); i++) {
        played_s += random_between(seed, 0, 1.8);
        int64_t samples = (int64_t)pow(0.08 * path->rate_hz, random_between(seed, 0, 1));
        double length_s = (double)samples / path->rate_hz;
        if (played_s + length_s > 3.9)
            break;
        crt_dropout_kind kind = (crt_dropout_kind)random_between(seed, 0, 3);
        path->edits[i] =
            (crt_dropout){kind, start_s + played_s + gained_s, kind == CRT_LOST ? -samples : samples};
        gained_s += kind == CRT_SILENCED ? 0 : (double)path->edits[i].samples / path->rate_hz;
        played_s += length_s + 0.05;
    }
}

static faults random_faults(uint64_t seed) {
    static const double rates_hz[] = {48000, 44100, 8000, 96000, 48000, 22050, 192000, 48000};
    faults path = {.rate_hz = rates_hz[seed % CRT_COUNT(rates_hz)]};
    seed <<= 16;
    path.latency_frames = random_between(&seed, 0.001, 0.5) * path.rate_hz;
    path.skew_frames = sometimes(&seed, -3, 3);
    path.drift_ppm = sometimes(&seed, -300, 300);
    path.noise = pow(10, random_between(&seed, -5.5, -3.5));
    path.swapped = chance(&seed, 0.5);
    path.repeats = chance(&seed, 0.5);
    path.edits_before_coupling = chance(&seed, 0.5);
    for (channel_faults *channel = path.channel; channel < path.channel + 2; channel++) {
        channel->gain_db = sometimes(&seed, -10, 3);
        channel->offset = sometimes(&seed, -0.05, 0.05);
        channel->highpass_hz = sometimes(&seed, 1, 40);
        channel->crosstalk = sometimes(&seed, 0.002, 0.02);
        channel->clip = sometimes(&seed, 0.5, 0.8);
        channel->inverted = chance(&seed, 0.3);
    }
    add_edits(&seed, &path);
    return path;
}

static void check_channel(const faults *path, const crt_path *got, int c) {
    const channel_faults *want = &path->channel[c];
    const crt_path_channel *channel = &got->channel[c];
    assert_true(channel->heard);
    assert_int_equal(channel->inverted, want->inverted);
    assert_int_equal(channel->clipped, want->clip > 0);
    assert_near(channel->gain_db, want->gain_db, 0.05);
    assert_near(channel->offset, want->offset, 0.001);
    assert_near(channel->highpass_hz, want->highpass_hz, fmax(0.05 * want->highpass_hz, 0.01));
    assert_near(pow(10, channel->crosstalk_db / 20), want->crosstalk, 0.001);
    assert_above(channel->bandwidth_hz, 0.45 * path->rate_hz);
    double noise_dbfs = crt_decibels(path->noise) + 10 * log10(fmin(40000 / path->rate_hz, 0.9));
    assert_near(fmax(channel->noise_dbfs, -85), fmax(noise_dbfs, -85), 1);
}

static void check_dropouts(const faults *path, const crt_path *got) {
    size_t count = 0;
    for (; path->edits[count].samples; count++) {
        assert_above((double)got->dropouts.count, (double)count);
        const crt_dropout *want = &path->edits[count], *dropout = &got->dropouts.items[count];
        assert_near(dropout->time_s, want->time_s, 0.003);
        assert_int_equal(dropout->kind, want->kind);
        assert_near((double)dropout->samples, (double)want->samples, 0);
    }
    assert_int_equal(got->dropouts.count, count);
}

static void every_fault_is_recovered(void **state) {
    faults path = random_faults(*(uint64_t *)*state);
    const crt_path *got = analysed(record_through(&path), NULL);
    assert_true(got->found && !got->truncated);
    check_dropouts(&path, got);
    assert_int_equal(got->swapped, path.swapped);
    assert_near(got->drift_ppm, path.drift_ppm, 2);
    assert_near(got->latency_s * path.rate_hz, path.latency_frames * (1 + path.drift_ppm * 1e-6), 0.05);
    assert_near(got->skew_s * path.rate_hz, path.skew_frames, 0.02);
    check_channel(&path, got, 0);
    check_channel(&path, got, 1);
}

int main(int count, char **words) {
    uint64_t first = count == 3 ? strtoul(words[1], NULL, 10) : 0;
    uint64_t end = count == 3 ? strtoul(words[2], NULL, 10) : 12;
    int failures = 0;
    for (uint64_t seed = first; seed < end; seed++) {
        char name[32];
        snprintf(name, sizeof name, "seed %d", (int)seed);
        const struct CMUnitTest tests[] = {{name, every_fault_is_recovered, NULL, NULL, &seed}};
        failures += cmocka_run_group_tests(tests, NULL, NULL);
    }
    return failures > 0;
}
