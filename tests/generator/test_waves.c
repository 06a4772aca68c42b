#include "tests/generator/scenes.h"

#include <complex.h>

static crt_beam_sample samples[RATE_HZ];

static void generate(const char *name, crt_scene_options options) {
    crt_source *scene = open_scene(name, options, false);
    read_scene(scene, samples, RATE_HZ);
    scene->close(scene);
}

/* Of Y: the real part is the sine's amplitude, and the imaginary part the cosine's. */
static double complex component(double frequency_hz) {
    double complex sum = 0;
    for (int i = 0; i < RATE_HZ; i++)
        sum += samples[i].y * I * cexp(-I * CRT_TAU * frequency_hz * i / RATE_HZ);
    return 2 * sum / RATE_HZ;
}

TEST(harmonics_are_the_fourier_series_under_a_gaussian_and_do_not_alias) {
    const double pi = CRT_TAU / 2, hz = 1237;
    const struct {
        const char *shape;
        double sines[3];
    } series[] = {{"square", {4 / pi, 0, 4 / pi / 3}},
                  {"sawtooth", {2 / pi, -1 / pi, 2 / pi / 3}},
                  {"triangle", {8 / pi / pi, 0, -8 / pi / pi / 9}}};
    for (size_t i = 0; i < CRT_COUNT(series); i++) {
        generate("gen:function", OPTIONS("wave", series[i].shape, "frequency", "1237"));
        for (int n = 1; n <= 3; n++) {
            double blur = exp(-pow(CRT_TAU * n * hz / RATE_HZ, 2) / 2);
            assert_below(cabs(component(n * hz) - series[i].sines[n - 1] * blur), 1e-5);
        }
        for (int n = 27; n < 39; n += 2) /* These would fold to below 15 kHz. */
            assert_below(cabs(component(RATE_HZ - n * hz)), 1e-5);
    }
}

TEST(a_network_charges_its_capacitor_and_a_seek_finds_it_charged) {
    crt_scene_options options =
        OPTIONS("wave", "square", "frequency", "10", "sharp", "on", "y-resistance", "2k");
    generate("gen:function", options);
    const int tau_frames = RATE_HZ / 500, edge = RATE_HZ / 10;
    assert_near(samples[edge + 1].x * samples[edge + 1].x, 1, 0);
    assert_near(samples[edge + tau_frames].y, 1 - 2 * exp(-(tau_frames + 0.5) / tau_frames), 1e-5);
    crt_beam_sample sought;
    crt_source *scene = open_scene("gen:function", options, false);
    read_scene_at(scene, edge + tau_frames, &sought, 1);
    assert_near(sought.y, samples[edge + tau_frames].y, 1e-7);
    scene->close(scene);
}

TEST(a_pulse_has_its_duty_amplitude_and_offset_and_no_overshoot) {
    generate("gen:function", OPTIONS("wave", "pulse", "duty", "25%", "amplitude", "0.4", "offset", "0.1",
                                     "frequency", "101"));
    assert_near(cimag(component(0)) / 2, 0.1 - 0.4 / 2, 1e-5);
    for (int i = 0; i < RATE_HZ; i++)
        assert_below(fabs(samples[i].y - 0.1), 0.4 + 1e-6);
}

TEST(a_chirp_glides_evenly_in_pitch_and_repeats_without_a_step) {
    generate("gen:function",
             OPTIONS("wave", "chirp", "frequency", "10", "chirp-to", "100", "chirp-time", "0.5"));
    int rises = 0;
    for (int i = 1; i < RATE_HZ; i++)
        rises += samples[i - 1].y < 0 && samples[i].y >= 0;
    assert_int_equal(rises, (int)(90 / log(10)));
    assert_below(longest_step(samples, RATE_HZ), CRT_TAU * 100 / RATE_HZ);
}

TEST(the_channels_have_their_own_noise) {
    generate("gen:function", OPTIONS("wave", "noise"));
    double power = 0, shared = 0;
    for (int i = 0; i < RATE_HZ; i++) {
        power += samples[i].y * samples[i].y / RATE_HZ;
        shared += samples[i].x * samples[i].y / RATE_HZ;
    }
    assert_near(power, 1 / 12.0, 0.003);
    assert_near(shared, 0, 0.003);
}

TEST(a_lissajous_figure_is_detuned_or_held) {
    generate("gen:lissajous", OPTIONS("y-cycles", "7", "refresh", "100", "detune", "2"));
    assert_below(cabs(component(702) - 1), 1e-5);
    generate("gen:lissajous", OPTIONS("detune", "0.5", "hold", "0.5"));
    assert_below(cabs(component(120) - I), 1e-5);
}

TEST(retuned_channels_come_back_into_phase_and_never_alias) {
    crt_source *scene = open_scene("gen:function", OPTIONS("y-frequency", "333.3"), false);
    read_scene(scene, samples, 10000);
    crt_scene_options options = OPTIONS("y-frequency", "24kHz");
    crt_error err;
    assert_false(crt_scene_configure(scene, &options, &err));
    assert_contains(err.text, "needs a --rate above 48 kHz");
    options = OPTIONS("y-frequency", "1kHz");
    assert_true(crt_scene_configure(scene, &options, NULL));
    for (int second = 0; second < 3; second++)
        read_scene(scene, samples, RATE_HZ);
    for (int i = 0; i < 100; i++)
        assert_near(hypotf(samples[i].x, samples[i].y), 1, 1e-5);
    scene->close(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(harmonics_are_the_fourier_series_under_a_gaussian_and_do_not_alias),
        cmocka_unit_test(a_network_charges_its_capacitor_and_a_seek_finds_it_charged),
        cmocka_unit_test(a_pulse_has_its_duty_amplitude_and_offset_and_no_overshoot),
        cmocka_unit_test(a_chirp_glides_evenly_in_pitch_and_repeats_without_a_step),
        cmocka_unit_test(the_channels_have_their_own_noise),
        cmocka_unit_test(a_lissajous_figure_is_detuned_or_held),
        cmocka_unit_test(retuned_channels_come_back_into_phase_and_never_alias)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
