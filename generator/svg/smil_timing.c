/* SMIL's timing attributes. */
#include "generator/svg/smil.h"

/* "1.5s", "2min", "01:30" or the like, in microseconds. NaN if it is not valid. */
static double read_clock(crt_span text) {
    double seconds, part, sign = crt_scan_char(&text, '-') ? -1 : (crt_scan_char(&text, '+'), 1);
    if (!crt_scan_number(&text, &seconds))
        return crt_span_is(crt_span_trim(text), "indefinite") ? INFINITY : NAN;
    for (int i = 0; i < 2 && crt_scan_char(&text, ':') && crt_scan_number(&text, &part); i++)
        seconds = 60 * seconds + part;
    int unit = crt_scan_done(&text) ? 0 : crt_span_among(crt_span_trim(text), "s ms min h");
    return unit < 0 ? NAN : crt_microseconds(sign * seconds * (const double[]){1, 1e-3, 60, 3600}[unit]);
}

static double positive_or(double number, double otherwise) {
    return number > 0 ? number : otherwise;
}

static void read_durations(const crt_xml_element *element, crt_timed *timed) {
    crt_span count_text = crt_span_trim(crt_xml_get(element, "repeatCount"));
    double count = crt_span_is(count_text, "indefinite") ? INFINITY : NAN;
    crt_scan_number(&count_text, &count);
    timed->duration_us = positive_or(read_clock(crt_xml_get(element, "dur")), INFINITY);
    double repeating_us = fmin(positive_or(round(count * timed->duration_us), NAN),
                               positive_or(read_clock(crt_xml_get(element, "repeatDur")), NAN));
    timed->repeating_us = positive_or(repeating_us, timed->duration_us);
    timed->shortest_us = positive_or(read_clock(crt_xml_get(element, "min")), 0);
    timed->longest_us = positive_or(read_clock(crt_xml_get(element, "max")), INFINITY);
    if (timed->shortest_us > timed->longest_us) {
        timed->shortest_us = 0;
        timed->longest_us = INFINITY;
    }
    int restart = crt_span_among(crt_xml_get(element, "restart"), "always whenNotActive never");
    timed->restart = CRT_MAX(restart, 0);
}

/* "id.begin+1s", "id.end" or "id.repeat(2)". Returns the animation that gives the cue, or NULL. */
static crt_timed *read_syncbase(crt_markup *markup, crt_span text, crt_cue *cue) {
    crt_span id = crt_scan_name(&text);
    const char *events[] = {
        [CRT_CUE_BEGIN] = ".begin", [CRT_CUE_END] = ".end", [CRT_CUE_REPEAT] = ".repeat("};
    for (cue->event = CRT_CUE_BEGIN; !crt_span_strip(&text, events[cue->event]); cue->event++) {
        if (cue->event == CRT_CUE_REPEAT) {
            crt_markup_omit(markup, CRT_OMIT_EVENTS);
            return NULL;
        }
    }
    crt_span_strip(&text, "Event");
    if (cue->event == CRT_CUE_REPEAT && !(crt_scan_number(&text, &cue->repeat) && crt_scan_char(&text, ')')))
        return NULL;
    cue->offset_us = crt_scan_done(&text) ? 0 : read_clock(text);
    const crt_xml_element *base = crt_name_map_find(&markup->ids, markup->arena, 0, id);
    return base && base->as_animation && !isnan(cue->offset_us) ? base->as_animation->timed : NULL;
}

/* Returns whether every entry is a finite offset. */
static bool read_cues(crt_markup *markup, crt_timeline *timeline, crt_span list, crt_cue blank) {
    bool all_known = true;
    for (crt_span item; crt_scan_item(&list, ';', &item);) {
        crt_cue cue = blank;
        cue.offset_us = read_clock(item);
        all_known &= isfinite(cue.offset_us) != 0;
        crt_timed *giver = isnan(cue.offset_us) ? read_syncbase(markup, item, &cue) : &timeline->origin;
        if (giver)
            crt_arena_push(timeline->arena, &giver->cues, cue);
    }
    return all_known;
}

void crt_smil_schedule(crt_markup *markup, crt_timeline *timeline) {
    for (size_t i = markup->animations.count; i-- > 0;) {
        crt_xml_element *element = markup->animations.items[i].element;
        element->as_animation = crt_arena_new(markup->arena, crt_smil_source, .element = element,
                                              .timed = crt_timeline_add(timeline, i));
        read_durations(element, element->as_animation->timed);
        crt_span link = crt_xml_get(element, "href");
        crt_xml_element *target = link.at ? crt_markup_follow(markup, link) : element->parent;
        if (target) {
            element->as_animation->next = target->animations;
            target->animations = element->as_animation;
        }
    }
    for (size_t i = 0; i < markup->animations.count; i++) {
        const crt_xml_element *element = markup->animations.items[i].element;
        crt_timed *timed = element->as_animation->timed;
        crt_span begins = crt_xml_get(element, "begin"), ends = crt_xml_get(element, "end");
        read_cues(markup, timeline, crt_scan_done(&begins) ? crt_span_of("0") : begins,
                  (crt_cue){.listener = timed});
        timed->needs_listed_end =
            !crt_scan_done(&ends) &&
            read_cues(markup, timeline, ends, (crt_cue){.listener = timed, .ends = true});
    }
}
