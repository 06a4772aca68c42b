/* Previewing through a measured path and compensating for one, against closed forms. */
#include "base/embedded.h"
#include "generator/scene_source.h"
#include "loopback/path_filter.h"
#include "tests/support/check.h"

#include <complex.h>
#include <stdlib.h>

enum { RATE_HZ = 48000, LENGTH = 4 * RATE_HZ, GAP_FRAME = 100 };
static const int xy[2] = {0, 1};
extern const crt_embedded_file saved_profiles[];

/* A circle, then a third channel that counts frames. */
typedef struct circle {
    crt_source base;
    double hz;
    int64_t next;
} circle;

static int64_t read_circle(crt_source *source, float *frames, size_t count, crt_error *err) {
    (void)err;
    circle *self = (circle *)source;
    count = CRT_MIN(count, (size_t)(LENGTH - self->next));
    for (size_t i = 0; i < count; i++, self->next++, frames += 3) {
        double angle = CRT_TAU * self->hz * (double)self->next / RATE_HZ;
        frames[0] = self->next == GAP_FRAME ? NAN : (float)(0.5 * cos(angle));
        frames[1] = (float)(0.5 * sin(angle));
        frames[2] = (float)self->next;
    }
    return (int64_t)count;
}

static int64_t seek_circle(crt_source *source, int64_t frame, crt_error *err) {
    (void)err;
    return ((circle *)source)->next = CRT_MIN(frame, LENGTH);
}

static void close_circle(crt_source *source) {
    free(source);
}

static crt_source *open_circle(double hz) {
    circle *self = malloc(sizeof *self);
    assert_non_null(self);
    *self = (circle){.base = {.rate_hz = RATE_HZ,
                              .channel_count = 3,
                              .read = read_circle,
                              .seek = seek_circle,
                              .close = close_circle},
                     .hz = hz};
    return &self->base;
}

static crt_profile parsed(const char *text) {
    crt_profile profile;
    crt_error err;
    if (!crt_profile_parse(text, strlen(text), &profile, &err))
        fail_msg("%s", err.text);
    return profile;
}

static crt_profile random_profile(uint64_t *seed) {
    crt_profile profile = {.swapped = random_between(seed, 0, 1) < 0.5,
                           .skew_s = random_between(seed, -3, 3) / RATE_HZ};
    for (int i = 0; i < 2; i++)
        profile.channel[i] = (crt_profile_channel){.inverted = random_between(seed, 0, 1) < 0.5,
                                                   .gain_db = random_between(seed, 0, i ? -3 : 3),
                                                   .highpass_hz = random_between(seed, 3, 25)};
    return profile;
}

TEST(a_preview_has_the_response_of_its_path) {
    uint64_t seed = 1;
    for (int trial = 0; trial < 12; trial++) {
        crt_profile profile = random_profile(&seed);
        profile.channel[0].offset = 0.02;
        profile.channel[1].bandwidth_hz = random_between(&seed, 4000, 20000);
        profile.channel[1].rolloff = 2;
        double hz = exp(random_between(&seed, log(10), log(15000)));
        crt_source *source = crt_path_preview(open_circle(hz), xy, &profile, NULL);
        int64_t first = RATE_HZ + trial;
        assert_int_equal(source->seek(source, first, NULL), first);
        for (int64_t frame = first; frame < first + 100; frame++) {
            float got[3];
            assert_int_equal(source->read(source, got, 1, NULL), 1);
            assert_near(got[2], (double)frame, 0);
            for (int i = 0; i < 2; i++) {
                const crt_profile_channel *line = &profile.channel[i];
                double time_s = (double)frame / RATE_HZ - (i - 0.5) * profile.skew_s;
                double complex want = 0.5 * cexp(I * CRT_TAU * (hz * time_s - 0.25 * i)) * I * hz /
                                      (I * hz + line->highpass_hz);
                want *= (line->inverted ? -1 : 1) * pow(10, line->gain_db / 20) /
                        sqrt(1 + (i ? pow(hz / line->bandwidth_hz, 4) : 0));
                assert_near(got[i ^ profile.swapped], creal(want) + line->offset, 0.002);
            }
        }
        source->close(source);
    }
}

