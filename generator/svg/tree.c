#include "generator/svg/tree.h"

#include "generator/svg/property.h"
#include "generator/svg/smil.h"

typedef struct builder {
    crt_css_reader *reader;
    crt_css_sheet sheet;
    int depth, node_count;
    crt_svg_node *spaced_run; /* The text so far ends with a space, which is this run's. */
    bool text_has_begun;
} builder;

/* What an element takes from its parent while it is built. */
typedef struct heritage {
    crt_css_scope *scope;
    const crt_xml_element *copied; /* By the nearest `use`. */
    double font_size;
    bool in_text, keeps_spaces;
} heritage;

static const heritage no_heritage = {.font_size = 16};

static crt_svg_node *build(builder *tree, crt_xml_element *element, heritage from_parent);

static crt_svg_node *new_node(builder *tree, crt_svg_tag tag) {
    if (++tree->node_count > CRT_SVG_MOST_ELEMENTS)
        crt_abandon(tree->reader->kept->budget,
                    "more elements than the limit of %d, with the copies that <use> makes",
                    CRT_SVG_MOST_ELEMENTS);
    return crt_arena_new(tree->reader->kept, crt_svg_node, .tag = tag);
}

static crt_svg_node *build_run(builder *tree, const crt_xml_element *run, bool keeps_spaces) {
    crt_svg_node *node = new_node(tree, CRT_TAG_CHARACTERS);
    crt_budget_spend(tree->reader->kept->budget, run->characters.count, "text");
    char *start = crt_arena_take(tree->reader->kept, run->characters.count), *to = start;
    for (size_t i = 0; i < run->characters.count; i++) {
        bool is_space = crt_is_space(run->characters.items[i]), collapses = is_space && !keeps_spaces;
        if (collapses && (tree->spaced_run || !tree->text_has_begun))
            continue;
        *to++ = (char)(is_space ? ' ' : run->characters.items[i]);
        tree->spaced_run = collapses ? node : NULL;
        tree->text_has_begun = true;
    }
    node->characters = (crt_span){start, to};
    return node;
}

/* As for a reader of English whose viewer has no extensions. */
static bool meets_conditions(const crt_xml_element *element) {
    crt_span languages = crt_xml_get(element, "systemLanguage");
    bool understood = !languages.at;
    for (crt_span language; crt_scan_item(&languages, ',', &language);)
        understood |= crt_span_is(crt_scan_until(&language, "-"), "en");
    return understood && !crt_xml_get(element, "requiredExtensions").at;
}

static bool can_draw(builder *tree, const crt_xml_element *element, bool in_text) {
    static const crt_svg_omission omissions[CRT_TAG_CHARACTERS + 1] = {
        [CRT_TAG_IMAGE] = CRT_OMIT_IMAGES,
        [CRT_TAG_FOREIGN_OBJECT] = CRT_OMIT_FOREIGN,
        [CRT_TAG_TEXT_PATH] = CRT_OMIT_TEXT_PATHS,
        [CRT_TAG_FLOW_ROOT] = CRT_OMIT_FLOWED_TEXT};
    crt_svg_tag tag = element->tag;
    crt_budget_spend(tree->reader->kept->budget, 10 + 4 * element->attribute_count, "<use>");
    if (!meets_conditions(element))
        return false;
    if (omissions[tag])
        crt_markup_omit(tree->reader->markup, omissions[tag]);
    return in_text ? tag == CRT_TAG_TSPAN || tag == CRT_TAG_A || tag == CRT_TAG_CHARACTERS
                   : tag <= CRT_TAG_TEXT;
}

static void build_children(builder *tree, const crt_xml_element *element, crt_svg_node *node,
                           heritage passed) {
    if (element->tag == CRT_TAG_USE) {
        crt_xml_element *source = crt_markup_follow(tree->reader->markup, crt_xml_get(element, "href"));
        passed.copied = source;
        if (source && (source->tag == CRT_TAG_SYMBOL || can_draw(tree, source, false)))
            node->first_child = build(tree, source, passed);
        return;
    }
    crt_svg_node **link = &node->first_child;
    for (crt_xml_element *child = element->first_child; child; child = child->next) {
        if (!can_draw(tree, child, passed.in_text))
            continue;
        *link = child->tag == CRT_TAG_CHARACTERS ? build_run(tree, child, passed.keeps_spaces)
                                                 : build(tree, child, passed);
        link = *link ? &(*link)->next : link;
        if (element->tag == CRT_TAG_SWITCH)
            break;
    }
}

