#include "tests/app/fixtures.h"

#include <stdio.h>
#include <stdlib.h>

/* At 1 GS/s: a step in the middle of channel 1, and one sample's glitch a quarter into channel 2. */
static void write_event(int count) {
    FILE *file = fopen("event.csv", "w");
    fputs("Time (ns),CH1,CH2\n", file);
    for (int i = 0; i < count; i++)
        fprintf(file, "%d,%d,%d\n", i, i >= count / 2, i == count / 4);
    assert_int_equal(fclose(file), 0);
}

static double light_s(const char *name, int from_row, int to_row) {
    scratch_bytes file = scratch_read(name);
    float pixels[SIDE_PX * SIDE_PX];
    memcpy(pixels, file.data + file.size - sizeof pixels, sizeof pixels);
    double sum = 0;
    for (int i = from_row * SIDE_PX; i < to_row * SIDE_PX; i++)
        sum += pixels[i];
    return sum;
}

TEST(a_single_event_stands_still_at_full_brightness) {
    for (int count = 100; count <= 100000; count *= 10) {
        write_event(count);
        assert_runs("render", "event.csv", SMALL, "--view-width", "12", "--phosphor", "none", "-o", "a.pfm");
        assert_near(60 * light_s("a.pfm", 0, SIDE_PX), 1, 0.01);
        assert_near(60 * light_s("a.pfm", 0, SIDE_PX / 2), 0.5, 0.01); /* A trace in each half. */
        assert_runs("render", "event.csv", SMALL, "--view-width", "12", "--phosphor", "none", "--at", "7.013",
                    "-o", "b.pfm");
        for (int row = 0; row < SIDE_PX; row++)
            assert_near(light_s("b.pfm", row, row + 1), light_s("a.pfm", row, row + 1), 1e-6);
    }
}

TEST(a_colour_beam_reads_a_tables_colours) {
    const char table[] = "t,x,y,r,b\n0,-0.5,0,1,0\n1,0.5,0,1,0\n";
    scratch_write("red.csv", table, strlen(table));
    scratch_bytes frame =
        assert_runs("render", "red.csv", SMALL, "--colour-beam", "--mode", "xy", "--volts-div", "0.25",
                    "--position", "0", "--channels", "x,y,red,blue", "--duration", "0.1", "-o", "-")
            .out;
    const uint8_t *middle = (const uint8_t *)frame.data + 4 * (SIDE_PX / 2 * SIDE_PX + SIDE_PX / 2);
    assert_above(middle[0], 150);
    assert_below(middle[1], 60);
}

TEST(thinning_keeps_a_glitch) {
    write_event(100000);
    assert_runs("render", "event.csv", SMALL, "--mode", "b", "--volts-div", "0.3", "-o", "a.pfm");
    assert_above(light_s("a.pfm", SIDE_PX - 6, SIDE_PX), 1e-7);
}

static double last_y_div(program_result result) {
    const char *row = result.out.data + result.out.size - 2;
    while (*row != '\n')
        row--;
    return strtod(strchr(strchr(row, ',') + 1, ',') + 1, NULL);
}

TEST(flags_and_a_preset_files_values_win) {
    write_event(1000);
    const char preset[] = "a-volts-div = 0.5\nmode = a\n";
    scratch_write("mine.ini", preset, strlen(preset));
    assert_near(last_y_div(assert_runs("trace", "event.csv", "--mode", "a", "-o", "-")), 2.5, 1e-3);
    assert_near(last_y_div(assert_runs("trace", "event.csv", "--preset", "mine.ini", "-o", "-")), 2, 1e-3);
    assert_near(
        last_y_div(assert_runs("trace", "event.csv", "--preset", "mine.ini", "--volts-div", "1", "-o", "-")),
        1, 1e-3);
}

TEST(a_trace_draws_its_picture_again) {
    write_spiral("in.wav", 0.3, 2);
    assert_runs("trace", "in.wav", "--preset", "ideal", "--intensity", "0.5", "-o", "beam.csv");
    assert_runs("render", "in.wav", SMALL, "--intensity", "0.5", "-o", "a.pfm");
    assert_runs("render", "beam.csv", SMALL, "-o", "b.pfm");
    for (int row = 0; row < SIDE_PX; row++)
        assert_near(light_s("b.pfm", row, row + 1), light_s("a.pfm", row, row + 1), 1e-6);
}

TEST(a_txt_file_is_a_table_or_a_drawing_by_what_it_holds) {
    const char table[] = "Model\tX1\nTime\tCH1\n0\t0.25\n0.001\t0.25\n0.002\t0.25\n",
               drawing[] = " M0 0h9v9z";
    scratch_write("table.txt", table, strlen(table));
    scratch_write("drawing.txt", drawing, strlen(drawing));
    assert_contains(assert_runs("inspect", "table.txt", "--json", "--dc-limit", "1").out.data, "0.25");
    assert_runs("gen", "drawing.txt", "--duration", "0.1", "-o", "drawing.wav");
}

int main(void) {
    const struct CMUnitTest tests[] = {scratch_test(a_txt_file_is_a_table_or_a_drawing_by_what_it_holds),
                                       scratch_test(a_single_event_stands_still_at_full_brightness),
                                       scratch_test(a_colour_beam_reads_a_tables_colours),
                                       scratch_test(thinning_keeps_a_glitch),
                                       scratch_test(flags_and_a_preset_files_values_win),
                                       scratch_test(a_trace_draws_its_picture_again)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
