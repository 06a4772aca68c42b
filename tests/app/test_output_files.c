#include "tests/app/fixtures.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define BRIEF_TRACE "trace", "gen:clock", "--duration", "1ms"

static const char precious[] = "precious";

static void write_precious(const char *name) {
    scratch_write(name, precious, strlen(precious));
}

static void assert_kept(const char *name, int file_count) {
    assert_string_equal(scratch_read(name).data, precious);
    assert_int_equal(scratch_count(), file_count);
}

TEST(bad_input_keeps_the_old_output) {
    write_precious("old.png");
    scratch_write("empty.wav", "", 0);
    scratch_write("page.wav", "<html>Not found</html>", 22);
    assert_refused("absent.wav", "render", "absent.wav", "-o", "old.png");
    assert_refused("empty.wav", "render", "empty.wav", "-o", "old.png");
    assert_refused("page.wav", "render", "page.wav", "-o", "old.png");
    assert_kept("old.png", 3);
}

TEST(an_unwritable_output_is_refused_before_the_source_is_opened) {
    assert_int_equal(mkdir("folder.png", 0700), 0);
    assert_int_equal(symlink("loop.csv", "loop.csv"), 0);
    assert_refused("cannot write missing/a.png", "render", "absent.wav", "-o", "missing/a.png");
    assert_refused("cannot write missing/0.png", "render", "absent.wav", "-o", "missing/%d.png");
    assert_refused("cannot write folder.png", "render", "absent.wav", "-o", "folder.png");
    assert_refused("cannot write loop.csv", "trace", "absent.wav", "-o", "loop.csv");
}

TEST(the_input_is_never_overwritten) {
    write_precious("in.csv");
    assert_int_equal(symlink("in.csv", "link.png"), 0);
    assert_refused("it is the input", "trace", "in.csv", RAW_STEREO, "-o", "./in.csv");
    assert_refused("it is the input", "render", "in.csv", RAW_STEREO, "-o", "link.png");
    int input = open("in.csv", O_RDONLY);
    program running = program_start(ARGUMENTS(CRTSCOPE, "trace", "-", RAW_STEREO, "-o", "in.csv"), input, -1);
    check_refused(program_wait(&running), "it is the input");
    close(input);
    assert_kept("in.csv", 2);
}

TEST(no_other_file_that_is_read_is_overwritten) {
    static const char preset[] = "glow = 0\n", profile[] = "x-gain = 1dB\n", lesson[] = "# T\n## S\nText\n";
    scratch_write("preset", preset, strlen(preset));
    scratch_write("profile", profile, strlen(profile));
    scratch_write("lesson.html", lesson, strlen(lesson));
    assert_int_equal(symlink("preset", "0.png") || link("profile", "profile.csv"), 0);
    assert_refused("it is the input", "render", "gen:circle", "--preset", "preset", "-o", "%d.png");
    assert_refused("it is the input", BRIEF_TRACE, "--profile", "profile", "-o", "profile.csv");
    assert_refused("it is the input", "gen", "gen:circle", "--compensate", "profile", "--raw", "s16le", "-o",
                   "profile");
    assert_refused("it is the input", "compare", "gen:circle", "preset", "-o", "0.png");
    assert_refused("it is the input", "lesson", "lesson.html", "--export", ".");
    assert_string_equal(scratch_read("preset").data, preset);
    assert_string_equal(scratch_read("profile").data, profile);
    assert_string_equal(scratch_read("lesson.html").data, lesson);
}

TEST(one_file_is_not_two_outputs) {
    assert_int_equal(symlink("new", "link"), 0);
    assert_refused("two outputs", "loopback", "analyse", "absent.wav", "--junit", "link", "--report",
                   "./new");
}

TEST(a_file_of_the_wrong_kind_is_told_what_to_do) {
    write_spiral("song.wav", 0.01, 2);
    scratch_write("show.ild", "ILDA", 4);
    scratch_write("sheet.xlsx", "PK", 2);
    assert_refused("song.wav is no scene; gen makes a signal from", "gen", "song.wav");
    assert_refused("show.ild is a laser show", "gen", "show.ild", "-o", "x.wav");
    assert_refused("absent.wav: No such file", "gen", "absent.wav", "-o", "x.wav");
    assert_refused("saved as CSV", "render", "sheet.xlsx", "-o", "x.png");
    assert_refused("did you mean gen:clock?", "render", "clock", "-o", "x.png");
}

static mode_t mode_of(const char *name) {
    struct stat status;
    assert_int_equal(lstat(name, &status), 0);
    return status.st_mode;
}

TEST(modes_and_links_survive) {
    umask(027);
    assert_int_equal(mkdir("folder", 0700), 0);
    write_precious("folder/old");
    assert_int_equal(
        chmod("folder/old", 0604) || symlink("old", "folder/link.csv") || symlink("new", "dangling.csv"), 0);
    assert_runs(BRIEF_TRACE, "-o", "folder/link.csv");
    assert_runs(BRIEF_TRACE, "-o", "dangling.csv");
    assert_true(S_ISLNK(mode_of("folder/link.csv")) && S_ISLNK(mode_of("dangling.csv")));
    assert_contains(scratch_read("folder/old").data, "t_s");
    assert_int_equal(mode_of("folder/old") & 0777, 0604);
    assert_int_equal(mode_of("new") & 0777, 0640);
}

