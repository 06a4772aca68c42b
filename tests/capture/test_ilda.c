/* ILDA files: every kind of section, the faults that files have, and a write followed by a read. */
#include "capture/ilda/ilda.h"
#include "capture/ilda/writer.h"
#include "tests/support/check.h"

#include <stdlib.h>

enum { BLANKED = 0x40, LAST = 0x80, WIDTH = CRT_ILDA_CHANNEL_COUNT };

static struct {
    uint8_t bytes[4096];
    size_t size;
} file;

#define put(...) put_bytes((const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__}))
static void put_bytes(const void *bytes, size_t size) {
    memcpy(file.bytes + file.size, bytes, size);
    file.size += size;
}

static void put_header(uint8_t format, uint8_t count) {
    put('I', 'L', 'D', 'A', 0, 0, 0, format);
    put_bytes("a name  its firm", 16);
    put(0, count, 0, 0, 0, 0, 0, 0);
}

static void put_dot(uint8_t index) {
    put_header(1, 1);
    put(0, 0, 0, 0, LAST, index);
}

/* These empty the file. */
static crt_source *parse(crt_error *err) {
    size_t size = file.size;
    file.size = 0;
    return crt_ilda_parse((const char *)file.bytes, size, 0, err);
}

static void assert_refusal(const char *part) {
    crt_error err;
    assert_null(parse(&err));
    assert_contains(err.text, part);
}

/* Returns the point's Y. */
static float assert_next(crt_source *source, double x, int colour) {
    float point[WIDTH];
    assert_int_equal(source->read(source, point, 1, NULL), 1);
    assert_near(point[0], x, 1e-4);
    for (int part = 0; part < 3; part++)
        assert_near(255 * point[2 + part], colour >> (16 - 8 * part) & 255, 1e-3);
    return point[1];
}

TEST(every_format_of_point_is_read_with_no_end_header) {
    put_header(0, 2);
    put(0x40, 0, 0x80, 0, 1, 2, 0, 24, 0x7F, 0xFF, 0, 0, 1, 2, BLANKED | LAST, 24);
    put_header(1, 1);
    put(0xC0, 0, 0, 0, LAST, 40);
    put_header(4, 1);
    put(0x20, 0, 0, 0, 9, 9, LAST, 1, 2, 3);
    put_header(5, 2);
    put(0, 0, 0x40, 0, 0, 4, 5, 6, 0, 0, 0, 0, BLANKED, 255, 255, 255);
    crt_source *source = parse(NULL);
    assert_int_equal(source->length_frames, 6);
    assert_near(source->rate_hz, 30000, 0);
    assert_near(assert_next(source, 0.5, 0x00FF00), -1, 0);
    assert_next(source, 1, 0);
    assert_next(source, -0.5, 0x0000FF);
    assert_next(source, 0.25, 0x030201);
    assert_near(assert_next(source, 0, 0x060504), 0.5, 1e-4);
    assert_next(source, 0, 0);
    assert_int_equal(source->read(source, (float[WIDTH]){0}, 1, NULL), 0);
    assert_int_equal(source->seek(source, 99, NULL), 6);
    assert_int_equal(source->seek(source, 3, NULL), 3);
    assert_next(source, 0.25, 0x030201);
    assert_string_equal(source->notice.text, "");
    source->close(source);
}

TEST(the_default_palette_is_the_standards) {
    const int known[][2] = {{0, 0xFF0000},  {15, 0xFFF000}, {16, 0xFFFF00}, {17, 0xE0FF00}, {25, 0x00FF24},
                            {26, 0x00FF49}, {31, 0x00FFFF}, {32, 0x00E3FF}, {33, 0x00C6FF}, {39, 0x001CFF},
                            {47, 0xE000FF}, {55, 0xFFE0FF}, {56, 0xFFFFFF}, {63, 0xFF2020}, {200, 0xFFFFFF}};
    for (size_t i = 0; i < CRT_COUNT(known); i++)
        put_dot((uint8_t)known[i][0]);
    crt_source *source = parse(NULL);
    for (size_t i = 0; i < CRT_COUNT(known); i++)
        assert_next(source, 0, known[i][1]);
    source->close(source);
}

TEST(a_palette_lasts_and_format_3_colours_one_frame) {
    put_header(2, 2);
    put(1, 2, 3, 4, 5, 6);
    put_dot(1);
    put_header(3, 1);
    put(7, 8, 9);
    put_dot(1);
    put('I', 'L', 'D', 'A', 0, 0, 0, 3, 0, 0, 0, 7, 0, 0, 0, 1, 10, 11, 12);
    put_dot(1);
    put_dot(0);
    put_dot(2);
    crt_source *source = parse(NULL);
    const int colours[] = {0x040506, 0x070809, 0x0A0B0C, 0x010203, 0xFFFFFF};
    for (size_t i = 0; i < CRT_COUNT(colours); i++)
        assert_next(source, 0, colours[i]);
    source->close(source);
}

