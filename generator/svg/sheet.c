/* The syntax of style sheets. What is not understood is skipped, as CSS asks. */
#include "generator/svg/sheet.h"

#include "base/numeric.h"
#include "generator/svg/property.h"

#include <stdlib.h>

/* Where in a sheet some text is. */
typedef struct nesting {
    const crt_css_selector *selectors; /* Of the rule that it is inside, or NULL. */
    uint32_t layer;
    int depth;
} nesting;

/* A comment becomes a space only where it would otherwise join two words. */
static crt_span without_comments(crt_arena *arena, crt_span text) {
    if (!crt_span_holds(text, "/*"))
        return text;
    char *start = crt_arena_take(arena, crt_span_size(text)), *to = start, quote = 0;
    while (text.at != text.end) {
        if (!quote && crt_span_strip(&text, "/*")) {
            while (text.at != text.end && !crt_span_strip(&text, "*/"))
                text.at++;
            if (to != start && crt_is_name_letter(to[-1]) && crt_is_name_letter(crt_span_first(text)))
                *to++ = ' ';
            continue;
        }
        char c = *to++ = *text.at++;
        if (c == '\\' && text.at != text.end)
            *to++ = *text.at++;
        else if (quote ? c == quote || c == '\n' : c == '"' || c == '\'')
            quote = (char)(quote ? 0 : c);
    }
    return (crt_span){start, to};
}

bool crt_css_read_declaration(crt_css_reader *reader, crt_css_declaration *declaration) {
    reader->in_attribute = declaration->is_attribute;
    if ((int)declaration->property < CRT_SVG_VALUED_COUNT)
        return (declaration->value = crt_svg_read_value(reader, declaration->property, declaration->text));
    return (declaration->animations =
                crt_css_read_animations(reader, declaration->property, declaration->text));
}

static void add_declaration(crt_css_reader *reader, crt_css_block *block, crt_css_declaration declaration) {
    if (declaration.property == CRT_SVG_NO_PROPERTY)
        return;
    bool is_path_data = declaration.is_attribute && declaration.property == CRT_SVG_D;
    declaration.contextual = declaration.property == CRT_SVG_CUSTOM ||
                             (!is_path_data && (crt_span_holds(declaration.text, "var(") ||
                                                crt_span_holds(declaration.text, "env(")));
    reader->used_context = false;
    if (!declaration.contextual && !crt_css_read_declaration(reader, &declaration))
        return;
    declaration.contextual |= reader->used_context;
    crt_arena_push(reader->scratch, &block->declarations, declaration);
}

/* Of the `font` shorthand only the size matters: the first word that is one and is not a weight. */
static crt_span size_in_font(crt_css_reader *reader, crt_span text) {
    for (crt_span word; crt_scan_word(&text, &word);) {
        crt_span size = crt_scan_until(&word, "/");
        if (crt_span_size(size) && !crt_is_digit(size.end[-1]) &&
            crt_svg_read_value(reader, CRT_SVG_FONT_SIZE, size))
            return size;
    }
    return (crt_span){0};
}

static void read_declaration(crt_css_reader *reader, crt_css_block *block, crt_span text) {
    crt_span name = crt_span_trim(crt_scan_until(&text, ":"));
    if (!crt_scan_char(&text, ':'))
        return;
    crt_css_declaration declaration = {.property = crt_svg_property_in_css(name),
                                       .name = name,
                                       .text = crt_span_trim(crt_scan_until(&text, "!"))};
    declaration.important = crt_scan_char(&text, '!');
    if (declaration.important && !crt_span_is(crt_span_trim(text), "important"))
        return;
    if (crt_span_is(name, "font")) {
        declaration.property = CRT_SVG_FONT_SIZE;
        declaration.text = size_in_font(reader, declaration.text);
    }
    if (crt_span_size(declaration.text) || declaration.property == CRT_SVG_CUSTOM)
        add_declaration(reader, block, declaration);
}

static void read_declarations(crt_css_reader *reader, crt_css_block *block, crt_span text) {
    for (crt_span item; crt_scan_item(&text, ';', &item);)
        read_declaration(reader, block, item);
}

const crt_css_block *crt_css_read_attributes(crt_css_reader *reader, crt_xml_element *element) {
    if (element->declarations)
        return element->declarations;
    crt_css_block *block = element->declarations = crt_arena_array(reader->scratch, crt_css_block, 1);
    for (size_t i = 0; i < element->attribute_count; i++)
        add_declaration(reader, block,
                        (crt_css_declaration){.property = crt_svg_property_of_attribute(
                                                  element->tag, element->attributes[i].name),
                                              .is_attribute = true,
                                              .text = element->attributes[i].value});
    read_declarations(reader, block, without_comments(reader->scratch, crt_xml_get(element, "style")));
    return block;
}