static void build_text(builder *tree, const crt_xml_element *element, crt_svg_node *node, heritage passed) {
    tree->spaced_run = NULL;
    tree->text_has_begun = false;
    passed.in_text = true;
    build_children(tree, element, node, passed);
    if (tree->spaced_run)
        tree->spaced_run->characters.end--;
}

static crt_svg_node *build_clip(builder *tree, const crt_svg_value *link) {
    crt_markup *markup = tree->reader->markup;
    if (link->keyword == CRT_CSS_OTHER)
        crt_markup_omit(markup, CRT_OMIT_CLIP_SHAPES);
    crt_xml_element *element = crt_markup_follow(markup, crt_span_of(link->form));
    if (!element || element->tag != CRT_TAG_CLIP_PATH)
        return NULL;
    if (!element->as_clip && (element->as_clip = build(tree, element, no_heritage)))
        element->as_clip->fits_each_box =
            crt_span_is(crt_xml_get(element, "clipPathUnits"), "objectBoundingBox");
    return element->as_clip;
}

/* The font size comes first, since other lengths may be in ems. */
static void resolve_values(builder *tree, const crt_css_cascade *cascade, heritage *passed,
                           const crt_svg_value **values) {
    crt_css_reader *reader = tree->reader;
    reader->font_size = passed->font_size;
    if (cascade->winners[CRT_SVG_FONT_SIZE]) {
        const crt_svg_value *size =
            crt_css_resolve(reader, cascade->scope, cascade->winners[CRT_SVG_FONT_SIZE]).value;
        reader->font_size = passed->font_size = size->count ? size->numbers[0] : passed->font_size;
        values[CRT_SVG_FONT_SIZE] = size;
    }
    for (int property = 0; property < CRT_SVG_VALUED_COUNT; property++)
        if (cascade->winners[property] && !values[property])
            values[property] = crt_css_resolve(reader, cascade->scope, cascade->winners[property]).value;
}

static void note_omissions(crt_markup *markup, const crt_svg_value *const *values) {
    for (int property = CRT_SVG_FILTER; property < CRT_SVG_VALUED_COUNT; property++)
        if (values[property] && values[property]->keyword >= CRT_CSS_LINK)
            crt_markup_omit(markup, property == CRT_SVG_FILTER        ? CRT_OMIT_FILTERS
                                    : property == CRT_SVG_MASK        ? CRT_OMIT_MASKS
                                    : property == CRT_SVG_OFFSET_PATH ? CRT_OMIT_OFFSET_PATHS
                                                                      : CRT_OMIT_MARKERS);
}

static void keep_settings(crt_arena *kept, const crt_css_cascade *cascade, const crt_svg_value *const *values,
                          crt_svg_node *node) {
    crt_svg_setting settings[CRT_SVG_DRAWN_COUNT];
    for (int property = 0; property < CRT_SVG_DRAWN_COUNT; property++) {
        if (values[property])
            settings[node->setting_count++] = (crt_svg_setting){(crt_svg_property)property, values[property]};
        if (cascade->winners[property] && cascade->winners[property]->important)
            node->locked |= 1ULL << property;
    }
    node->settings = crt_arena_copy(kept, settings, node->setting_count * sizeof *settings);
}

/* animateTransform changes the attribute, which a transform in CSS overrides. */
static void add_smil(builder *tree, const crt_xml_element *element, const crt_css_cascade *cascade,
                     crt_svg_node *node) {
    const crt_css_declaration *transform = cascade->winners[CRT_SVG_TRANSFORM];
    for (crt_smil_source *source = element->animations; source; source = source->next) {
        crt_budget_spend(tree->reader->kept->budget, 4, "animations");
        const crt_animation *animation = crt_smil_animation(tree->reader, source, element->tag);
        if (animation &&
            !(animation->tracks->property == CRT_SVG_TRANSFORM && transform && !transform->is_attribute))
            crt_arena_push(tree->reader->kept, &node->animations, *animation);
    }
}

