#include "generator/svg/property.h"

#include "generator/svg/colour.h"

#include <string.h>

enum { MOST_DASH_LENGTHS = 256 };

typedef const crt_svg_value *value;

value crt_css_finish(crt_css_reader *reader) {
    const char *form = "";
    if (reader->form.count) {
        crt_arena_push(reader->scratch, &reader->form, '\0');
        form = crt_arena_copy(reader->kept, reader->form.items, reader->form.count);
    }
    size_t count = reader->numbers.count;
    reader->form.count = reader->numbers.count = 0;
    return crt_arena_new(reader->kept, crt_svg_value, .count = (uint32_t)count, .form = form,
                         .numbers =
                             crt_arena_copy(reader->kept, reader->numbers.items, count * sizeof(double)));
}

static value finish_if(crt_css_reader *reader, bool valid) {
    return valid ? crt_css_finish(reader) : NULL;
}

static value number(crt_css_reader *reader, double amount) {
    crt_css_add_numbers(reader, &amount, 1);
    return crt_css_finish(reader);
}

static value keyword(crt_css_reader *reader, crt_css_keyword word) {
    return crt_arena_new(reader->kept, crt_svg_value, .keyword = word, .form = "");
}

static value one_of(crt_css_reader *reader, crt_span text, const char *words) {
    if (crt_span_among(text, words) < 0)
        return NULL;
    int place = crt_span_among(text, CRT_CSS_KEYWORDS);
    return keyword(reader, place < 0 ? CRT_CSS_OTHER : (crt_css_keyword)(place + 1));
}

static value read_rule(crt_css_reader *reader, crt_span text) {
    return one_of(reader, text, "nonzero evenodd");
}

static value read_linecap(crt_css_reader *reader, crt_span text) {
    return one_of(reader, text, "butt round square");
}

static value read_visibility(crt_css_reader *reader, crt_span text) {
    return one_of(reader, text, "visible hidden collapse");
}

static value read_anchor(crt_css_reader *reader, crt_span text) {
    return one_of(reader, text, "start middle end");
}

static value read_baseline(crt_css_reader *reader, crt_span text) {
    return one_of(reader, text, "auto alphabetic middle central hanging text-before-edge text-after-edge");
}

static value read_overflow(crt_css_reader *reader, crt_span text) {
    return one_of(reader, text, "visible auto hidden scroll clip");
}

static value read_box(crt_css_reader *reader, crt_span text) {
    return one_of(reader, text, "view-box fill-box content-box stroke-box border-box");
}

static value read_display(crt_css_reader *reader, crt_span text) {
    return keyword(reader, crt_span_is(text, "none") ? CRT_CSS_NONE : CRT_CSS_OTHER);
}

static value read_link(crt_css_reader *reader, crt_span text) {
    crt_span name, link;
    if (!crt_scan_function(&text, &name, &link))
        return one_of(reader, text, "none");
    if (!crt_span_is(name, "url"))
        return keyword(reader, CRT_CSS_OTHER);
    link = crt_span_unquote(link);
    char *form = memcpy(crt_arena_take(reader->kept, crt_span_size(link) + 1), link.at, crt_span_size(link));
    return crt_arena_new(reader->kept, crt_svg_value, .keyword = CRT_CSS_LINK, .form = form);
}

static value read_fraction(crt_css_reader *reader, crt_span text) {
    double fraction;
    return crt_css_read_fraction(reader, text, &fraction) ? number(reader, CRT_CLAMP(fraction, 0, 1)) : NULL;
}

static value paint(crt_css_reader *reader, crt_css_colour colour, double alpha) {
    crt_css_add_numbers(reader,
                        (double[]){alpha, alpha * colour.red, alpha * colour.green, alpha * colour.blue}, 4);
    return crt_css_finish(reader);
}

/* A gradient or pattern counts as opaque, and a missing one as its fallback or as nothing. */
static value read_paint_server(crt_css_reader *reader, crt_span link, crt_span fallback) {
    const crt_xml_element *server = crt_markup_follow(reader->markup, crt_span_unquote(link));
    if (server && server->tag == CRT_TAG_PATTERN)
        crt_markup_omit(reader->markup, CRT_OMIT_PATTERNS);
    if (server)
        return paint(reader, crt_css_gradient_colour(reader, server), 1);
    bool hidden = crt_scan_done(&fallback) || crt_span_among(fallback, "none transparent") >= 0;
    return hidden ? keyword(reader, CRT_CSS_NONE) : paint(reader, crt_css_read_colour(reader, fallback), 1);
}

