#include "loopback/stimulus.h"
#include "tests/loopback/faults.h"
#include "tests/support/check.h"
#include "tests/support/program.h"

#include <stdlib.h>

enum { RATE_HZ = 48000, LATENCY = 4800 };

static faults clean(void) {
    return (faults){.rate_hz = RATE_HZ, .latency_frames = LATENCY, .noise = 1e-5};
}

static const crt_path *through(faults path) {
    return analysed(record_through(&path), NULL);
}

static recording clean_recording(void) {
    faults path = clean();
    return record_through(&path);
}

static recording stimulus(double rate_hz) {
    recording sent = {.rate_hz = rate_hz};
    sent.frames = (float(*)[2])crt_stimulus_make(rate_hz, &sent.count, NULL);
    assert_non_null(sent.frames);
    return sent;
}

static void assert_no_alarm(const crt_path *path) {
    assert_true(path->found && !path->truncated && !path->swapped);
    if (path->dropouts.count)
        fail_msg("a dropout of %d samples at %g s", (int)path->dropouts.items[0].samples,
                 path->dropouts.items[0].time_s);
    assert_near(path->drift_ppm, 0, 2);
    for (const crt_path_channel *channel = path->channel; channel < path->channel + 2; channel++)
        assert_true(channel->heard && !channel->inverted && !channel->clipped);
}

/* If this fails, recordings that users have kept can no longer be read. */
TEST(the_stimulus_never_changes) {
    static const struct {
        double time_s, x, y;
    } pinned[] = {{0.01, -0.006064, 0.023731},  {0.14, 0.008922, -0.027216},  {0.7, -0.112477, 0.110074},
                  {2, -0.010575, 0.007181},     {3.105, 0.000180, -0.000806}, {3.117, -0.157389, -0.236438},
                  {3.195, -0.206439, 0.108211}, {3.601, 0.188408, 0.487338},  {3.99, 0.031186, -0.001913}};
    recording sent = stimulus(RATE_HZ);
    assert_int_equal(sent.count, 4 * RATE_HZ);
    for (size_t i = 0; i < CRT_COUNT(pinned); i++) {
        const float *frame = sent.frames[lround(pinned[i].time_s * RATE_HZ)];
        assert_near(frame[0], pinned[i].x, 1e-5);
        assert_near(frame[1], pinned[i].y, 1e-5);
    }
    free(sent.frames);
}

TEST(rates_out_of_range_are_refused) {
    crt_error err;
    crt_path path;
    size_t count;
    assert_null(crt_stimulus_make(7999, &count, &err));
    assert_contains(err.text, "8000 to 384000 Hz");
    assert_false(crt_loopback_analyse(NULL, 0, 1e6, &path, NULL, &err));
}

TEST(the_stimulus_itself_is_a_perfect_path_at_any_rate) {
    static const double rates_hz[] = {8000, 11025, 15991, 48000, 384000};
    for (size_t i = 0; i < CRT_COUNT(rates_hz); i++) {
        recording sent = stimulus(rates_hz[i]);
        for (size_t frame = 0; frame < sent.count; frame++)
            assert_below(fmaxf(fabsf(sent.frames[frame][0]), fabsf(sent.frames[frame][1])), 0.66);
        const crt_path *path = analysed(sent, NULL);
        assert_no_alarm(path);
        assert_near(path->latency_s * rates_hz[i], 0, 0.01);
        const crt_path_channel *y = &path->channel[1];
        assert_near(y->gain_db, 0, 0.001);
        assert_near(y->highpass_hz, 0, 0);
        assert_near(y->overshoot, 0, 0.002);
        assert_near(y->bandwidth_hz, 0.495 * rates_hz[i], 1);
        assert_below(fmax(y->crosstalk_db, fmax(y->noise_dbfs, y->distortion_db)), -90);
    }
}