typedef struct rule_key {
    int rarity;
    size_t scope;
    crt_span name;
} rule_key;

/* `reached_by` is the combinator to the test's right, or CRT_TEST_ANY for a test of the element itself. */
static rule_key key_of(const crt_css_test *test, crt_css_test_kind reached_by) {
    if (reached_by != CRT_TEST_ANY) {
        bool usable = reached_by <= CRT_TEST_PARENT && test->kind <= CRT_TEST_CLASS;
        return (rule_key){usable ? 2 : 0, CRT_KEY_OF_ANCESTOR + test->kind, test->name};
    }
    if (test->kind <= CRT_TEST_TYPE)
        return (rule_key){(const int[]){5, 3, 1}[test->kind], test->kind, test->name};
    if (test->kind == CRT_TEST_PLACE && test->step == 0 && !test->from_end && !test->of_type && !test->inner)
        return (rule_key){4, CRT_KEY_OF_PLACE + (size_t)CRT_CLAMP(test->offset, 0, 1e9), {0}};
    return (rule_key){0};
}

static void file_rule(crt_css_sheet *sheet, crt_css_rule rule) {
    rule_key rarest = {.scope = CRT_TEST_ANY};
    crt_css_test_kind reached_by = CRT_TEST_ANY;
    for (const crt_css_test *test = rule.selector->last; test; test = test->left) {
        if (test->kind >= CRT_TEST_ANCESTOR)
            reached_by = test->kind;
        else if (key_of(test, reached_by).rarity > rarest.rarity)
            rarest = key_of(test, reached_by);
    }
    sheet->has_ancestor_keys |= rarest.scope >= CRT_KEY_OF_ANCESTOR && rarest.scope < CRT_KEY_OF_PLACE;
    void **place = crt_name_map_place(&sheet->rules, sheet->reader->scratch, rarest.scope, rarest.name);
    rule.next = *place;
    *place = crt_arena_copy(sheet->reader->scratch, &rule, sizeof rule);
}

static crt_css_block *add_rule(crt_css_sheet *sheet, nesting where) {
    crt_css_block *block = crt_arena_array(sheet->reader->scratch, crt_css_block, 1);
    sheet->rule_count++;
    for (const crt_css_selector *selector = where.selectors; selector; selector = selector->next)
        file_rule(sheet, (crt_css_rule){selector, block, sheet->rule_count, where.layer, NULL});
    return block;
}

static int by_offset(const void *first, const void *second) {
    const struct crt_css_stop *a = first, *b = second;
    return a->offset != b->offset ? CRT_ORDER_OF(a->offset, b->offset) : CRT_ORDER_OF(a->order, b->order);
}

static void read_stops(crt_css_reader *reader, crt_css_keyframes *keyframes, crt_span offsets,
                       crt_span body) {
    crt_css_block *block = crt_arena_array(reader->scratch, crt_css_block, 1);
    read_declarations(reader, block, body);
    size_t before = keyframes->stops.count;
    for (crt_span item; crt_scan_item(&offsets, ',', &item);) {
        double percent = 100 * crt_span_among(item, "from to");
        if (percent < 0 &&
            !(crt_scan_number(&item, &percent) && crt_span_is(item, "%") && percent >= 0 && percent <= 100)) {
            keyframes->stops.count = before;
            return;
        }
        crt_arena_push(reader->scratch, &keyframes->stops,
                       (struct crt_css_stop){percent / 100, keyframes->stops.count, block});
    }
}

static crt_span scan_block(crt_span *text) {
    crt_span body = crt_scan_until(text, "}");
    crt_scan_char(text, '}');
    return body;
}

static void read_keyframes(crt_css_sheet *sheet, crt_span name, crt_span text, bool prefixed) {
    crt_arena *scratch = sheet->reader->scratch;
    crt_css_keyframes *keyframes = crt_arena_new(scratch, crt_css_keyframes, .prefixed = prefixed);
    for (crt_span offsets; offsets = crt_scan_until(&text, "{"), crt_scan_char(&text, '{');)
        read_stops(sheet->reader, keyframes, offsets, scan_block(&text));
    if (keyframes->stops.count)
        qsort(keyframes->stops.items, keyframes->stops.count, sizeof *keyframes->stops.items, by_offset);
    void **place = crt_name_map_place(&sheet->keyframes, scratch, 0, crt_span_unquote(name));
    if (!*place || !prefixed || ((crt_css_keyframes *)*place)->prefixed)
        *place = keyframes;
}

