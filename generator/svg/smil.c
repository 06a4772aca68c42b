/* SMIL's values, as keyframes. */
#include "generator/svg/smil.h"

#include "generator/svg/property.h"

typedef enum calc_mode { DISCRETE, LINEAR, PACED, SPLINE } calc_mode;

typedef struct smil_reader {
    crt_css_reader *reader;
    const crt_xml_element *element;
    crt_animation *animation;
    crt_keyframe_track *track;
    calc_mode mode;
} smil_reader;

static const crt_easing linear = {.kind = CRT_EASE_LINEAR};
static const crt_easing hold = {.kind = CRT_EASE_STEPS, .steps = 1, .jumps_at_end = true};
static const crt_easing switch_half_way = {.kind = CRT_EASE_STEPS, .steps = 2};

static crt_span attribute(const smil_reader *smil, const char *name) {
    return crt_span_trim(crt_xml_get(smil->element, name));
}

static const crt_svg_value *read_value(const smil_reader *smil, crt_span text) {
    crt_css_reader *reader = smil->reader;
    if (smil->element->tag != CRT_TAG_ANIMATE_TRANSFORM) {
        bool is_point = smil->track->property == CRT_SVG_MOTION;
        const crt_svg_value *value =
            crt_svg_read_value(reader, is_point ? CRT_SVG_POINTS : smil->track->property, text);
        return value && is_point && value->count != 2 ? NULL : value;
    }
    crt_span type = attribute(smil, "type");
    return crt_css_read_attribute_function(reader, type.at ? type : crt_span_of("translate"), text)
               ? crt_css_finish(reader)
               : NULL;
}

static void add_keyframe(smil_reader *smil, const crt_svg_value *value) {
    crt_arena_push(smil->reader->kept, &smil->track->keyframes, (crt_keyframe){.value = value});
}

static void add_distance(smil_reader *smil, double distance) {
    crt_css_add_numbers(smil->reader, &distance, 1);
    add_keyframe(smil, crt_css_finish(smil->reader));
}

static bool read_from_to_by(smil_reader *smil) {
    crt_span from_text = attribute(smil, "from"), to_text = attribute(smil, "to"),
             by_text = attribute(smil, "by");
    bool is_set = smil->element->tag == CRT_TAG_SET, has_from = crt_span_size(from_text) && !is_set;
    bool has_to = crt_span_size(to_text);
    const crt_svg_value *from = has_from ? read_value(smil, from_text) : NULL;
    const crt_svg_value *to =
        has_to || crt_span_size(by_text) ? read_value(smil, has_to ? to_text : by_text) : NULL;
    if (!to || (has_from && !from))
        return false;
    crt_arena *kept = smil->reader->kept;
    if (!has_from && has_to) /* From the value underneath. */
        smil->animation->additive = smil->animation->accumulates = false;
    if (!has_from && !has_to)
        smil->animation->additive = true;
    if (!has_from && (!has_to || smil->track->property == CRT_SVG_MOTION))
        from = crt_svg_value_sum(kept, to, 0, to, 0);
    add_keyframe(smil, is_set ? to : from);
    add_keyframe(smil, has_to ? to : crt_svg_value_sum(kept, from, 1, to, 1));
    return true;
}

static bool read_values(smil_reader *smil) {
    crt_span list = attribute(smil, "values");
    if (!list.at || smil->element->tag == CRT_TAG_SET)
        return read_from_to_by(smil);
    for (crt_span item; crt_scan_item(&list, ';', &item);) {
        const crt_svg_value *value = read_value(smil, item);
        if (!value)
            return false;
        add_keyframe(smil, value);
    }
    return smil->track->keyframes.count > 0;
}

static crt_span find_route(const smil_reader *smil) {
    for (const crt_xml_element *child = smil->element->first_child; child; child = child->next) {
        const crt_xml_element *path =
            child->tag == CRT_TAG_MPATH ? crt_markup_follow(smil->reader->markup, crt_xml_get(child, "href"))
                                        : NULL;
        if (path)
            return crt_xml_get(path, "d");
    }
    return attribute(smil, "path");
}