/* Text is laid out as a whole, and a box depends on all that is in it. */
static void find_motion(crt_svg_node *node, bool uses_box) {
    for (const crt_svg_node *child = node->first_child; child; child = child->next)
        node->holds_motion |= child->holds_motion;
    uses_box |= node->tag == CRT_TAG_TEXT || (node->clip && node->clip->fits_each_box);
    node->moves = node->animations.count || (node->clip && node->clip->holds_motion) ||
                  (uses_box && node->holds_motion);
    node->holds_motion |= node->moves;
}

static crt_svg_node *build_node(builder *tree, crt_xml_element *element, heritage passed) {
    crt_css_reader *reader = tree->reader;
    crt_css_cascade cascade = crt_css_run_cascade(&tree->sheet, element, passed.copied, passed.scope);
    const crt_svg_value *values[CRT_SVG_VALUED_COUNT] = {0};
    passed.scope = cascade.scope;
    resolve_values(tree, &cascade, &passed, values);
    if (!element->parent) {
        reader->root_font_size = passed.font_size;
        if (!values[CRT_SVG_ORIGIN])
            values[CRT_SVG_ORIGIN] = crt_svg_read_value(reader, CRT_SVG_ORIGIN, crt_span_of("center"));
    }
    bool hidden = values[CRT_SVG_DISPLAY] && values[CRT_SVG_DISPLAY]->keyword == CRT_CSS_NONE;
    if (hidden && element->tag == CRT_TAG_SYMBOL)
        values[CRT_SVG_DISPLAY] = NULL;
    else if (hidden && !element->animations)
        return NULL;

    crt_svg_node *node = new_node(tree, element->tag);
    note_omissions(reader->markup, values);
    keep_settings(reader->kept, &cascade, values, node);
    add_smil(tree, element, &cascade, node);
    if (!hidden)
        crt_css_add_animations(&tree->sheet, &cascade, &node->animations);
    if (values[CRT_SVG_CLIP_PATH] && !passed.in_text)
        node->clip = build_clip(tree, values[CRT_SVG_CLIP_PATH]);
    crt_span spaces = crt_xml_get(element, "xml:space");
    passed.keeps_spaces = spaces.at ? crt_span_is(spaces, "preserve") : passed.keeps_spaces;
    if (element->tag == CRT_TAG_TEXT)
        build_text(tree, element, node, passed);
    else if (!crt_svg_is_shape(element->tag))
        build_children(tree, element, node, passed);
    find_motion(node, values[CRT_SVG_BOX]);
    return node;
}

/* A reference to an element that is still being built is a loop, and draws nothing. */
static crt_svg_node *build(builder *tree, crt_xml_element *element, heritage from_parent) {
    if (element->being_built)
        return NULL;
    if (++tree->depth > CRT_SVG_DEEPEST)
        crt_abandon(tree->reader->kept->budget, "<use> or clip paths are nested deeper than the limit of %d",
                    CRT_SVG_DEEPEST);
    crt_budget_spend(tree->reader->kept->budget, 100, "<use>");
    element->being_built = true;
    crt_svg_node *node = build_node(tree, element, from_parent);
    element->being_built = false;
    tree->depth--;
    return node;
}

crt_svg_node *crt_svg_build_tree(crt_css_reader *reader, crt_timeline *timeline) {
    builder tree = {.reader = reader, .sheet.reader = reader};
    for (size_t i = 0; i < reader->markup->sheets.count; i++) {
        const crt_xml_element *style = reader->markup->sheets.items[i].element;
        const char *text = style->characters.items;
        if (text && crt_css_media_holds(crt_xml_get(style, "media")))
            crt_css_read_sheet(&tree.sheet, (crt_span){text, text + style->characters.count});
    }
    crt_smil_schedule(reader->markup, timeline);
    return build(&tree, reader->markup->root, no_heritage);
}
