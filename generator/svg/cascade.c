/* Which declaration of each property applies to an element. */
#include "generator/svg/sheet.h"

/* A precedence holds, from the top: importance, the style attribute, the layer, specificity and order. */
enum { SPECIFICITY_SHIFT = 28, LAYER_SHIFT = 52, INLINE_SHIFT = 58, IMPORTANT_SHIFT = 59 };

typedef struct contest {
    const crt_css_sheet *sheet;
    const crt_xml_element *element;
    crt_css_matcher matcher;
    crt_css_scope *inherited;
    crt_css_cascade result;
    uint64_t precedences[CRT_SVG_CASCADED_COUNT];
} contest;

static void offer_variable(contest *state, const crt_css_declaration *declaration, uint64_t precedence) {
    crt_arena *scratch = state->sheet->reader->scratch;
    if (state->result.scope == state->inherited)
        state->result.scope = crt_arena_new(scratch, crt_css_scope, .outer = state->inherited);
    void **place = crt_name_map_place(&state->result.scope->variables, scratch, 0, declaration->name);
    if (!*place || ((crt_css_variable *)*place)->precedence <= precedence)
        *place =
            crt_arena_new(scratch, crt_css_variable, .text = declaration->text, .precedence = precedence);
}

static void offer(contest *state, const crt_css_declaration *declaration, uint64_t precedence) {
    crt_budget_spend(state->matcher.budget, 2, "the CSS cascade");
    if (declaration->important) /* Importance turns the order of layers round. */
        precedence ^= 1ULL << IMPORTANT_SHIFT | (uint64_t)CRT_UNLAYERED << LAYER_SHIFT;
    int first = declaration->property, last = first;
    if (first == CRT_SVG_CUSTOM) {
        offer_variable(state, declaration, precedence);
        return;
    }
    if (first == CRT_SVG_ANIMATION) {
        first = CRT_SVG_ANIMATION_DURATION;
        last = CRT_SVG_ANIMATION_COMPOSITION;
    }
    for (int property = first; property <= last; property++) {
        if (precedence >= state->precedences[property]) {
            state->precedences[property] = precedence;
            state->result.winners[property] = declaration;
        }
    }
}

static void offer_rules(contest *state, size_t scope, crt_span key) {
    crt_arena *scratch = state->sheet->reader->scratch;
    for (const crt_css_rule *rule = crt_name_map_find(&state->sheet->rules, scratch, scope, key); rule;
         rule = rule->next) {
        if (!crt_css_matches(&state->matcher, rule->selector, state->element))
            continue;
        uint64_t precedence = (uint64_t)rule->layer << LAYER_SHIFT |
                              (uint64_t)rule->selector->specificity << SPECIFICITY_SHIFT | rule->order;
        for (size_t i = 0; i < rule->block->declarations.count; i++)
            offer(state, &rule->block->declarations.items[i], precedence);
    }
}

static void offer_by_names(contest *state, const crt_xml_element *named, size_t first_scope) {
    if (named->id.at)
        offer_rules(state, first_scope + CRT_TEST_ID, named->id);
    crt_budget_spend(state->matcher.budget, 1 + crt_span_size(named->classes), "the CSS cascade");
    for (crt_span classes = named->classes, word; crt_scan_word(&classes, &word);)
        offer_rules(state, first_scope + CRT_TEST_CLASS, word);
}

crt_css_cascade crt_css_run_cascade(const crt_css_sheet *sheet, crt_xml_element *element,
                                    const crt_xml_element *top, crt_css_scope *inherited) {
    contest state = {
        sheet, element, {sheet->reader->scratch->budget, top}, inherited, .result.scope = inherited};
    const crt_css_block *own = crt_css_read_attributes(sheet->reader, element);
    for (size_t i = 0; i < own->declarations.count; i++)
        offer(&state, &own->declarations.items[i],
              (uint64_t)!own->declarations.items[i].is_attribute << INLINE_SHIFT);
    offer_rules(&state, CRT_TEST_ANY, (crt_span){0});
    offer_rules(&state, CRT_TEST_TYPE, element->name);
    offer_rules(&state, CRT_KEY_OF_PLACE + (size_t)(element == top ? 1 : element->place), (crt_span){0});
    offer_by_names(&state, element, 0);
    for (const crt_xml_element *above = element->parent; above && sheet->has_ancestor_keys;
         above = above->parent)
        offer_by_names(&state, above, CRT_KEY_OF_ANCESTOR);
    return state.result;
}