TEST(streams_are_written_directly) {
    assert_int_equal(mkfifo("fifo", 0600), 0);
    program reader = program_start(ARGUMENTS("cat", "fifo"), -1, -1);
    assert_runs(BRIEF_TRACE, "-o", "fifo");
    assert_contains(program_wait(&reader).out.data, "t_s");
    assert_true(S_ISFIFO(mode_of("fifo")));

    write_precious("log");
    int log = open("log", O_WRONLY | O_APPEND);
    program appender = program_start(ARGUMENTS(CRTSCOPE, BRIEF_TRACE, "-o", "/dev/stdout"), -1, log);
    program_succeeded(program_wait(&appender));
    close(log);
    assert_contains(scratch_read("log").data, "precioust_s");
}

/* A limit on the size of files makes writes fail as a full disk does. */
#define crtscope_with_little_room(...)                                                                       \
    program_run(ARGUMENTS("prlimit", "--fsize=4096", CRTSCOPE, __VA_ARGS__))

TEST(a_failed_write_keeps_the_old_output) {
    write_precious("old.csv");
    write_precious("old.png");
    check_refused(crtscope_with_little_room("trace", "gen:clock", "-o", "old.csv"), "cannot write old.csv");
    check_refused(crtscope_with_little_room("render", "gen:clock", "--size", "200x200", "--at", "0.05", "-o",
                                            "old.png"),
                  "cannot write old.png");
    assert_kept("old.csv", 2);
    assert_kept("old.png", 2);
    assert_int_equal(symlink("/dev/full", "full.flac") || symlink("/dev/full", "full.mp4"), 0);
    assert_refused("full.flac: No space left", "gen", "gen:circle", "-o", "full.flac");
    assert_refused("full.mp4: No space left", "render", "gen:circle", SMALL, "-o", "full.mp4");
}

TEST(a_closed_pipe_is_an_error) {
    int ends[2];
    make_pipe(ends);
    close(ends[0]);
    program running = program_start(ARGUMENTS(CRTSCOPE, "trace", "gen:clock", "-o", "-"), -1, ends[1]);
    check_refused(program_wait(&running), "cannot write standard output");
    close(ends[1]);
}

TEST(a_report_is_saved_whatever_becomes_of_the_results) {
    write_spiral("heard.wav", 0.1, 2);
    const char *const *analyse = ARGUMENTS(CRTSCOPE, "loopback", "analyse", "heard.wav", "--junit", "j.xml");
    int ends[2], full = open("/dev/full", O_WRONLY);
    make_pipe(ends);
    close(ends[0]);
    program running = program_start(analyse, -1, full);
    check_refused(program_wait(&running), "standard output: No space left");
    assert_contains(scratch_read("j.xml").data, "<failure");
    running = program_start(analyse, -1, ends[1]);
    assert_int_equal(program_wait(&running).status, 1);
    close(ends[1]);
    close(full);
}

TEST(raw_frames_are_not_sent_to_a_terminal) {
    int terminal = posix_openpt(O_RDWR | O_NOCTTY);
    assert_true(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
    int screen = open(ptsname(terminal), O_WRONLY | O_NOCTTY);
    program running = program_start(ARGUMENTS(CRTSCOPE, "render", "gen:clock", "-o", "-"), -1, screen);
    check_refused(program_wait(&running), "terminal");
    close(screen);
    close(terminal);
}

TEST(an_interrupt_ends_a_blocked_read_and_leaves_no_litter) {
    static const char more_than_a_pipe_holds[1 << 21] = {0};
    const int signals[] = {SIGINT, SIGTERM};
    write_precious("old.csv");
    for (int i = 0; i < 2; i++) {
        int ends[2];
        make_pipe(ends);
        program running =
            program_start(ARGUMENTS(CRTSCOPE, "trace", "-", RAW_STEREO, "-o", "old.csv"), ends[0], -1);
        close(ends[0]);
        assert_true(write(ends[1], more_than_a_pipe_holds, sizeof more_than_a_pipe_holds) > 0);
        assert_int_equal(scratch_count(), 2);
        kill(running.id, signals[i]);
        assert_int_equal(program_wait(&running).status, 128 + signals[i]);
        close(ends[1]);
        assert_kept("old.csv", 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(bad_input_keeps_the_old_output),
        scratch_test(an_unwritable_output_is_refused_before_the_source_is_opened),
        scratch_test(the_input_is_never_overwritten),
        scratch_test(no_other_file_that_is_read_is_overwritten),
        scratch_test(one_file_is_not_two_outputs),
        scratch_test(a_file_of_the_wrong_kind_is_told_what_to_do),
        scratch_test(modes_and_links_survive),
        scratch_test(streams_are_written_directly),
        scratch_test(a_failed_write_keeps_the_old_output),
        scratch_test(a_closed_pipe_is_an_error),
        scratch_test(a_report_is_saved_whatever_becomes_of_the_results),
        scratch_test(raw_frames_are_not_sent_to_a_terminal),
        scratch_test(an_interrupt_ends_a_blocked_read_and_leaves_no_litter),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
