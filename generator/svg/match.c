/* Whether a selector matches an element. */
#include "generator/svg/selector.h"

#include <math.h>
#include <string.h>
#include <strings.h>

/* A failure says how far it rules out other candidates, which keeps matching from taking exponential time. */
typedef enum outcome { MATCHED, NOT_HERE, NOT_AMONG_SIBLINGS, NOWHERE_ABOVE } outcome;

static bool holds_at(const crt_css_test *test, crt_span text, size_t start) {
    size_t size = crt_span_size(test->value);
    return start + size <= crt_span_size(text) &&
           (test->any_case ? strncasecmp : strncmp)(text.at + start, test->value.at, size) == 0;
}

static bool has_word(const crt_css_test *test, crt_span text) {
    for (crt_span word; crt_scan_word(&text, &word);)
        if (crt_span_size(word) == crt_span_size(test->value) && holds_at(test, word, 0))
            return true;
    return false;
}

static bool compare(crt_budget *budget, const crt_css_test *test, crt_span text) {
    size_t size = crt_span_size(test->value), whole = crt_span_size(text);
    crt_budget_spend(budget, test->comparison == '*' ? whole * (1 + size / 16) : whole, "CSS selectors");
    if (size == 0 || size > whole)
        return !test->comparison || (test->comparison == '=' && size == whole);
    switch (test->comparison) {
    case '=':
        return size == whole && holds_at(test, text, 0);
    case '~':
        return has_word(test, text);
    case '|':
        return holds_at(test, text, 0) && (size == whole || text.at[size] == '-');
    case '^':
        return holds_at(test, text, 0);
    case '$':
        return holds_at(test, text, whole - size);
    default:
        for (size_t start = 0; start + size <= whole; start++)
            if (holds_at(test, text, start))
                return true;
        return false;
    }
}

static bool has_attribute(crt_budget *budget, const crt_css_test *test, const crt_xml_element *element) {
    crt_budget_spend(budget, element->attribute_count, "CSS selectors");
    for (size_t i = 0; i < element->attribute_count; i++)
        if (crt_span_equal(element->attributes[i].name, test->name))
            return compare(budget, test, element->attributes[i].value);
    return false;
}

static bool matches_any(const crt_css_matcher *within, const crt_css_selector *list,
                        const crt_xml_element *element) {
    while (list && !crt_css_matches(within, list, element))
        list = list->next;
    return list;
}

static int sibling_count(const crt_css_test *test, const crt_xml_element *element) {
    return test->of_type ? *element->count_of_type : element->parent ? element->parent->child_count : 1;
}

static bool is_in_place(const crt_css_matcher *within, const crt_css_test *test,
                        const crt_xml_element *element) {
    bool alone = element == within->top;
    int place = alone ? 1 : test->of_type ? element->place_in_type : element->place;
    if (test->from_end && !alone)
        place = sibling_count(test, element) + 1 - place;
    if (test->inner) {
        if (!matches_any(within, test->inner, element))
            return false;
        place = alone;
        for (; element && !alone; element = test->from_end ? element->next : element->previous)
            place += element->tag != CRT_TAG_CHARACTERS && matches_any(within, test->inner, element);
    }
    if (test->step == 0)
        return place == test->offset;
    double steps = (place - test->offset) / test->step;
    return steps >= 0 && steps == floor(steps);
}

static bool passes(const crt_css_matcher *within, const crt_css_test *test, const crt_xml_element *element) {
    switch (test->kind) {
    case CRT_TEST_ID:
        return crt_span_equal(element->id, test->name);
    case CRT_TEST_CLASS:
        return compare(within->budget, &(crt_css_test){.comparison = '~', .value = test->name},
                       element->classes);
    case CRT_TEST_TYPE:
        return crt_span_equal(element->name, test->name);
    case CRT_TEST_ATTRIBUTE:
        return has_attribute(within->budget, test, element);
    case CRT_TEST_ROOT:
        return !element->parent;
    case CRT_TEST_PLACE:
        return is_in_place(within, test, element);
    case CRT_TEST_ONLY:
        return element == within->top || sibling_count(test, element) == 1;
    case CRT_TEST_IS:
    case CRT_TEST_NOT:
        return matches_any(within, test->inner, element) == (test->kind == CRT_TEST_IS);
    default:
        return test->kind == CRT_TEST_ANY;
    }
}

static outcome match(const crt_css_matcher *within, const crt_css_test *test,
                     const crt_xml_element *element) {
    for (; test && test->kind < CRT_TEST_ANCESTOR; test = test->left) {
        crt_budget_spend(within->budget, 3, "CSS selectors");
        if (!passes(within, test, element))
            return NOT_HERE;
    }
    if (!test)
        return MATCHED;
    bool upwards = test->kind <= CRT_TEST_PARENT;
    while (element != within->top && (element = upwards ? element->parent : element->previous)) {
        outcome result = match(within, test->left, element);
        if (result == MATCHED || result == NOWHERE_ABOVE || test->kind == CRT_TEST_PREVIOUS)
            return result;
        if (test->kind == CRT_TEST_PARENT || (!upwards && result == NOT_AMONG_SIBLINGS))
            return NOT_AMONG_SIBLINGS;
    }
    return upwards ? NOWHERE_ABOVE : NOT_AMONG_SIBLINGS;
}

bool crt_css_matches(const crt_css_matcher *within, const crt_css_selector *selector,
                     const crt_xml_element *element) {
    return match(within, selector->last, element) == MATCHED;
}
