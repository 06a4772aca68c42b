#include "generator/svg/selector.h"

#include "base/numeric.h"

#include <string.h>

enum { TYPE_WEIGHT = 1, CLASS_WEIGHT = 1 << 8, ID_WEIGHT = 1 << 16, HEAVIEST = (1 << 24) - 1 };

typedef struct selector_reader {
    crt_arena *arena;
    const crt_css_selector *outer;
    int depth;
} selector_reader;

static int hex_digit(char c) {
    return crt_is_digit(c) ? c - '0' : (c | 32) >= 'a' && (c | 32) <= 'f' ? (c | 32) - 'a' + 10 : -1;
}

/* Undoes escapes of ASCII characters, such as those of ".md\:hidden" and "#\31 23". */
static crt_span scan_identifier(crt_arena *arena, crt_span *text) {
    crt_span ahead = *text, name = crt_scan_name(&ahead);
    if (!crt_span_holds(name, "\\")) {
        *text = ahead;
        return name;
    }
    CRT_ARRAY(char) letters = {0};
    while (crt_is_name_letter(crt_span_first(*text)) || (crt_span_size(*text) > 1 && *text->at == '\\')) {
        int code = (unsigned char)*text->at++, digits = 0;
        if (code == '\\') {
            for (code = 0; digits < 6 && hex_digit(crt_span_first(*text)) >= 0; digits++)
                code = 16 * code + hex_digit(*text->at++);
            if (digits == 0)
                code = (unsigned char)*text->at++;
            else if (crt_is_space(crt_span_first(*text)))
                text->at++;
        }
        crt_arena_push(arena, &letters, (char)code);
    }
    return (crt_span){letters.items, letters.items + letters.count};
}

static uint32_t heaviest(const crt_css_selector *list) {
    uint32_t most = 0;
    for (; list; list = list->next)
        most = CRT_MAX(most, list->specificity);
    return most;
}

static const crt_css_selector *read_list(selector_reader *reader, crt_span text);

static bool read_attribute(crt_span text, crt_css_test *test) {
    crt_span prefix = text;
    crt_scan_until(&prefix, "|=");
    if (crt_scan_char(&prefix, '|') && crt_span_first(prefix) != '=')
        text = prefix;
    crt_scan_done(&text);
    *test = (crt_css_test){.kind = CRT_TEST_ATTRIBUTE, .name = crt_scan_name(&text)};
    if (crt_scan_done(&text))
        return crt_span_size(test->name);
    test->comparison = *text.at++;
    if (test->comparison != '=' && !(strchr("~|^$*", test->comparison) && crt_scan_char(&text, '=')))
        return false;
    if (!crt_scan_word(&text, &test->value))
        return false;
    test->value = crt_span_unquote(test->value);
    test->any_case = crt_span_is(crt_span_trim(text), "i");
    return test->any_case || crt_scan_done(&text);
}

/* An+B, and perhaps "of" and a list. */
static bool read_places(selector_reader *reader, crt_span text, crt_css_test *test) {
    bool odd = crt_span_strip(&text, "odd");
    if (odd || crt_span_strip(&text, "even")) {
        test->step = 2;
        test->offset = odd;
    } else {
        bool counted = crt_scan_number(&text, &test->offset);
        if (!counted)
            test->offset = crt_scan_char(&text, '-') ? -1 : (crt_scan_char(&text, '+'), 1);
        if (crt_span_strip(&text, "n")) {
            test->step = test->offset;
            test->offset = 0;
            bool minus = crt_scan_char(&text, '-');
            if ((minus || crt_scan_char(&text, '+')) && !crt_scan_number(&text, &test->offset))
                return false;
            test->offset *= minus ? -1 : 1;
        } else if (!counted) {
            return false;
        }
    }
    return crt_scan_done(&text) || (crt_span_strip(&text, "of") && (test->inner = read_list(reader, text)));
}

/* Returns its specificity, or -1. States such as :hover, and pseudo-elements, never match. */
static int64_t scan_pseudo_class(selector_reader *reader, crt_span *text, crt_css_test *test) {
    crt_span name, inside = {0};
    crt_scan_char(text, ':');
    if (!crt_scan_function(text, &name, &inside) && !crt_span_size(name = crt_scan_name(text)))
        return -1;
    int logical = crt_span_among(name, "where is not");
    if (logical >= 0) {
        test->kind = logical == 2 ? CRT_TEST_NOT : CRT_TEST_IS;
        test->inner = read_list(reader, inside);
        return !test->inner ? -1 : logical == 0 ? 0 : (int64_t)heaviest(test->inner);
    }
    int place = crt_span_among(name, "nth-child nth-of-type nth-last-child nth-last-of-type first-child "
                                     "first-of-type last-child last-of-type only-child only-of-type");
    if (place < 0) {
        test->kind = crt_span_is(name, "root") ? CRT_TEST_ROOT : CRT_TEST_NEVER;
        return CLASS_WEIGHT;
    }
    *test = (crt_css_test){.kind = place < 8 ? CRT_TEST_PLACE : CRT_TEST_ONLY,
                           .of_type = place & 1,
                           .from_end = place & 2,
                           .offset = 1};
    return place >= 4 || read_places(reader, inside, test) ? (int64_t)heaviest(test->inner) + CLASS_WEIGHT
                                                           : -1;
}

