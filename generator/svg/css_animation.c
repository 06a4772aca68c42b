/* The animation properties, and @keyframes as tracks (CSS Animations 1 and 2). */
#include "generator/svg/sheet.h"

/* One animation's worth of the longhands. */
typedef struct settings {
    double duration_s, delay_s, iterations;
    const crt_easing *easing;
    int direction, fill, paused, composition;
    crt_span name;
} settings;

typedef struct crt_css_animation_list {
    CRT_ARRAY(settings) each;
} animation_list;

static settings initial_settings(crt_css_reader *reader) {
    return (settings){.iterations = 1, .easing = crt_css_read_easing(reader, crt_span_of("ease"))};
}

static bool read_choice(crt_span text, const char *words, int *choice) {
    int place = crt_span_among(text, words);
    *choice = place < 0 ? *choice : place;
    return place >= 0;
}

static bool read_not_negative(crt_css_reader *reader, crt_span text, crt_css_dimension dimension,
                              double *amount) {
    double read;
    if (!crt_css_read_amount(reader, text, dimension, &read) || (read < 0 && crt_span_first(text) == '-'))
        return false;
    *amount = fmax(read, 0); /* What calc() gives is clamped. */
    return true;
}

static bool read_name(crt_span text, crt_span *name) {
    crt_span rest = text, unquoted = crt_span_unquote(text);
    crt_scan_name(&rest);
    if (unquoted.at == text.at && (rest.at != rest.end || crt_scan_number(&text, &(double){0})))
        return false;
    *name = crt_span_is(text, "none") ? (crt_span){0} : unquoted;
    return true;
}

/* Leaves the settings alone if the text is not valid. */
static bool read_longhand(crt_css_reader *reader, crt_svg_property property, crt_span text, settings *into) {
    const crt_easing *easing;
    switch (property) {
    case CRT_SVG_ANIMATION_DURATION:
        return read_not_negative(reader, text, CRT_CSS_TIME, &into->duration_s);
    case CRT_SVG_ANIMATION_EASING:
        return (easing = crt_css_read_easing(reader, text)) && (into->easing = easing);
    case CRT_SVG_ANIMATION_DELAY:
        return crt_css_read_amount(reader, text, CRT_CSS_TIME, &into->delay_s);
    case CRT_SVG_ANIMATION_ITERATIONS:
        if (!crt_span_is(text, "infinite"))
            return read_not_negative(reader, text, CRT_CSS_NUMBER, &into->iterations);
        into->iterations = INFINITY;
        return true;
    case CRT_SVG_ANIMATION_DIRECTION:
        return read_choice(text, "normal reverse alternate alternate-reverse", &into->direction);
    case CRT_SVG_ANIMATION_FILL:
        return read_choice(text, "none forwards backwards both", &into->fill);
    case CRT_SVG_ANIMATION_PLAY_STATE:
        return read_choice(text, "running paused", &into->paused);
    case CRT_SVG_ANIMATION_NAME:
        return read_name(text, &into->name);
    default:
        return read_choice(text, "replace add accumulate", &into->composition);
    }
}

/* Each word goes to the first longhand that takes it and has none yet. */
static bool read_shorthand(crt_css_reader *reader, crt_span text, settings *into) {
    bool given[CRT_SVG_CASCADED_COUNT] = {0};
    for (crt_span word, name, inside; !crt_scan_done(&text);) {
        word = text;
        if (crt_scan_function(&text, &name, &inside)) /* Minifiers leave no space after it. */
            word.end = text.at;
        else
            crt_scan_word(&text, &word);
        crt_svg_property property = CRT_SVG_ANIMATION_DURATION;
        while (given[property] || !read_longhand(reader, property, word, into))
            if (++property > CRT_SVG_ANIMATION_NAME)
                return false;
        given[property] = true;
    }
    return true;
}

const animation_list *crt_css_read_animations(crt_css_reader *reader, crt_svg_property property,
                                              crt_span text) {
    animation_list *list = crt_arena_array(reader->scratch, animation_list, 1);
    bool is_reset = crt_span_among(text, "initial unset revert inherit") >= 0;
    for (crt_span item; crt_scan_item(&text, ',', &item);) {
        settings one = initial_settings(reader);
        crt_budget_spend(reader->scratch->budget, 100, "reading values");
        if (!is_reset && !(property == CRT_SVG_ANIMATION ? read_shorthand(reader, item, &one)
                                                         : read_longhand(reader, property, item, &one)))
            return NULL;
        crt_arena_push(reader->scratch, &list->each, one);
    }
    return list->each.count ? list : NULL;
}

static crt_composition composition_of(const settings *one) {
    return one->composition ? CRT_COMPOSE_ADD : CRT_COMPOSE_REPLACE;
}

typedef struct track_maker {
    crt_css_reader *reader;
    crt_css_scope *scope;
    crt_keyframe_track *of[CRT_SVG_DRAWN_COUNT];
    const crt_keyframe_track *first;
    const crt_easing
        *first_easing; /* That of 0%, which Chromium gives to properties that 0% leaves out too. */
    bool contextual;
} track_maker;