TEST(a_resonance_shows_its_overshoot_and_bandwidth) {
    faults path = clean();
    path.channel[0] = (channel_faults){.resonance_hz = 2000, .damping = 0.3, .highpass_hz = 10};
    path.channel[1] = (channel_faults){.resonance_hz = 9000, .damping = sqrt(0.5)};
    const crt_path *got = through(path);
    assert_no_alarm(got);
    assert_near(got->channel[0].overshoot, exp(-CRT_TAU / 2 * 0.3 / sqrt(1 - 0.09)), 0.015);
    assert_near(got->channel[0].step[CRT_STEP_POINTS - 1], 1, 0.01);
    assert_near(got->channel[1].bandwidth_hz, 9000, 90);
    for (int i = 0; got->response_hz[i] < 20000; i++)
        assert_near(got->channel[1].response_db[i], -10 * log10(1 + pow(got->response_hz[i] / 9000, 4)), 0.1);
}

TEST(a_gentle_bend_is_distortion_but_not_clipping) {
    recording heard = clean_recording();
    for (size_t i = 0; i < heard.count; i++)
        heard.frames[i][0] -= 0.1F * powf(heard.frames[i][0], 3);
    const crt_path *got = analysed(heard, NULL);
    double third = 0.1 * pow(0.5, 3) / 4;
    assert_no_alarm(got);
    assert_near(got->channel[0].distortion_db, crt_decibels(third / (0.5 - 3 * third)), 0.2);
}

TEST(slight_clipping_is_seen) {
    faults path = clean();
    path.channel[1].clip = 0.9;
    const crt_path *got = through(path);
    assert_true(got->channel[1].clipped && !got->channel[0].clipped);
}

TEST(gross_overload_is_clipping_and_no_dropout) {
    for (int halvings = 2; halvings <= 5; halvings++) {
        faults path = clean();
        path.channel[0] = path.channel[1] = (channel_faults){.clip = ldexp(1, -halvings), .highpass_hz = 10};
        const crt_path *got = through(path);
        assert_true(got->channel[0].clipped && got->channel[1].clipped);
        assert_int_equal(got->dropouts.count, 0);
    }
}

TEST(loud_noise_raises_no_alarm) {
    faults path = clean();
    path.noise = 0.01;
    const crt_path *got = through(path);
    assert_no_alarm(got);
    assert_near(got->channel[0].noise_dbfs, -40 + 10 * log10(20 / 24.0), 0.5);
}

TEST(the_card_comes_back_without_the_pilot) {
    static crt_card card;
    faults path = clean();
    path.swapped = path.channel[0].inverted = true;
    path.drift_ppm = 100;
    analysed(record_through(&path), &card);
    assert_true(card.heard);
    for (int i = 0; i < CRT_CARD_POINTS; i++) {
        assert_near(card.received[i][1], -card.sent[i][0], 0.003);
        assert_near(card.received[i][0], card.sent[i][1], 0.003);
    }
}

TEST(frequent_dropouts_are_each_counted) {
    faults path = clean();
    path.channel[0].highpass_hz = 10;
    for (int i = 0; i < MOST_EDITS; i++)
        path.edits[i] = (crt_dropout){i % 2 ? CRT_LOST : CRT_INSERTED, 0.25 + 0.08 * i, i % 2 ? -64 : 64};
    const crt_path *got = through(path);
    assert_int_equal(got->dropouts.count, MOST_EDITS);
    for (int i = 0; i < MOST_EDITS; i++)
        assert_int_equal(got->dropouts.items[i].samples, path.edits[i].samples);
    assert_near(got->channel[0].gain_db, 0, 0.05);
    assert_near(got->channel[0].highpass_hz, 10, 0.5);
}

TEST(long_dropouts_are_counted) {
    faults without_tone = clean();
    without_tone.edits[0] = (crt_dropout){CRT_SILENCED, 3.55, 20000};
    assert_false(through(without_tone)->channel[0].clipped);
    for (int kind = CRT_LOST; kind <= CRT_SILENCED; kind++) {
        faults path = clean();
        path.edits[0] = (crt_dropout){kind, 1.5, kind == CRT_LOST ? -40000 : 40000};
        const crt_path *got = through(path);
        assert_int_equal(got->dropouts.count, 1);
        assert_int_equal(got->dropouts.items[0].kind, kind);
        assert_int_equal(got->dropouts.items[0].samples, path.edits[0].samples);
        assert_near(got->channel[0].gain_db, 0, 0.05);
    }
}