/* False if the colour is not valid. */
static bool read_alpha(crt_css_reader *reader, crt_span text, double *alpha) {
    *alpha = !crt_span_is(text, "transparent");
    if (crt_scan_char(&text, '#')) {
        crt_span digits = crt_scan_name(&text);
        size_t count = crt_span_size(digits);
        if (count == 4 || count == 8)
            *alpha = crt_css_hex_share(digits.end - count / 4, count / 4);
        return count == 3 || count == 4 || count == 6 || count == 8;
    }
    crt_span name, inside, last = {0};
    if (!crt_scan_function(&text, &name, &inside))
        return !crt_scan_done(&text);
    crt_span commas = inside;
    crt_scan_until(&inside, "/");
    if (crt_scan_char(&inside, '/'))
        return crt_css_read_fraction(reader, inside, alpha);
    int count = 0;
    while (count < 4 && crt_scan_item(&commas, ',', &last))
        count++;
    return count < 4 || crt_css_read_fraction(reader, last, alpha);
}

static value read_paint(crt_css_reader *reader, crt_span text) {
    crt_span name, link, fallback = text;
    if (crt_scan_function(&fallback, &name, &link) && crt_span_is(name, "url"))
        return read_paint_server(reader, link, fallback);
    double alpha;
    value word = one_of(reader, text, "none currentcolor");
    if (word || !read_alpha(reader, text, &alpha))
        return word;
    return paint(reader, crt_css_read_colour(reader, text), CRT_CLAMP(alpha, 0, 1));
}

/* SVG's own properties take bare numbers as lengths, even in CSS. */
static bool add_lengths(crt_css_reader *reader, crt_span text, size_t most, double least) {
    while (!crt_scan_done(&text)) {
        crt_css_quantity length;
        if (reader->numbers.count / 2 == most || !crt_css_scan_quantity(reader, &text, &length) ||
            length.dimension > CRT_CSS_LENGTH ||
            (length.amount + length.fraction < least && length.amount * length.fraction >= 0))
            return false;
        crt_css_add_numbers(reader, (double[]){length.amount, length.fraction}, 2);
        crt_scan_char(&text, ',');
    }
    return true;
}

static value read_lengths(crt_css_reader *reader, crt_span text) {
    return finish_if(reader, add_lengths(reader, text, SIZE_MAX, -INFINITY));
}

static value read_length(crt_css_reader *reader, crt_span text) {
    return finish_if(reader, add_lengths(reader, text, 1, -INFINITY) && reader->numbers.count);
}

static value read_size(crt_css_reader *reader, crt_span text) {
    return finish_if(reader, add_lengths(reader, text, 1, 0) && reader->numbers.count);
}

static value read_size_or_auto(crt_css_reader *reader, crt_span text) {
    return crt_span_is(text, "auto") ? keyword(reader, CRT_CSS_AUTO) : read_size(reader, text);
}

static value read_spacing(crt_css_reader *reader, crt_span text) {
    return read_length(reader, crt_span_is(text, "normal") ? crt_span_of("0") : text);
}

static value read_dashes(crt_css_reader *reader, crt_span text) {
    if (crt_span_is(text, "none"))
        return keyword(reader, CRT_CSS_NONE);
    return finish_if(reader, add_lengths(reader, text, MOST_DASH_LENGTHS, 0));
}

/* The reader's font size is the parent's here. */
static value read_font_size(crt_css_reader *reader, crt_span text) {
    const double named[] = {9, 10, 13, 16, 18, 24, 32, 48, reader->font_size / 1.2, reader->font_size * 1.2};
    int place =
        crt_span_among(text, "xx-small x-small small medium large x-large xx-large xxx-large smaller larger");
    if (place < 0 && !(add_lengths(reader, text, 1, 0) && reader->numbers.count))
        return NULL;
    const double *length = place < 0 ? reader->numbers.items : (double[]){named[place], 0};
    reader->used_context |= place >= 0 || length[1] != 0;
    reader->numbers.count = 0;
    return number(reader, fmin(length[0] + length[1] * reader->font_size, CRT_SCAN_LARGEST));
}

/* As far as the first error, as SVG asks of a list of points. */
static value read_numbers(crt_css_reader *reader, crt_span text) {
    for (double next; crt_scan_number(&text, &next); crt_scan_char(&text, ','))
        crt_css_add_numbers(reader, &next, 1);
    return crt_css_finish(reader);
}

/* The alignments in x and y, from 0 to 1, and whether to slice. */
static value read_aspect(crt_css_reader *reader, crt_span text) {
    crt_span align = crt_scan_name(&text);
    int place = crt_span_among(align, "xMinYMin xMidYMin xMaxYMin xMinYMid xMidYMid xMaxYMid "
                                      "xMinYMax xMidYMax xMaxYMax");
    if (place < 0)
        return one_of(reader, align, "none");
    int column = place % 3, row = place / 3;
    crt_css_add_numbers(reader, (double[]){column / 2.0, row / 2.0, crt_span_holds(text, "slice")}, 3);
    return crt_css_finish(reader);
}