TEST(one_frame_is_drawn_for_ever_whatever_follows_its_end) {
    put_header(1, 2);
    put(0x40, 0, 0, 0, 0, 0, 0xC0, 0, 0, 0, LAST, 24);
    put_header(1, 0);
    put_bytes("junk", 4);
    put_dot(0);
    crt_source *source = parse(NULL);
    assert_true(crt_source_is_endless(source));
    assert_int_equal(source->seek(source, 1000001, NULL), 1000001);
    assert_next(source, -0.5, 0x00FF00);
    assert_next(source, 0.5, 0xFF0000);
    assert_string_equal(source->notice.text, "");
    source->close(source);
}

TEST(whole_frames_survive_damage_which_is_named) {
    put_dot(0);
    put_header(1, 0);
    put_header(9, 1);
    put_dot(24);
    put_header(5, 3);
    put(0, 0, 0, 0, 0, 1, 1, 1);
    crt_source *source = parse(NULL);
    assert_int_equal(source->length_frames, 2);
    assert_contains(source->notice.text, "byte 70: a section has format 9");
    source->close(source);
}

TEST(a_refusal_names_its_cause) {
    assert_refusal("is empty");
    put_bytes("RIFF....WAVE", 12);
    assert_refusal("not an ILDA file");
    put('I', 'L', 'D', 'A', 0, 0, 0, 1, 0);
    assert_refusal("ends inside a header");
    put_header(0, 0);
    assert_refusal("no frame");
    put_header(5, 200);
    put(0, 0, 0, 0, 0, 1, 1, 1);
    assert_refusal("lists 200 points, but the file holds only 1");
}

TEST(random_frames_survive_a_write_and_a_read) {
    enum { COUNT = 600 };
    static float sent[COUNT * WIDTH], got[COUNT * WIDTH];
    uint64_t seed = 8;
    for (int i = 0; i < COUNT * WIDTH; i++)
        sent[i] =
            (float)(i % WIDTH < 2 ? random_between(&seed, -1, 1) : fmax(random_between(&seed, -1, 1), 0));
    crt_ilda_writer writer = {0}, again = {0};
    for (size_t frame = 0; frame < 2; frame++)
        assert_true(crt_ilda_add_frame(&writer, sent + frame * 300 * WIDTH, 300, NULL));
    assert_true(crt_ilda_finish(&writer, NULL));
    assert_int_equal(writer.bytes.count, 3 * 32 + 8 * COUNT);
    assert_memory_equal(writer.bytes.items + 32 + 2400 + 24, "\1\x2C\0\1\0\2", 6);
    assert_true(writer.bytes.items[32 + 299 * 8 + 4] & LAST);

    crt_source *source = crt_ilda_parse((char *)writer.bytes.items, writer.bytes.count, 0, NULL);
    assert_int_equal(source->read(source, got, COUNT, NULL), COUNT);
    for (int i = 0; i < COUNT * WIDTH; i++)
        assert_near(got[i], sent[i], i % WIDTH < 2 ? 0.51 / 32767 : 0.51 / 255);
    for (size_t frame = 0; frame < 2; frame++)
        assert_true(crt_ilda_add_frame(&again, got + frame * 300 * WIDTH, 300, NULL));
    assert_true(crt_ilda_finish(&again, NULL));
    assert_memory_equal(again.bytes.items, writer.bytes.items, writer.bytes.count);
    source->close(source);
    free(writer.bytes.items);
    free(again.bytes.items);
}

TEST(the_writer_keeps_to_the_formats_counts) {
    const float dark[WIDTH] = {0};
    crt_ilda_writer writer = {0};
    crt_error err;
    assert_false(crt_ilda_add_frame(&writer, dark, 65536, &err));
    assert_contains(err.text, "65536 points");
    while (crt_ilda_add_frame(&writer, dark, 1, &err))
        continue;
    assert_int_equal(writer.frame_count, 65535);
    assert_int_equal(writer.bytes.items[32 + 4], BLANKED | LAST);
    free(writer.bytes.items);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_of_point_is_read_with_no_end_header),
        cmocka_unit_test(the_default_palette_is_the_standards),
        cmocka_unit_test(a_palette_lasts_and_format_3_colours_one_frame),
        cmocka_unit_test(one_frame_is_drawn_for_ever_whatever_follows_its_end),
        cmocka_unit_test(whole_frames_survive_damage_which_is_named),
        cmocka_unit_test(a_refusal_names_its_cause),
        cmocka_unit_test(random_frames_survive_a_write_and_a_read),
        cmocka_unit_test(the_writer_keeps_to_the_formats_counts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