static bool media_term_holds(crt_span term) {
    if (!crt_scan_char(&term, '('))
        return crt_span_among(term, "all screen only and") >= 0;
    crt_span feature = crt_span_trim(crt_scan_until(&term, ":"));
    return crt_scan_char(&term, ':') && crt_span_strip(&feature, "prefers-") &&
           crt_span_among(crt_span_trim(crt_scan_until(&term, ")")), "no-preference light") >= 0;
}

bool crt_css_media_holds(crt_span queries) {
    bool any = crt_scan_done(&queries);
    for (crt_span query; crt_scan_item(&queries, ',', &query);) {
        bool negated = crt_span_strip(&query, "not "), all = true;
        for (crt_span term; crt_scan_word(&query, &term);)
            all &= media_term_holds(term);
        any |= all != negated;
    }
    return any;
}

/* Layers rank in the order that their names first appear. */
static uint32_t rank_layer(crt_css_sheet *sheet, crt_span name) {
    void **place = crt_name_map_place(&sheet->layers, sheet->reader->scratch,
                                      crt_span_size(name) ? 0 : sheet->layers.count + 1, name);
    if (!*place)
        *place =
            crt_arena_new(sheet->reader->scratch, size_t, CRT_MIN(sheet->layers.count, CRT_UNLAYERED - 1));
    return (uint32_t) * (size_t *)*place;
}

static void read_rules(crt_css_sheet *sheet, crt_span text, nesting where);

/* `body` is absent for a rule that ends with a semicolon. */
static void read_at_rule(crt_css_sheet *sheet, crt_span prelude, crt_span body, nesting where) {
    crt_span name = crt_scan_name(&prelude);
    prelude = crt_span_trim(prelude);
    bool prefixed = crt_span_strip(&name, "-webkit-");
    if (crt_span_is(name, "import") && !crt_span_holds(prelude, "font")) {
        crt_markup_omit(sheet->reader->markup, CRT_OMIT_EXTERNAL);
    } else if (crt_span_is(name, "keyframes")) {
        read_keyframes(sheet, prelude, body, prefixed);
    } else if (crt_span_is(name, "layer") && !body.at) {
        for (crt_span layer; crt_scan_item(&prelude, ',', &layer);)
            rank_layer(sheet, layer);
    } else if (crt_span_is(name, "layer")) {
        where.layer = rank_layer(sheet, prelude);
        read_rules(sheet, body, where);
    } else if ((crt_span_is(name, "media") && crt_css_media_holds(prelude)) ||
               (crt_span_is(name, "supports") && !crt_span_strip(&prelude, "not"))) {
        read_rules(sheet, body, where);
    }
}

static void read_rules(crt_css_sheet *sheet, crt_span text, nesting where) {
    if (++where.depth > CRT_CSS_DEEPEST)
        crt_abandon(sheet->reader->kept->budget, "CSS rules are nested deeper than the limit of %d",
                    CRT_CSS_DEEPEST);
    crt_css_block *block = NULL;
    while (!crt_scan_done(&text)) {
        if (crt_span_strip(&text, "<!--") || crt_span_strip(&text, "-->"))
            continue;
        bool is_at_rule = crt_scan_char(&text, '@');
        crt_span prelude = crt_scan_until(&text, is_at_rule || where.selectors ? ";{" : "{");
        crt_span body =
            crt_scan_char(&text, '{') ? scan_block(&text) : (crt_scan_char(&text, ';'), (crt_span){0});
        nesting inside = where;
        if (is_at_rule || body.at)
            block = NULL;
        if (is_at_rule)
            read_at_rule(sheet, prelude, body, where);
        else if (!body.at && where.selectors)
            read_declaration(sheet->reader, block = block ? block : add_rule(sheet, where), prelude);
        else if ((inside.selectors =
                      crt_css_read_selectors(sheet->reader->scratch, prelude, where.selectors)))
            read_rules(sheet, body, inside);
    }
}

void crt_css_read_sheet(crt_css_sheet *sheet, crt_span text) {
    read_rules(sheet, without_comments(sheet->reader->scratch, text), (nesting){.layer = CRT_UNLAYERED});
}