TEST(a_gap_of_nan_is_a_silence_even_in_one_channel) {
    for (int channels = 1; channels <= 2; channels++) {
        recording heard = clean_recording();
        for (int i = 0; i < 500 * channels; i++)
            heard.frames[2 * RATE_HZ + i / channels][i % channels] = NAN;
        const crt_path *got = analysed(heard, NULL);
        assert_int_equal(got->dropouts.count, 1);
        assert_int_equal(got->dropouts.items[0].kind, CRT_SILENCED);
        assert_int_equal(got->dropouts.items[0].samples, 500);
    }
}

TEST(a_click_is_no_dropout) {
    recording heard = clean_recording();
    heard.frames[2 * RATE_HZ][0] = heard.frames[2 * RATE_HZ][1] = 0.3F;
    assert_no_alarm(analysed(heard, NULL));
}

TEST(a_recording_may_start_seconds_before_or_a_little_after) {
    faults path = clean();
    path.latency_frames = 9 * RATE_HZ;
    assert_near(through(path)->latency_s, 9, 1e-6);
    recording sent = stimulus(RATE_HZ);
    sent.count -= 2400;
    memmove(sent.frames, sent.frames + 2400, sent.count * sizeof *sent.frames);
    const crt_path *got = analysed(sent, NULL);
    assert_no_alarm(got);
    assert_near(got->latency_s, -0.05, 1e-6);
}

TEST(a_truncated_recording_gives_only_what_it_holds) {
    static crt_card card;
    for (int tenths = 0; tenths < 42; tenths += 7) {
        recording heard = clean_recording();
        heard.count = tenths * RATE_HZ / 10;
        const crt_path *got = analysed(heard, &card);
        assert_true(got->truncated || !got->found);
        assert_int_equal(got->dropouts.count, 0);
        assert_int_equal(card.heard, tenths > 32);
        assert_int_equal(isnan(got->channel[0].distortion_db) != 0, tenths <= 36);
        assert_true(got->channel[0].heard ? fabs(got->channel[0].gain_db) < 0.05 : tenths < 18);
    }
}

TEST(a_dead_or_copied_channel_is_not_heard) {
    for (int variant = 0; variant < 6; variant++) {
        int dead = variant % 2;
        recording heard = clean_recording();
        for (size_t i = 0; i < heard.count; i++) {
            float instead[] = {0, 1e-3F * crt_noise(i), 0.9F * heard.frames[i][!dead]};
            heard.frames[i][dead] = instead[variant / 2];
        }
        const crt_path *got = analysed(heard, NULL);
        assert_true(got->found && got->channel[!dead].heard && !got->channel[dead].heard && !got->swapped);
        assert_true(isnan(got->channel[dead].gain_db) && isnan(got->skew_s));
        assert_near(got->latency_s * RATE_HZ, LATENCY, 0.05);
        assert_int_equal(got->dropouts.count, 0);
    }
}

TEST(other_sounds_are_not_the_stimulus) {
    for (int variant = 0; variant < 5; variant++) {
        recording heard = clean_recording();
        for (size_t i = 0; i < heard.count; i++) {
            float saw = (float)fmod((double)(i * (220 + crt_hash(i / 6000) % 700)) / RATE_HZ, 1);
            float instead[] = {0, NAN, 0.1F * crt_noise(i), saw, i % 9000 == 0 ? 1 : 0};
            heard.frames[i][0] = heard.frames[i][1] = instead[variant];
        }
        const crt_path *got = analysed(heard, NULL);
        assert_false(got->found || got->channel[0].heard);
        assert_true(isnan(got->latency_s) && isnan(got->drift_ppm) && isnan(got->channel[0].gain_db));
    }
}

