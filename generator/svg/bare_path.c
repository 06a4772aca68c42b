#include "generator/svg/bare_path.h"

#include "base/text.h"

/* Path data is ASCII, so UTF-16 is every other byte. */
static crt_span without_byte_order_mark(crt_arena *arena, crt_span text) {
    bool big_end_first = crt_span_strip(&text, "\xFE\xFF");
    if (!big_end_first && !crt_span_strip(&text, "\xFF\xFE")) {
        crt_span_strip(&text, CRT_BYTE_ORDER_MARK);
        return text;
    }
    size_t size = crt_span_size(text) / 2;
    char *narrow = crt_arena_take(arena, size);
    for (size_t i = 0; i < size; i++)
        narrow[i] = (char)(text.at[2 * i + !big_end_first] ? '?' : text.at[2 * i + big_end_first]);
    return (crt_span){narrow, narrow + size};
}

static void check(crt_css_reader *reader, crt_span text) {
    crt_span rest = text;
    if (crt_css_scan_path(reader, &rest))
        return;
    crt_scan_done(&rest);
    size_t line = 1, column = 1;
    for (; text.at != rest.at; text.at++) {
        line += *text.at == '\n';
        column = *text.at == '\n' ? 1 : column + 1;
    }
    crt_abandon(reader->kept->budget,
                "line %zu, column %zu: broken path data, expected a command and all its numbers", line,
                column);
}

void crt_svg_wrap_bare_path(crt_css_reader *reader, crt_span text) {
    crt_arena *arena = reader->scratch;
    text = without_byte_order_mark(arena, text);
    if ((crt_span_first(crt_span_trim(text)) | 32) != 'm')
        return;
    check(reader, text);
    const crt_xml_attribute attributes[] = {{crt_span_of("d"), text},
                                            {crt_span_of("style"), crt_span_of("fill:none;stroke:lime")}};
    crt_xml_element *root = reader->markup->root = crt_arena_new(arena, crt_xml_element, .tag = CRT_TAG_SVG);
    root->first_child = crt_arena_new(arena, crt_xml_element, .tag = CRT_TAG_PATH, .parent = root,
                                      .attributes = crt_arena_copy(arena, attributes, sizeof attributes),
                                      .attribute_count = CRT_COUNT(attributes));
}
