/* CSS selectors. */
#pragma once

#include "generator/svg/markup.h"

typedef enum crt_css_test_kind {
    CRT_TEST_ID,
    CRT_TEST_CLASS,
    CRT_TEST_TYPE,
    CRT_TEST_ANY,
    CRT_TEST_NEVER,
    CRT_TEST_ATTRIBUTE,
    CRT_TEST_ROOT,
    CRT_TEST_PLACE,
    CRT_TEST_ONLY,
    CRT_TEST_IS,
    CRT_TEST_NOT,
    CRT_TEST_ANCESTOR, /* The combinators are from here on. */
    CRT_TEST_PARENT,
    CRT_TEST_EARLIER,
    CRT_TEST_PREVIOUS
} crt_css_test_kind;

/* A simple selector or a combinator. They chain from right to left. */
typedef struct crt_css_test {
    crt_css_test_kind kind;
    char comparison; /* Of an attribute: one of = ~ | ^ $ *, or NUL for its presence. */
    bool any_case, from_end, of_type;
    crt_span name, value;
    double step, offset; /* An+B. */
    const struct crt_css_selector *inner;
    const struct crt_css_test *left;
} crt_css_test;

typedef struct crt_css_selector {
    const crt_css_test *last;
    uint32_t specificity;
    const struct crt_css_selector *next; /* In its comma-separated list. */
} crt_css_selector;

/* NULL if any of the list is not valid. `outer` is the list of the rule that this one is nested in, or NULL.
 */
const crt_css_selector *crt_css_read_selectors(crt_arena *arena, crt_span text,
                                               const crt_css_selector *outer);

typedef struct crt_css_matcher {
    crt_budget *budget;
    const crt_xml_element *top; /* What `use` is copying, which then has no parent or siblings; or NULL. */
} crt_css_matcher;

bool crt_css_matches(const crt_css_matcher *within, const crt_css_selector *selector,
                     const crt_xml_element *element);