/* The command turns sent.raw into heard.raw. */
static const crt_path *through_command(double sent_hz, double heard_hz, const char *command) {
    recording sent = stimulus(sent_hz);
    scratch_write("sent.raw", sent.frames, sent.count * sizeof *sent.frames);
    free(sent.frames);
    program_succeeded(program_run(ARGUMENTS("sh", "-c", command)));
    scratch_bytes bytes = scratch_read("heard.raw");
    recording heard = {malloc(bytes.size), bytes.size / sizeof *heard.frames, heard_hz};
    memcpy(heard.frames, bytes.data, bytes.size);
    return analysed(heard, NULL);
}

#define SOX(rate, effects) "sox -t f32 -c 2 -r " rate " sent.raw -t f32 -r " effects

TEST(hidden_resampling_shows_in_the_bandwidth) {
    const crt_path *got = through_command(192000, 192000, SOX("192k", "192k heard.raw rate 48k rate 192k"));
    assert_no_alarm(got);
    assert_near(got->channel[0].bandwidth_hz, 23000, 1000);
}

TEST(the_recording_may_have_another_rate) {
    const crt_path *got = through_command(96000, 44100, SOX("96k", "44100 heard.raw"));
    assert_no_alarm(got);
    assert_near(got->channel[0].gain_db, 0, 0.01);
    got = through_command(8000, 48000, SOX("8k", "48k heard.raw"));
    assert_no_alarm(got);
    assert_near(got->channel[0].bandwidth_hz, 3800, 200);
}

TEST(two_poles_of_coupling_give_their_joint_corner) {
    const crt_path *got = through_command(48000, 48000, SOX("48k", "48k heard.raw highpass 20"));
    assert_no_alarm(got);
    assert_near(got->channel[0].highpass_hz, 20, 0.2);
    assert_near(got->latency_s * 48000, 0, 0.05);
    got = through_command(48000, 48000, SOX("48k", "48k heard.raw highpass -1 3 highpass -1 3"));
    assert_near(got->channel[1].highpass_hz, 3 / sqrt(sqrt(2) - 1), 0.05);
}

TEST(an_mp3_is_noisy_but_whole) {
    const crt_path *got =
        through_command(44100, 44100,
                        "ffmpeg -v error -f f32le -ac 2 -ar 44100 -i sent.raw -b:a 128k a.mp3 && "
                        "ffmpeg -v error -y -i a.mp3 -f f32le heard.raw");
    assert_no_alarm(got);
    assert_near(got->channel[0].gain_db, 0, 1);
    assert_near(got->channel[0].bandwidth_hz, 16500, 1500);
    assert_near(got->channel[0].highpass_hz, 0, 0.5);
    assert_above(got->channel[0].noise_dbfs, -60);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_stimulus_never_changes),
        cmocka_unit_test(rates_out_of_range_are_refused),
        cmocka_unit_test(the_stimulus_itself_is_a_perfect_path_at_any_rate),
        cmocka_unit_test(a_resonance_shows_its_overshoot_and_bandwidth),
        cmocka_unit_test(a_gentle_bend_is_distortion_but_not_clipping),
        cmocka_unit_test(slight_clipping_is_seen),
        cmocka_unit_test(gross_overload_is_clipping_and_no_dropout),
        cmocka_unit_test(loud_noise_raises_no_alarm),
        cmocka_unit_test(the_card_comes_back_without_the_pilot),
        cmocka_unit_test(frequent_dropouts_are_each_counted),
        cmocka_unit_test(long_dropouts_are_counted),
        cmocka_unit_test(a_gap_of_nan_is_a_silence_even_in_one_channel),
        cmocka_unit_test(a_click_is_no_dropout),
        cmocka_unit_test(a_recording_may_start_seconds_before_or_a_little_after),
        cmocka_unit_test(a_truncated_recording_gives_only_what_it_holds),
        cmocka_unit_test(a_dead_or_copied_channel_is_not_heard),
        cmocka_unit_test(other_sounds_are_not_the_stimulus),
        cmocka_unit_test(hidden_resampling_shows_in_the_bandwidth),
        cmocka_unit_test(the_recording_may_have_another_rate),
        cmocka_unit_test(two_poles_of_coupling_give_their_joint_corner),
        cmocka_unit_test(an_mp3_is_noisy_but_whole),

    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