/* Returns its specificity, or -1. */
static int64_t scan_simple(selector_reader *reader, crt_span *text, crt_css_test *test) {
    char first = *text->at++;
    switch (first) {
    case '*':
        test->kind = CRT_TEST_ANY;
        return 0;
    case '&':
        *test = (crt_css_test){.kind = reader->outer ? CRT_TEST_IS : CRT_TEST_ROOT, .inner = reader->outer};
        return heaviest(reader->outer);
    case ':':
        return scan_pseudo_class(reader, text, test);
    case '[':
        return read_attribute(crt_scan_until(text, "]"), test) && crt_scan_char(text, ']') ? CLASS_WEIGHT
                                                                                           : -1;
    default:
        test->kind = first == '#' ? CRT_TEST_ID : first == '.' ? CRT_TEST_CLASS : CRT_TEST_TYPE;
        text->at -= test->kind == CRT_TEST_TYPE;
        if (crt_is_digit(crt_span_first(*text)) ||
            !crt_span_size(test->name = scan_identifier(reader->arena, text)))
            return -1;
        return (const int[]){ID_WEIGHT, CLASS_WEIGHT, TYPE_WEIGHT}[test->kind];
    }
}

static bool scan_combinator(crt_span *text, crt_css_test *test) {
    bool spaced = crt_is_space(*text->at);
    test->kind = crt_scan_char(text, '>')   ? CRT_TEST_PARENT
                 : crt_scan_char(text, '+') ? CRT_TEST_PREVIOUS
                 : crt_scan_char(text, '~') ? CRT_TEST_EARLIER
                                            : CRT_TEST_ANCESTOR;
    return (spaced || test->kind != CRT_TEST_ANCESTOR) && !crt_scan_done(text);
}

static bool read_selector(selector_reader *reader, crt_span text, crt_css_selector *selector) {
    if (reader->outer && reader->depth == 1 && !crt_span_holds(text, "&") && crt_span_size(text)) {
        selector->last =
            crt_arena_new(reader->arena, crt_css_test, .kind = CRT_TEST_IS, .inner = reader->outer);
        selector->specificity = heaviest(reader->outer);
        if (!strchr(">+~", *text.at))
            selector->last =
                crt_arena_new(reader->arena, crt_css_test, .kind = CRT_TEST_ANCESTOR, .left = selector->last);
    }
    for (int length = 0; text.at != text.end; length++) {
        crt_css_test test = {0};
        bool after_simple = selector->last && selector->last->kind < CRT_TEST_ANCESTOR;
        int64_t weight = after_simple && scan_combinator(&text, &test) ? 0
                         : text.at == text.end                         ? -1
                                                                       : scan_simple(reader, &text, &test);
        if (weight < 0 || length == CRT_CSS_LONGEST_SELECTOR)
            return false;
        selector->specificity = (uint32_t)CRT_MIN(selector->specificity + weight, HEAVIEST);
        test.left = selector->last;
        selector->last = crt_arena_copy(reader->arena, &test, sizeof test);
    }
    return selector->last;
}

static const crt_css_selector *read_list(selector_reader *reader, crt_span text) {
    const crt_css_selector *list = NULL;
    bool valid = ++reader->depth <= CRT_CSS_DEEPEST;
    for (crt_span item; valid && crt_scan_item(&text, ',', &item);) {
        crt_css_selector *selector = crt_arena_new(reader->arena, crt_css_selector, .next = list);
        valid = read_selector(reader, item, selector);
        list = selector;
    }
    reader->depth--;
    return valid ? list : NULL;
}

const crt_css_selector *crt_css_read_selectors(crt_arena *arena, crt_span text,
                                               const crt_css_selector *outer) {
    size_t outer_count = 0;
    for (const crt_css_selector *selector = outer; selector; selector = selector->next)
        outer_count++;
    crt_budget_spend(arena->budget, outer_count * crt_span_size(text), "nested CSS rules");
    return read_list(&(selector_reader){arena, outer, 0}, text);
}