/* The tolerance is fine since a heading comes from a chord, and an element may reach far from its route. */
static void follow_path(smil_reader *smil, crt_outline *route, const crt_svg_value *path) {
    crt_outline_restart(route, INFINITY, true);
    crt_outline_add_path(route, path);
    crt_outline_restart(route, crt_outline_length(route) * 1e-7 + 1e-9, true);
    crt_outline_add_path(route, path);
    add_distance(smil, 0);
    add_distance(smil, crt_outline_length(route));
}

static void follow_values(smil_reader *smil, crt_outline *route) {
    size_t count = smil->track->keyframes.count;
    smil->track->keyframes.count = 0;
    for (size_t i = 0; i < count; i++) {
        const double *point = smil->track->keyframes.items[i].value->numbers;
        (i ? crt_outline_line : crt_outline_move)(route, (crt_xy){point[0], point[1]});
        add_distance(smil, crt_outline_length(route));
    }
}

static bool read_motion(smil_reader *smil) {
    crt_outline *route =
        crt_arena_new(smil->reader->kept, crt_outline, .arena = smil->reader->kept, .measures = true);
    const crt_svg_value *path = crt_svg_read_value(smil->reader, CRT_SVG_D, find_route(smil));
    if (path && path->count)
        follow_path(smil, route, path);
    else if (read_values(smil))
        follow_values(smil, route);
    else
        return false;
    if (route->vertices.count == 1)
        crt_outline_close(route);
    crt_span points = attribute(smil, "keyPoints"), rotate = attribute(smil, "rotate");
    if (points.at && smil->mode == PACED && attribute(smil, "keyTimes").at)
        smil->mode = LINEAR;
    if (points.at && smil->mode != PACED) {
        smil->track->keyframes.count = 0;
        for (double fraction; crt_scan_number(&points, &fraction); crt_scan_char(&points, ';'))
            add_distance(smil, fraction * crt_outline_length(route));
    }
    smil->animation->route = route;
    smil->animation->follows_route = crt_span_among(rotate, "auto auto-reverse") >= 0;
    smil->animation->turn_degrees = crt_span_is(rotate, "auto-reverse") ? 180 : 0;
    crt_scan_number(&rotate, &smil->animation->turn_degrees);
    return smil->track->keyframes.count > 0;
}

/* False if the values have no distances, which leaves them evenly spaced. */
static bool pace(crt_keyframe_track *track) {
    crt_keyframe *keyframes = track->keyframes.items;
    for (size_t i = 1; i < track->keyframes.count; i++) {
        const crt_svg_value *a = keyframes[i - 1].value, *b = keyframes[i].value;
        if (!a || !crt_svg_values_alike(a, b) || track->property == CRT_SVG_D)
            return false;
        double squares = 0;
        for (size_t j = 0; j < a->count; j++)
            squares += (b->numbers[j] - a->numbers[j]) * (b->numbers[j] - a->numbers[j]);
        keyframes[i].offset = keyframes[i - 1].offset + sqrt(squares);
    }
    double whole = keyframes[track->keyframes.count - 1].offset;
    for (size_t i = 1; whole > 0 && i < track->keyframes.count; i++)
        keyframes[i].offset /= whole;
    return whole > 0;
}

static bool read_times(const smil_reader *smil) {
    crt_keyframe *keyframes = smil->track->keyframes.items;
    size_t count = smil->track->keyframes.count,
           spans = smil->mode == DISCRETE || count == 1 ? count : count - 1;
    crt_span times = smil->mode == PACED ? (crt_span){0} : attribute(smil, "keyTimes");
    if (smil->mode == PACED && pace(smil->track))
        return true;
    bool listed = !crt_scan_done(&times);
    for (size_t i = 0; i < count; i++, crt_scan_char(&times, ';')) {
        double *offset = &keyframes[i].offset;
        *offset = (double)i / (double)spans;
        if (listed && (!crt_scan_number(&times, offset) || *offset > 1 ||
                       (i ? *offset < keyframes[i - 1].offset : *offset != 0)))
            return false;
    }
    return crt_scan_done(&times) && (spans == count || keyframes[count - 1].offset == 1);
}