static value read_path(crt_css_reader *reader, crt_span text) {
    if (crt_span_is(text, "none"))
        return crt_css_finish(reader);
    crt_span name, data;
    if (crt_scan_function(&text, &name, &data)) {
        data = crt_span_unquote(data);
        char *unfolded = crt_arena_copy(reader->scratch, data.at, crt_span_size(data));
        data = (crt_span){unfolded, unfolded + crt_span_size(data)};
        for (; unfolded != data.end; unfolded++) /* A backslash carries a CSS string over a line end. */
            *unfolded = (char)(*unfolded == '\\' ? ' ' : *unfolded);
        return finish_if(reader, crt_span_is(name, "path") && crt_css_scan_path(reader, &data));
    }
    if (reader->in_attribute && !crt_css_scan_path(reader, &text))
        crt_markup_omit(reader->markup, CRT_OMIT_BROKEN_PATHS);
    return finish_if(reader, reader->in_attribute);
}

static value read_transform(crt_css_reader *reader, crt_span text) {
    return finish_if(reader, crt_span_is(text, "none") || crt_css_read_transform(reader, text));
}

static value read_translate(crt_css_reader *reader, crt_span text) {
    return finish_if(reader, crt_span_is(text, "none") || crt_css_read_translate(reader, text));
}

static value read_rotate(crt_css_reader *reader, crt_span text) {
    return finish_if(reader, crt_span_is(text, "none") || crt_css_read_rotate(reader, text));
}

static value read_scale(crt_css_reader *reader, crt_span text) {
    return finish_if(reader, crt_span_is(text, "none") || crt_css_read_scale(reader, text));
}

static value read_origin(crt_css_reader *reader, crt_span text) {
    return finish_if(reader, crt_css_read_origin(reader, text));
}

#define AS_ROW(id, name, syntax, initial) {name, sizeof(name) - 1, read_##syntax, initial},
static const struct {
    const char *name;
    size_t name_size;
    value (*read)(crt_css_reader *, crt_span);
    const char *initial;
} properties[] = {CRT_SVG_PROPERTIES(AS_ROW)};

static crt_svg_property find(crt_span name, int first, int end) {
    for (int i = first; i < end; i++)
        if (crt_span_size(name) == properties[i].name_size && crt_span_is(name, properties[i].name))
            return (crt_svg_property)i;
    return CRT_SVG_NO_PROPERTY;
}

static crt_svg_property find_styled(crt_span name) {
    crt_svg_property property = find(name, 0, CRT_SVG_X1);
    return property == CRT_SVG_NO_PROPERTY ? find(name, CRT_SVG_FILTER, CRT_SVG_VALUED_COUNT) : property;
}

crt_svg_property crt_svg_property_in_css(crt_span name) {
    if (crt_span_strip(&name, "--"))
        return CRT_SVG_CUSTOM;
    crt_span_strip(&name, "-webkit-");
    if (!crt_span_strip(&name, "animation"))
        return find_styled(name);
    int place = crt_span_among(name, "-duration -timing-function -delay -iteration-count -direction "
                                     "-fill-mode -play-state -name -composition");
    if (place >= 0)
        return (crt_svg_property)(CRT_SVG_ANIMATION_DURATION + place);
    return crt_span_size(name) ? CRT_SVG_NO_PROPERTY : CRT_SVG_ANIMATION;
}

crt_svg_property crt_svg_property_of_attribute(crt_svg_tag tag, crt_span name) {
    bool is_text = tag == CRT_TAG_TEXT || tag == CRT_TAG_TSPAN;
    crt_svg_property property = find(name, CRT_SVG_X1, is_text ? CRT_SVG_MOTION : CRT_SVG_TEXT_X);
    if (property != CRT_SVG_NO_PROPERTY)
        return property;
    property = find_styled(name);
    return property > CRT_SVG_TRANSFORM && property <= CRT_SVG_SCALE ? CRT_SVG_NO_PROPERTY : property;
}

value crt_svg_initial_value(crt_css_reader *reader, crt_svg_property property) {
    reader->form.count = reader->numbers.count = 0;
    return properties[property].read(reader, crt_span_of(properties[property].initial));
}

value crt_svg_read_value(crt_css_reader *reader, crt_svg_property property, crt_span text) {
    text = crt_span_trim(text);
    int wide = crt_span_among(text, "inherit initial unset revert");
    if (wide == 0 || (wide > 1 && (int)property < CRT_SVG_INHERITED_COUNT))
        return keyword(reader, CRT_CSS_INHERIT);
    if (wide > 0)
        return crt_svg_initial_value(reader, property);
    crt_budget_spend(reader->kept->budget, 20 + 2 * crt_span_size(text), "reading values");
    reader->form.count = reader->numbers.count = 0;
    value read = properties[property].read(reader, text);
    reader->form.count = reader->numbers.count = 0;
    return read;
}
