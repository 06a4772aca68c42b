#include "base/embedded.h"
#include "tests/svg/pictures.h"

#include <stdio.h>
#include <stdlib.h>

extern const crt_embedded_file example_files[];

#define SQUARE "<rect x='10' y='20' width='30' height='40'/>"

static void assert_refused(const char *text, const char *words) {
    crt_error err = {{0}};
    assert_null(crt_svg_parse(text, strlen(text), 0, &err));
    assert_contains(err.text, words);
}

TEST(exports_open_as_their_programs_write_them) {
    const char *files[] = {
        "\xEF\xBB\xBF<?xml version='1.0'?>\r\n<svg width='100' height='100'>" SQUARE "</svg>",
        "<?xml version='1.0' encoding='windows-1252'?><svg viewBox='0,0,100,100'><title>\x80</title>" SQUARE
        "</svg>",
        "<s:svg xmlns:s='http://www.w3.org/2000/svg' xmlns:i='urn:i' width='210mm' viewBox='0 0 100 "
        "100'><i:path d='M0 0h9v9'/><s:rect x='10' y='20' width='30' height='40'/></s:svg>",
        "<!DOCTYPE svg SYSTEM 'svg.dtd' [<!ENTITY ai 'urn:ai'>]><svg viewBox='0 0 100 "
        "100'><switch><foreignObject requiredExtensions='&ai;'/>" SQUARE "<circle r='9'/></switch></svg>",
        "<svg viewBox='0 0 100 100' fill='none'><rect width='99' height='99'/><g clip-path='url(#c)' "
        "fill='#000'>" SQUARE
        "</g><defs><clipPath id='c'><rect width='100' height='100'/></clipPath></defs></svg>"};
    for (size_t i = 0; i < CRT_COUNT(files); i++) {
        crt_svg *svg = open_text(files[i]);
        assert_box(picture_of(svg, 0), 10, 20, 40, 60);
        assert_string_equal(crt_svg_omissions(svg), "");
        assert_false(crt_svg_is_animated(svg));
        crt_svg_destroy(svg);
    }
}

TEST(a_drawing_without_a_size_is_fitted_in_any_encoding) {
    const char *files[] = {"<svg>" SQUARE "</svg>", "\n M10 20h30v40h-30z\r\n"};
    for (size_t i = 0; i < CRT_COUNT(files); i++) {
        assert_box(picture_of_document(files[i], 0), 12.5, 0, 87.5, 100);
        char wide[256] = "\xFF\xFE";
        for (size_t j = 0; files[i][j]; j++)
            wide[2 + 2 * j] = files[i][j];
        crt_svg *svg = crt_svg_parse(wide, 2 + 2 * strlen(files[i]), 0, NULL);
        assert_non_null(svg);
        assert_box(picture_of(svg, 0), 12.5, 0, 87.5, 100);
        crt_svg_destroy(svg);
    }
}

TEST(broken_files_say_where_and_why) {
    assert_refused("<svg>\n<g>\n  </svg>", "line 3, column 5: broken XML inside <g>: mismatched tag");
    assert_refused("<html/>", "starts with <html>, expected <svg>");
    assert_refused("M0 0\nL5 x", "line 2, column 4: broken path data");
    assert_refused(" \n", "empty");
    assert_refused("\x1F\x8B\x08", "gzip");
}

TEST(omissions_are_named_once_and_nothing_is_fetched) {
    crt_svg *svg =
        open_text("<!DOCTYPE svg [<!ENTITY x SYSTEM 'clock.svg'>]>" ROOT "&x;<image/><image/><script/>"
                  "<g filter='url(#f)'/><use href='clock.svg#dial'/></svg>");
    assert_string_equal(crt_svg_omissions(svg),
                        "the drawing leaves out scripts, images, filters, other files");
    assert_int_equal(picture_of(svg, 0).paths, 0);
    crt_svg_destroy(svg);
}

/* Each $ in the piece becomes its number, and each @ the next. */
static void assert_series_refused(const char *start, const char *piece, int count, const char *end,
                                  const char *words) {
    char *text = NULL;
    FILE *stream = open_memstream(&text, &(size_t){0});
    fputs(start, stream);
    for (int i = 0; i < count; i++)
        for (const char *at = piece; *at; at++)
            fprintf(stream, *at == '$' || *at == '@' ? "%d" : "%c",
                    *at == '$'   ? i
                    : *at == '@' ? i + 1
                                 : *at);
    fputs(end, stream);
    fclose(stream);
    assert_refused(text, words);
    free(text);
}

TEST(limits_refuse_what_would_explode) {
    assert_series_refused(ROOT, "<g>", 300, "", "deeper than the limit of 256");
    assert_series_refused(ROOT, "<use id='u$' href='#u@'/>", 300, "</svg>", "deeper than the limit of 256");
    assert_series_refused(ROOT, "<g id='u$'><use href='#u@'/><use href='#u@'/></g>", 40, "</svg>",
                          "limit of 1000000");
    assert_series_refused("<svg style='x:var(--25);--0:1;", "--@:var(--$) var(--$);", 25, "'/>",
                          "var() makes a value longer");
    assert_series_refused("<svg><style>", "g{", 40, "</style></svg>", "nested deeper than the limit of 32");
    assert_series_refused("<!DOCTYPE svg [<!ENTITY e0 'some long words'>", "<!ENTITY e@ '&e$;&e$;'>", 40,
                          "]><svg>&e40;</svg>", "amplification");
    assert_int_equal(picture_at("<g id='g'><line x2='9'/><use href='#g'/></g>", 0).paths, 1);
}

static void assert_hand_at(const crt_drawing *drawing, double length, double turns) {
    double nearest = INFINITY;
    for (size_t i = 0; i < drawing->paths.count; i++) {
        crt_polyline path = drawing->paths.items[i];
        const crt_point *points = drawing->points.items + path.first, *last = points + path.count - 1;
        for (const crt_point *point = points; point <= last && hypotf(last->x, last->y) < 0.01; point++)
            nearest = fmin(nearest, hypot(point->x - length * sin(CRT_TAU * turns),
                                          point->y - length * cos(CRT_TAU * turns)));
    }
    assert_below(nearest, 2e-6);
}

TEST(the_clock_tells_the_time_for_weeks) {
    const char *text = example_files[0].data;
    uint64_t seed = 4;
    for (int i = 0; i < 50; i++) {
        double start_s = random_between(&seed, 0, 86400), time_s = random_between(&seed, 0, 2e6);
        crt_svg *svg = crt_svg_parse(text, strlen(text), start_s, NULL);
        crt_drawing drawing = {0};
        assert_true(svg && crt_svg_draw(svg, time_s, &drawing, NULL));
        assert_hand_at(&drawing, 0.5, (start_s + time_s) / 43200);
        assert_hand_at(&drawing, 0.78, (start_s + time_s) / 3600);
        assert_hand_at(&drawing, 0.96, floor(start_s + time_s) / 60);
        crt_drawing_release(&drawing);
        crt_svg_destroy(svg);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exports_open_as_their_programs_write_them),
        cmocka_unit_test(a_drawing_without_a_size_is_fitted_in_any_encoding),
        cmocka_unit_test(broken_files_say_where_and_why),
        cmocka_unit_test(omissions_are_named_once_and_nothing_is_fetched),
        cmocka_unit_test(limits_refuse_what_would_explode),
        cmocka_unit_test(the_clock_tells_the_time_for_weeks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
