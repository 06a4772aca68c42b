/* `crtscope gen`, with ffmpeg and a private PulseAudio as its audience. */
#include "app/command.h"
#include "app/shared/input.h"
#include "app/window/scene_controls.h"
#include "tests/app/fixtures.h"
#include "tests/support/sound_server.h"

#include <unistd.h>

#define STAR "gen:star", "--rate", "48000", "--duration", "0.1"

static scratch_bytes decoded(const char *name) {
    return program_succeeded(program_run(ARGUMENTS("ffmpeg", "-v", "error", "-i", name, "-f", "f32le", "-")))
        .out;
}

TEST(every_format_holds_the_same_samples) {
    program_result raw = assert_runs("gen", STAR, "--channels", "x,y,z", "--raw", "f32le", "-o", "-");
    assert_int_equal(raw.out.size, 4800 * 3 * sizeof(float));
    assert_contains(raw.said, "gen:star: 60 redraws a second; 1 stroke,");
    assert_runs("gen", STAR, "--channels", "x,y,z", "-o", "star.WAV");
    assert_same_bytes(decoded("star.WAV"), raw.out);
    assert_same_bytes(assert_runs("gen", STAR, "--channels", "x,y,z", "-o", "-").out,
                      scratch_read("star.WAV"));

    assert_runs("gen", STAR, "--channels", "x,y,z", "-o", "star.flac");
    scratch_bytes flac = decoded("star.flac");
    scratch_bytes whole = assert_runs("gen", STAR, "--channels", "x,y,z", "--raw", "s16le", "-o", "-").out;
    assert_true(flac.size == raw.out.size && 2 * whole.size == raw.out.size);
    for (size_t i = 0; i < raw.out.size / sizeof(float); i++) {
        assert_near(((float *)flac.data)[i], ((float *)raw.out.data)[i], 0x1p-22);
        assert_near(((int16_t *)whole.data)[i] / 32768.0, ((float *)raw.out.data)[i], 0x1p-15);
    }
}

TEST(a_stream_past_four_gibibytes_is_rf64) {
    int ends[2];
    make_pipe(ends);
    program writer =
        program_start(ARGUMENTS(CRTSCOPE, "gen", "gen:star", "--duration", "3600", "-o", "-"), -1, ends[1]);
    close(ends[1]);
    unsigned char header[44];
    assert_int_equal(read(ends[0], header, sizeof header), sizeof header);
    close(ends[0]);
    assert_int_equal(program_wait(&writer).status, 2);
    uint64_t sizes[3];
    memcpy(sizes, header + 20, sizeof sizes);
    assert_memory_equal(header, "RF64\xFF\xFF\xFF\xFFWAVEds64", 16);
    assert_int_equal(sizes[1], 8 * sizes[2]);
    assert_int_equal(sizes[2], 3600 * 192000);
}

TEST(a_preview_is_what_gen_emits_but_for_inversion) {
    scratch_bytes preview =
        assert_runs("trace", STAR, "--preset", "ideal", "--reconstruction", "hold", "-o", "-").out;
    assert_runs("gen", STAR, "-o", "star.wav");
    assert_same_bytes(
        assert_runs("trace", "star.wav", "--preset", "ideal", "--reconstruction", "hold", "-o", "-").out,
        preview);
    assert_same_bytes(
        assert_runs("trace", STAR, "--invert-x", "--preset", "ideal", "--reconstruction", "hold", "-o", "-")
            .out,
        preview);

    const float *plain =
        (float *)assert_runs("gen", STAR, "--channels=x,y,z", "--raw=f32le", "-o", "-").out.data;
    const float *mirrored = (float *)assert_runs("gen", STAR, "--invert-x", "--invert-z",
                                                 "--channels=z,-,y,x", "--raw=f32le", "-o", "-")
                                .out.data;
    for (int i = 0; i < 4800; i++, plain += 3, mirrored += 4)
        assert_true(mirrored[0] == 1 - plain[2] && mirrored[1] == 0 && mirrored[2] == plain[1] &&
                    mirrored[3] == -plain[0]);
}

TEST(hold_0_freezes_the_start) {
    assert_same_bytes(assert_runs("gen", STAR, "--spin", "1", "--hold", "0", "--start", "2.5", "-o", "-").out,
                      assert_runs("gen", STAR, "-o", "-").out);
}

TEST(flicker_and_lost_detail_are_warned_of) {
    assert_contains(assert_runs("gen", STAR, "--refresh", "20", "-o", "-").said,
                    "will flicker at 20 redraws");
    assert_contains(assert_runs("gen", STAR, "--refresh", "5000", "-o", "-").said, "detail is lost above");
}