static void add_keyframe(track_maker *maker, crt_svg_property property, crt_keyframe keyframe) {
    crt_arena *kept = maker->reader->kept;
    crt_keyframe_track *track = maker->of[property];
    if (!track) {
        maker->first = track = maker->of[property] =
            crt_arena_new(kept, crt_keyframe_track, .property = property, .next = maker->first);
        crt_arena_push(kept, &track->keyframes, (crt_keyframe){.easing = maker->first_easing});
    }
    track->keyframes.count -= track->keyframes.items[track->keyframes.count - 1].offset == keyframe.offset;
    crt_arena_push(kept, &track->keyframes, keyframe);
}

static void add_stop(track_maker *maker, const struct crt_css_stop *stop) {
    crt_keyframe keyframe = {.offset = stop->offset};
    for (int values_turn = 0; values_turn < 2; values_turn++) {
        for (size_t i = 0; i < stop->block->declarations.count; i++) {
            const crt_css_declaration *declaration = &stop->block->declarations.items[i];
            crt_svg_property property = declaration->property;
            crt_budget_spend(maker->reader->kept->budget, 4, "@keyframes");
            if (property == CRT_SVG_CUSTOM)
                crt_markup_omit(maker->reader->markup, CRT_OMIT_ANIMATED_NAMES);
            if (declaration->important || property == CRT_SVG_CUSTOM ||
                values_turn != ((int)property < CRT_SVG_DRAWN_COUNT))
                continue;
            maker->contextual |= declaration->contextual;
            crt_css_declaration resolved = crt_css_resolve(maker->reader, maker->scope, declaration);
            keyframe.value = resolved.value;
            if (values_turn)
                add_keyframe(maker, property, keyframe);
            else if (property == CRT_SVG_ANIMATION_EASING)
                keyframe.easing = resolved.animations->each.items[0].easing;
            else if (property == CRT_SVG_ANIMATION_COMPOSITION)
                keyframe.composition = composition_of(&resolved.animations->each.items[0]);
        }
    }
    if (stop->offset == 0)
        maker->first_easing = keyframe.easing;
}

static const crt_keyframe_track *make_tracks(crt_css_reader *reader, crt_css_scope *scope,
                                             crt_css_keyframes *keyframes) {
    if (keyframes->tracks)
        return keyframes->tracks;
    track_maker maker = {.reader = reader, .scope = scope};
    crt_budget_spend(reader->kept->budget, 20 + keyframes->stops.count, "@keyframes");
    for (size_t i = 0; i < keyframes->stops.count; i++)
        add_stop(&maker, &keyframes->stops.items[i]);
    for (const crt_keyframe_track *track = maker.first; track; track = track->next)
        if (track->keyframes.items[track->keyframes.count - 1].offset < 1)
            add_keyframe(&maker, track->property, (crt_keyframe){.offset = 1});
    if (!maker.contextual)
        keyframes->tracks = maker.first;
    return maker.first;
}

/* Lists that are shorter than the list of names repeat. */
static const settings *pick(const animation_list *const *lists, crt_svg_property longhand, size_t index) {
    return &lists[longhand]->each.items[index % lists[longhand]->each.count];
}

void crt_css_add_animations(const crt_css_sheet *sheet, const crt_css_cascade *cascade,
                            crt_animations *animations) {
    if (!cascade->winners[CRT_SVG_ANIMATION_NAME])
        return;
    crt_css_reader *reader = sheet->reader;
    settings initial = initial_settings(reader);
    const animation_list unset = {{&initial, 1, 1}}, *lists[CRT_SVG_CASCADED_COUNT] = {0};
    for (int i = CRT_SVG_ANIMATION_DURATION; i < CRT_SVG_CASCADED_COUNT; i++) {
        const crt_css_declaration *winner = cascade->winners[i];
        lists[i] = !winner ? &unset
                   : winner == cascade->winners[i - 1]
                       ? lists[i - 1]
                       : crt_css_resolve(reader, cascade->scope, winner).animations;
    }
    for (size_t i = 0; i < lists[CRT_SVG_ANIMATION_NAME]->each.count; i++) {
        crt_css_keyframes *keyframes = crt_name_map_find(&sheet->keyframes, reader->scratch, 0,
                                                         pick(lists, CRT_SVG_ANIMATION_NAME, i)->name);
        crt_animation animation = {
            .tracks = keyframes ? make_tracks(reader, cascade->scope, keyframes) : NULL,
            .easing = pick(lists, CRT_SVG_ANIMATION_EASING, i)->easing,
            .composition = composition_of(pick(lists, CRT_SVG_ANIMATION_COMPOSITION, i)),
            .direction = pick(lists, CRT_SVG_ANIMATION_DIRECTION, i)->direction,
            .fill = pick(lists, CRT_SVG_ANIMATION_FILL, i)->fill,
            .delay_s = pick(lists, CRT_SVG_ANIMATION_DELAY, i)->delay_s,
            .duration_s = pick(lists, CRT_SVG_ANIMATION_DURATION, i)->duration_s,
            .iterations = pick(lists, CRT_SVG_ANIMATION_ITERATIONS, i)->iterations,
            .paused = pick(lists, CRT_SVG_ANIMATION_PLAY_STATE, i)->paused};
        crt_budget_spend(reader->kept->budget, 20, "animations");
        if (animation.tracks)
            crt_arena_push(reader->kept, animations, animation);
    }
}
