/* `crtscope lesson`: its pages, and its window's work with the CPU renderer in place of the window. */
#include "app/arguments.h"
#include "app/window/classroom.h"
#include "platform/clock.h"
#include "render/cpu/cpu_renderer.h"
#include "tests/support/check.h"
#include "tests/support/program.h"

static const double PATIENCE_S = 60;
static crt_session session;

TEST(a_handout_holds_pictures_plots_and_escaped_text) {
    const char *text = "# <b>Mine</b>\n## A & B\nmode = a\nturn x-amplitude = 0.2 to 0.6\n"
                       "measure = Height\nunit = div\npredict = 10 * x_amplitude\nobserve = height\n";
    scratch_write("mine.md", text, strlen(text));
    program_succeeded(crtscope("lesson", "mine.md", "--export", "out"));
    const char *page = scratch_read("out/mine.html").data;
    assert_contains(page, "<h1>&lt;b&gt;Mine&lt;/b&gt;</h1>");
    assert_contains(page, "data:image/png;base64,");
    assert_contains(page, "<svg class=\"plot\"");
    assert_contains(page, "<th>0.4</th><td class=\"first\">4 div</td><td>4 div</td>");
}

TEST(the_key_has_the_answers_and_the_worksheet_does_not) {
    const char *text = "# U\n## S\npick x-frequency = 777Hz to 777.1Hz\n"
                       "measure = Pitch\nunit = Hz\npredict = x_frequency\nobserve = x_repeats\n";
    scratch_write("u.md", text, strlen(text));
    assert_string_equal(
        program_succeeded(crtscope("lesson", "u.md", "--seed", "5", "--students", "2")).out.data,
        "Seed\tPitch\n5\t777 Hz\n6\t777 Hz\n");
    program_succeeded(crtscope("lesson", "u.md", "--students", "2", "--export", "."));
    assert_contains(scratch_read("u-answers.html").data, "<th>2</th><td class=\"first\">777 Hz");
    assert_contains(scratch_read("u-2.html").data, "--seed 2");
    assert_null(strstr(scratch_read("u-2.html").data, "777 Hz"));
}

TEST(mistakes_are_explained) {
    assert_contains(crtscope("lesson", "dampng", "--export", "out").said, "damping");
    assert_contains(crtscope("lesson", "--export", "out").said, "need a lesson's NAME");
    assert_contains(crtscope("lesson", "6", "--students", "3").said, "damping is the same for everyone");
    assert_int_equal(scratch_count(), 0);
    assert_contains(program_succeeded(crtscope("list", "lessons")).out.data, "7. Euler");
}

static void step(void) {
    bool exposed;
    crt_error err;
    if (!crt_session_step(&session, (crt_display){{800, 600}, 1, 20}, &exposed, &err))
        fail_msg("%s", err.text);
}

#define step_until(condition)                                                                                \
    for (double limit_s = crt_clock_now_s() + PATIENCE_S; step(), !(condition); crt_clock_sleep(0.02))       \
    assert_below(crt_clock_now_s(), limit_s)

static crt_classroom *enter(const char *name) {
    crt_invocation invocation;
    assert_true(crt_arguments_parse(2, (char *const *)ARGUMENTS("lesson", name), &invocation, NULL));
    crt_params_reset(crt_view_options.rows, &invocation.request);
    invocation.request.lesson.wanted = true;
    assert_true(crt_session_start(&session, &invocation.request, NULL));
    assert_non_null(session.engine.renderer = crt_cpu_renderer_create(crt_cpu_defaults(), NULL));
    step_until(session.engine.player);
    return session.classroom;
}

static int leave(void **state) {
    (void)state;
    crt_session_release(&session);
    if (session.engine.renderer)
        session.engine.renderer->destroy(session.engine.renderer);
    memset(&session, 0, sizeof session);
    return 0;
}

static void press(int key) {
    crt_session_handle(&session, (crt_event){CRT_EVENT_KEY, .key = key});
    step();
}

static void scroll_on(const void *owner, float notches) {
    const crt_ui *ui = &session.panel.ui;
    const crt_target *target = ui->targets.items;
    while (target->widget.owner != owner)
        assert_true(++target < ui->targets.items + ui->targets.count);
    float x = crt_rect_mid_x(target->area) * ui->canvas.scale,
          y = crt_rect_mid_y(target->area) * ui->canvas.scale;
    assert_above(y, crt_rect_bottom(session.panel.screen_px));
    crt_session_handle(&session, (crt_event){CRT_EVENT_MOVE, .at_px = {x, y}});
    crt_session_handle(&session, (crt_event){CRT_EVENT_SCROLL, .scroll = notches});
}

TEST(the_card_turns_the_source_and_its_figures_follow) {
    crt_classroom *room = enter("lissajous");
    press(CRT_KEY_RIGHT);
    press(CRT_KEY_RIGHT);
    const crt_result *lag = room->results.of;
    step_until(fabs(lag->measured - 45) < 0.1);
    scroll_on(&room->rows[0], 100);
    double wanted_deg = atan(CRT_TAU * 2000 * 1e-3) * 360 / CRT_TAU;
    step_until(fabs(lag->measured - wanted_deg) < 0.1);
    assert_true(crt_result_agrees(lag));
    step_until(fabs(session.panel.readings.measures.phase_deg + wanted_deg) < 0.1);
}

TEST(a_fast_source_stays_in_slow_motion) {
    crt_classroom *room = enter("reading");
    for (int i = 0; i < 3; i++)
        press(CRT_KEY_RIGHT);
    step_until(crt_result_agrees(room->results.of));
    session.panel.transport.speed = 1;
    step();
    assert_near(session.panel.readings.rate_hz, 20e6, 0);
    assert_near(session.panel.transport.speed, 0.01, 1e-9);
}

TEST(an_unknown_signal_is_hidden_until_it_has_gone) {
    crt_classroom *room = enter("unknown");
    assert_true(session.panel.readouts_hidden);
    assert_null(session.panel.drawer.tables[1].rows);
    assert_true(isnan(room->results.of->predicted));
    press(CRT_KEY_LEFT);
    step_until(!session.panel.readouts_hidden);
    assert_string_equal(session.panel.readings.source_name.text, CRT_DEFAULT_SOURCE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_handout_holds_pictures_plots_and_escaped_text),
        scratch_test(the_key_has_the_answers_and_the_worksheet_does_not),
        scratch_test(mistakes_are_explained),
        cmocka_unit_test_teardown(the_card_turns_the_source_and_its_figures_follow, leave),
        cmocka_unit_test_teardown(a_fast_source_stays_in_slow_motion, leave),
        cmocka_unit_test_teardown(an_unknown_signal_is_hidden_until_it_has_gone, leave),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