TEST(a_preview_keeps_its_gaps_and_its_length) {
    static float frames[3 * (LENGTH + 1)];
    crt_profile profile = parsed("highpass = 10");
    crt_source *source = crt_path_preview(open_circle(100), xy, &profile, NULL);
    assert_int_equal(source->read(source, frames, LENGTH + 1, NULL), LENGTH);
    for (size_t i = 0; i < LENGTH; i++)
        assert_int_equal(isnan(frames[3 * i]) != 0, i == GAP_FRAME);
    assert_int_equal(source->seek(source, 0, NULL), 0);
    assert_int_equal(source->seek(source, (int64_t)2 * LENGTH, NULL), LENGTH);
    source->close(source);
}

static crt_source *open_test_card(double level) {
    crt_scene_options options = {0};
    crt_params_reset(crt_scene_table, &options);
    options.level = level;
    return crt_scene_open(
        &(crt_scene_desc){"gen:test-card", RATE_HZ, {2, .channel = {-1, -1, -1, 0, 1, -1}}, &options}, NULL);
}

/* The RMS distance from the test card at `level`, over a tenth of a second. It closes the source. */
static double path_error(crt_source *source, double level) {
    enum { COUNT = RATE_HZ / 10 };
    static float frames[2][2 * COUNT];
    crt_source *both[2] = {source, open_test_card(level)};
    for (int i = 0; i < 2; i++) {
        assert_int_equal(both[i]->seek(both[i], RATE_HZ, NULL), RATE_HZ);
        assert_int_equal(both[i]->read(both[i], frames[i], COUNT, NULL), COUNT);
        both[i]->close(both[i]);
    }
    double sum = 0;
    for (int i = 0; i < 2 * COUNT; i++)
        sum += pow(frames[0][i] - frames[1][i], 2);
    return sqrt(sum / COUNT);
}

TEST(compensation_cuts_the_test_cards_error_tenfold) {
    uint64_t seed = 2;
    for (int trial = 0; trial < 6; trial++) {
        crt_profile card =
            trial ? random_profile(&seed) : parsed("highpass = 10Hz\ny-gain = -1dB\nskew = 20.833us");
        double scale, level = 0.5,
                      plain = path_error(crt_path_preview(open_test_card(level), xy, &card, NULL), level);
        crt_source *corrected = crt_path_compensate(open_test_card(level), xy, &card, &scale, NULL);
        assert_near(scale, 1, 0);
        assert_below(path_error(crt_path_preview(corrected, xy, &card, NULL), level), plain / 10);
    }
}

TEST(without_headroom_the_picture_shrinks_and_keeps_its_shape) {
    crt_profile card = parsed("highpass = 20Hz\ny-gain = -2dB");
    double scale;
    crt_source *corrected = crt_path_compensate(open_test_card(1), xy, &card, &scale, NULL);
    assert_true(scale > 0.5 && scale < 0.8);
    assert_below(path_error(crt_path_preview(corrected, xy, &card, NULL), scale), 0.005);
}

TEST(a_measured_path_survives_saving) {
    crt_path path = {.found = true, .swapped = true, .skew_s = 2.1e-5};
    for (int i = 0; i < CRT_RESPONSE_POINTS; i++) {
        path.response_hz[i] = 10 * pow(2400, (double)i / CRT_RESPONSE_POINTS);
        path.channel[0].response_db[i] = -3 - 10 * log10(1 + pow(path.response_hz[i] / 9000, 6));
    }
    crt_profile profile;
    assert_false(crt_profile_from_path(&path, &profile, NULL));
    path.channel[0].heard = path.channel[1].heard = path.channel[1].inverted = true;
    path.channel[0].bandwidth_hz = 9000;
    path.channel[1].bandwidth_hz = NAN;
    path.channel[1].highpass_hz = 4.9;
    assert_true(crt_profile_from_path(&path, &profile, NULL));
    char *text;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    crt_profile_write(stream, &profile);
    fclose(stream);
    const char *texts[] = {text, crt_embedded_find(saved_profiles, "profile-format-1.ini")->data};
    for (int i = 0; i < 2; i++) {
        profile = parsed(texts[i]);
        assert_true(profile.swapped && profile.channel[1].inverted && profile.channel[1].bandwidth_hz == 0);
        assert_near(profile.skew_s, 2.1e-5, 1e-12);
        assert_near(profile.channel[0].rolloff, 3, 0.2);
        assert_near(profile.channel[1].highpass_hz, 4.9, 0);
    }
    free(text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_preview_has_the_response_of_its_path),
        cmocka_unit_test(a_preview_keeps_its_gaps_and_its_length),
        cmocka_unit_test(compensation_cuts_the_test_cards_error_tenfold),
        cmocka_unit_test(without_headroom_the_picture_shrinks_and_keeps_its_shape),
        cmocka_unit_test(a_measured_path_survives_saving),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