static const crt_easing *scan_spline(const smil_reader *smil, crt_span *splines) {
    double n[4];
    for (int i = 0; i < 4; i++, crt_scan_char(splines, ','))
        if (!crt_scan_number(splines, &n[i]) || n[i] < 0 || n[i] > 1)
            return NULL;
    crt_scan_char(splines, ';');
    return crt_arena_new(smil->reader->kept, crt_easing, .kind = CRT_EASE_BEZIER,
                         .controls = {{n[0], n[1]}, {n[2], n[3]}});
}

static bool read_easings(const smil_reader *smil) {
    crt_span splines = smil->mode == SPLINE ? attribute(smil, "keySplines") : (crt_span){0};
    crt_keyframe *keyframes = smil->track->keyframes.items;
    for (size_t i = 0; i + 1 < smil->track->keyframes.count; i++) {
        if (smil->mode == SPLINE && !(keyframes[i].easing = scan_spline(smil, &splines)))
            return false;
        const crt_svg_value *from = keyframes[i].value, *to = keyframes[i + 1].value;
        if (smil->mode != DISCRETE && (to->keyword || (from && !crt_svg_values_alike(from, to))))
            keyframes[i].easing = &switch_half_way;
    }
    return crt_scan_done(&splines);
}

static bool takes_only_keywords(crt_svg_property property) {
    return property == CRT_SVG_VISIBILITY || property == CRT_SVG_DISPLAY;
}

static crt_svg_property animated_property(const smil_reader *smil, crt_svg_tag target) {
    if (smil->element->tag == CRT_TAG_ANIMATE_MOTION)
        return CRT_SVG_MOTION;
    crt_span name = attribute(smil, "attributeName");
    if (crt_span_among(name, "class href xlink:href") >= 0)
        crt_markup_omit(smil->reader->markup, CRT_OMIT_ANIMATED_NAMES);
    crt_svg_property property = crt_svg_property_of_attribute(target, name);
    bool suits = (property == CRT_SVG_TRANSFORM) == (smil->element->tag == CRT_TAG_ANIMATE_TRANSFORM);
    return suits && (int)property < CRT_SVG_DRAWN_COUNT ? property : CRT_SVG_NO_PROPERTY;
}

static void read_animation(smil_reader *smil, crt_svg_property property) {
    bool is_set = smil->element->tag == CRT_TAG_SET, is_motion = property == CRT_SVG_MOTION;
    int mode = crt_span_among(attribute(smil, "calcMode"), "discrete linear paced spline");
    smil->mode = is_set || takes_only_keywords(property) ? DISCRETE
                 : mode >= 0                             ? (calc_mode)mode
                 : is_motion                             ? PACED
                                                         : LINEAR;
    smil->track = crt_arena_new(smil->reader->kept, crt_keyframe_track, .property = property);
    crt_animation *animation = smil->animation;
    animation->easing = smil->mode == DISCRETE ? &hold : &linear;
    animation->fill = crt_span_is(attribute(smil, "fill"), "freeze") ? CRT_FILLS_FORWARDS : 0;
    animation->additive = !is_set && crt_span_is(attribute(smil, "additive"), "sum");
    animation->accumulates = !is_set && crt_span_is(attribute(smil, "accumulate"), "sum");
    if (!(is_motion ? read_motion(smil) : read_values(smil)) || !read_times(smil) || !read_easings(smil))
        return;
    crt_keyframe last = smil->track->keyframes.items[smil->track->keyframes.count - 1];
    if (last.offset < 1)
        crt_arena_push(smil->reader->kept, &smil->track->keyframes,
                       (crt_keyframe){.offset = 1, .value = last.value});
    animation->tracks = smil->track;
}

const crt_animation *crt_smil_animation(crt_css_reader *reader, crt_smil_source *source, crt_svg_tag target) {
    if (!source->was_read) {
        smil_reader smil = {.reader = reader, .element = source->element, .animation = &source->animation};
        crt_svg_property property = animated_property(&smil, target);
        source->was_read = reader->in_attribute = true;
        source->animation.timed = source->timed;
        if (property != CRT_SVG_NO_PROPERTY)
            read_animation(&smil, property);
    }
    return source->animation.tracks ? &source->animation : NULL;
}
