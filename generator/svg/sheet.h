/* Style sheets: their declarations, rules and keyframes, and the cascade that picks among them. */
#pragma once

#include "generator/svg/animation.h"
#include "generator/svg/selector.h"

typedef struct crt_css_declaration {
    crt_svg_property property;
    bool important, is_attribute;
    bool contextual; /* It has to be read again for each element. */
    crt_span name, text;
    const crt_svg_value *value;
    const struct crt_css_animation_list *animations; /* Instead, for the animation properties. */
} crt_css_declaration;

typedef struct crt_css_block {
    CRT_ARRAY(crt_css_declaration) declarations;
} crt_css_block;

typedef struct crt_css_rule {
    const crt_css_selector *selector;
    const crt_css_block *block;
    uint32_t order, layer;
    const struct crt_css_rule *next; /* With the same key. */
} crt_css_rule;

typedef struct crt_css_keyframes {
    CRT_ARRAY(struct crt_css_stop {
        double offset;
        size_t order;
        const crt_css_block *block;
    })
    stops;
    bool prefixed;
    const crt_keyframe_track *tracks; /* Once made, if they are the same for every element. */
} crt_css_keyframes;

/* Rules are filed under the id, place, class or type that an element needs, or an ancestor's id or class. */
enum {
    CRT_KEY_OF_ANCESTOR = CRT_TEST_ANY + 1,
    CRT_KEY_OF_PLACE = CRT_KEY_OF_ANCESTOR + 2,
    CRT_UNLAYERED = 63
};

typedef struct crt_css_sheet {
    crt_css_reader *reader;
    crt_name_map rules, keyframes, layers;
    uint32_t rule_count;
    bool has_ancestor_keys;
} crt_css_sheet;

void crt_css_read_sheet(crt_css_sheet *sheet, crt_span text);

/* As on a browser's screen with default preferences. Other features, such as widths, count as false. */
bool crt_css_media_holds(crt_span queries);

/* An element's presentation attributes, then its style attribute. */
const crt_css_block *crt_css_read_attributes(crt_css_reader *reader, crt_xml_element *element);

/* Sets the declaration's value from its text. False if that is not valid. */
bool crt_css_read_declaration(crt_css_reader *reader, crt_css_declaration *declaration);

/* The custom properties that one element sets, within those that it inherits. */
typedef struct crt_css_scope {
    struct crt_css_scope *outer;
    crt_name_map variables;
} crt_css_scope;

typedef struct crt_css_variable {
    crt_span text;
    uint64_t precedence;
    enum { CRT_VARIABLE_RAW, CRT_VARIABLE_OPEN, CRT_VARIABLE_READY, CRT_VARIABLE_INVALID } state;
} crt_css_variable;

typedef struct crt_css_cascade {
    const crt_css_declaration *winners[CRT_SVG_CASCADED_COUNT];
    crt_css_scope *scope;
} crt_css_cascade;

/* `top` is as for crt_css_matcher. */
crt_css_cascade crt_css_run_cascade(const crt_css_sheet *sheet, crt_xml_element *element,
                                    const crt_xml_element *top, crt_css_scope *inherited);

/* The declaration as it applies to one element, with var(), env() and the reader's font size put in. */
crt_css_declaration crt_css_resolve(crt_css_reader *reader, crt_css_scope *scope,
                                    const crt_css_declaration *declaration);

/* `property` is `animation` or one of its longhands. NULL if the text is not valid. */
const struct crt_css_animation_list *crt_css_read_animations(crt_css_reader *reader,
                                                             crt_svg_property property, crt_span text);

void crt_css_add_animations(const crt_css_sheet *sheet, const crt_css_cascade *cascade,
                            crt_animations *animations);
