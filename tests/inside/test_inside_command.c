/* `render --inside`, through the real program and OpenGL. */
#include "tests/app/fixtures.h"

#include <png.h>

enum { WIDTH = 620, HEIGHT = 560, TUBE_ROWS = 290 };

#define INSIDE "--inside", "--preset", "ideal", "--size", "620x560"

typedef struct patch {
    double count, x, y;
} patch;

/* Where one of red, green and blue stands out in the tube's part of a picture. */
static patch find(const char *name, int primary) {
    static uint8_t pixels[HEIGHT][WIDTH][3];
    png_image image = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_file(&image, name) && image.width == WIDTH &&
                image.height == HEIGHT);
    assert_true(png_image_finish_read(&image, NULL, pixels, 0, NULL));
    patch sum = {0};
    for (int y = 0; y < TUBE_ROWS; y++)
        for (int x = 0; x < WIDTH; x++) {
            const uint8_t *rgb = pixels[y][x];
            if (rgb[primary] > 50 + CRT_MAX(rgb[(primary + 1) % 3], rgb[(primary + 2) % 3]))
                sum = (patch){sum.count + 1, sum.x + x, sum.y + y};
        }
    assert_above(sum.count, 10);
    return (patch){sum.count, sum.x / sum.count, sum.y / sum.count};
}

TEST(the_screen_shows_the_phosphor_the_right_way_round) {
    write_spiral("in.wav", 0.2, 2);
#define FACING "render", "in.wav", INSIDE, "--volts-div", "1", "--camera-yaw", "90", "--camera-pitch", "0"
    assert_runs(FACING, "--a-position", "2", "--b-position", "2", "-o", "high.png");
    patch trace = find("high.png", 1);
    assert_above(trace.x, WIDTH / 2.0 + 30);
    assert_below(trace.y, TUBE_ROWS / 2.0 - 30);
}

TEST(the_beam_goes_towards_the_positive_plate) {
    write_spiral("in.wav", 0.2, 2);
#define SIDE "render", "in.wav", INSIDE, "--coupling", "gnd", "--camera-yaw", "0", "--camera-zoom", "6"
    assert_runs(SIDE, "--b-position", "3", "-o", "up.png");
    assert_runs(SIDE, "--b-position", "-3", "-o", "down.png");
    assert_below(find("up.png", 0).y + 30, find("down.png", 0).y);
}

TEST(slow_motion_gives_a_frame_for_each_step_and_no_two_alike) {
    enum { FRAME_BYTES = 4 * 160 * 120 };
    write_spiral("in.wav", 0.2, 2);
    program_result run = assert_runs("render", "in.wav", "--inside", "--size", "160x120", "--start", "0.1",
                                     "--duration", "3ms", "--speed", "0.01", "--fps", "10", "-o", "-");
    assert_int_equal(run.out.size, 3 * FRAME_BYTES);
    assert_memory_not_equal(run.out.data, run.out.data + FRAME_BYTES, FRAME_BYTES);
}

TEST(what_it_cannot_do_is_refused) {
    assert_refused("with --inside use .png", "render", "gen:clock", "--inside", "-o", "x.pfm");
    assert_refused("OpenGL", "render", "gen:clock", "--inside", "--renderer", "cpu", "-o", "x.png");
    assert_refused("camera-pitch", "render", "gen:clock", "--inside", "--camera-pitch", "120", "-o", "x.png");
    assert_int_equal(scratch_count(), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(the_screen_shows_the_phosphor_the_right_way_round),
        scratch_test(the_beam_goes_towards_the_positive_plate),
        scratch_test(slow_motion_gives_a_frame_for_each_step_and_no_two_alike),
        scratch_test(what_it_cannot_do_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