TEST(what_cannot_apply_is_refused) {
    write_spiral("in.wav", 0.1, 2);
    assert_refused("--level applies to scenes", "trace", "in.wav", "--level", "1", "-o", "-");
    assert_refused("--text does not apply to gen:star", "render", STAR, "--text", "a", "-o", "x.png");
    assert_refused("--refresh and --beam-speed", "gen", STAR, "--refresh", "50", "--beam-speed", "9", "-o",
                   "-");
    assert_refused("did you mean gen:star", "gen", "star", "-o", "-");
    assert_refused("either --play, or -o", "gen", STAR);
    assert_refused("unknown format; expected x.wav, x.flac, x.ild,", "gen", STAR, "-o", "x.mp3");
    assert_refused("--raw writes no header", "gen", STAR, "--raw", "f32le", "-o", "x.wav");
    assert_refused("--device applies to --play", "gen", STAR, "--device", "a", "-o", "x.wav");
    assert_refused("would fill the disk", "gen", "gen:star", "--endless", "-o", "x.wav");
    assert_refused("whole number", "gen", STAR, "--rate", "8000.5", "-o", "x.wav");
    assert_refused("multiple of 10 Hz", "gen", STAR, "--rate", "88201", "-o", "x.flac");
    assert_refused("FLAC holds at most", "gen", STAR, "--rate", "1MHz", "-o", "x.flac");
    assert_refused("missing.svg: ", "gen", "missing.svg", "-o", "x.wav");
    assert_int_equal(scratch_count(), 1);
}

TEST(a_scene_option_shares_its_name_with_no_other_flag) {
    for (const crt_command *command = crt_commands; command->name; command++)
        for (const crt_option_table *const *table = command->options; *table; table++)
            for (const crt_param *row = crt_scene_table; *table != &crt_scene_flags && row->key; row++)
                assert_false(crt_params_find((*table)->rows, row->key) ||
                             (row->both && crt_params_find((*table)->rows, row->both)));
}

TEST(the_drawer_inverts_what_is_heard_and_not_what_is_seen) {
    static crt_panel panel;
    static crt_scene_controls controls;
    static float frames[4800][4];
    crt_request request = {.scene = crt_scene_defaults()};
    crt_wired_source input;
    assert_true(crt_wired_source_open("gen:function", &request, &input, NULL));
    crt_scene_controls_attach(&controls, &panel, input.source, "gen:function", &request.scene);
    const crt_drawer_table *table = &panel.drawer.tables[1];
    assert_null(crt_params_find(table->rows, "spin"));
    assert_true(crt_params_set(table->rows, table->fields, "invert-x", "on", NULL));
    crt_scene_controls_follow(&controls, &panel);
    assert_true(crt_params_set(table->rows, table->fields, "frequency", "1MHz", NULL));
    crt_scene_controls_follow(&controls, &panel);
    assert_contains(panel.message.text, "needs a --rate above");
    assert_near(controls.options.waves[0].frequency_hz, 1000, 0);

    assert_int_equal(input.source->read(input.source, frames[0], 4800, NULL), 4800);
    const float *frame = frames[4608]; /* A whole number of cycles in. */
    assert_near(frame[input.signal.wiring.channel[CRT_ROLE_X]], 0.9, 1e-6);
    assert_near(frame[input.heard[0]], -0.9, 1e-6);
    input.source->close(input.source);
}

TEST(play_fades_in_to_a_moderate_level_and_plays_to_the_end) {
    crt_source *heard = crt_capture_open("monitor", &(crt_capture_options){0}, NULL);
    assert_non_null(heard);
    program player = program_start(
        ARGUMENTS(CRTSCOPE, "gen", "gen:circle", "--play", "--device", "loop", "--duration", "0.4"), -1, -1);
    float frame[2] = {0}, first = 0, top = 0;
    int loud = 0;
    for (int i = 0, quiet = 0; quiet < 24000; i++) {
        assert_true(i < 30 * 48000 && heard->read(heard, frame, 1, NULL) == 1);
        float radius = hypotf(frame[0], frame[1]);
        first = first > 0 ? first : radius;
        top = fmaxf(top, radius);
        loud += radius > 0.25F;
        quiet += loud > 0 && !(radius > 0.25F);
    }
    program_succeeded(program_wait(&player));
    assert_below(first, 0.05);
    assert_near(top, 0.5, 1e-3);
    assert_near(loud / 48000.0, 0.4, 0.05);
    heard->close(heard);
    assert_contains(crtscope("gen", "gen:circle", "--play", "--device", "absent").said, "absent");
    /* The scene is made at the device's own rate, in whatever letter case that is named. */
    assert_refused("not 48 kHz", "gen", "gen:function", "--frequency", "30k", "--play", "--device", "LOOP",
                   "--duration", "0.1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(every_format_holds_the_same_samples),
        scratch_test(a_stream_past_four_gibibytes_is_rf64),
        scratch_test(a_preview_is_what_gen_emits_but_for_inversion),
        scratch_test(hold_0_freezes_the_start),
        scratch_test(flicker_and_lost_detail_are_warned_of),
        scratch_test(what_cannot_apply_is_refused),
        cmocka_unit_test(a_scene_option_shares_its_name_with_no_other_flag),
        cmocka_unit_test(the_drawer_inverts_what_is_heard_and_not_what_is_seen),
        sound_server_test(play_fades_in_to_a_moderate_level_and_plays_to_the_end)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
