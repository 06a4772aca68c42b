#include "app/lesson/directive.h"

#include "app/lesson/experiment.h"
#include "base/numeric.h"
#include "generator/scene.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#define COPY(target, from) crt_lesson_copy_text((target).text, sizeof((target).text), from, err)

static const char *const own_keys[] = {"measure", "unit",   "law",    "predict",
                                       "observe", "within", "settle", "watch"};

static bool is(const char *typed, const char *word) {
    return strcasecmp(typed, word) == 0;
}

bool crt_is_verb(const char *word) {
    return is(word, "let") || is(word, "turn") || is(word, "pick");
}

bool crt_lesson_copy_text(char *target, size_t size, const char *text, crt_error *err) {
    return (size_t)snprintf(target, size, "%s", text) < size ||
           crt_fail(err, "this is longer than %zu bytes", size - 1);
}

static bool has_room(int count, int most, const char *what, crt_error *err) {
    return count < most || crt_fail(err, "a step has at most %d %s", most, what);
}

static bool find_row(const char *key, crt_bench_row *row, crt_error *err) {
    *row = crt_bench_find(key);
    if (row->param)
        return true;
    crt_suggestion suggestion = {.typed = key};
    crt_bench_suggest(&suggestion);
    for (size_t i = 0; i < CRT_COUNT(own_keys); i++)
        crt_suggestion_offer(&suggestion, own_keys[i]);
    return crt_fail(err, "no such setting%s",
                    suggestion.nearest ? crt_suggestion_hint(&suggestion, "").text
                                       : "; if this line is prose, start it with another word");
}

static bool set(crt_bench *bench, const char *key, const char *value, crt_error *err) {
    crt_bench_row row;
    return find_row(key, &row, err) && crt_params_set(row.param, (char *)bench + row.offset, key, value, err);
}

/* Ends `text` before `word`, which stands between blanks, and returns what follows. NULL without it. */
static char *cut_at(char *text, const char *word) {
    size_t length = strlen(word);
    for (char *at = text; *at; at++) {
        char *start = at + strspn(at, " \t");
        if (start > at && strncasecmp(start, word, length) == 0 && isblank((unsigned char)start[length])) {
            *at = '\0';
            return start + length + strspn(start + length, " \t");
        }
    }
    return NULL;
}

/* "LOW to HIGH", and perhaps "as LABEL". */
static bool read_range(const crt_step *step, const crt_directive *directive, crt_turn *turn, crt_error *err) {
    crt_bench_row row;
    if (!find_row(directive->key, &row, err))
        return false;
    if (!row.param->label || row.param->kind == CRT_TEXT || row.param->kind == CRT_SIZE)
        return crt_fail(err, "this has no control to turn");
    const char *label = cut_at(directive->value, "as"), *high = cut_at(directive->value, "to");
    if (!high)
        return crt_fail(err, "expected a range such as '1 to 5', not '%.80s'", directive->value);
    crt_bench ends[2] = {step->bench, step->bench};
    if (!set(&ends[0], directive->key, directive->value, err) || !set(&ends[1], directive->key, high, err))
        return false;
    turn->row = row;
    turn->low = crt_bench_get(&ends[0], row);
    turn->high = crt_bench_get(&ends[1], row);
    return COPY(turn->key, directive->key) && COPY(turn->label, label ? label : row.param->label) &&
           (turn->low < turn->high ||
            crt_fail(err, "the range must run upwards, as in %s", crt_param_range(row.param).text));
}

static bool pick(crt_step *step, const crt_directive *directive, uint64_t *dice, crt_error *err) {
    crt_turn range;
    if (!read_range(step, directive, &range, err))
        return false;
    crt_param row;
    crt_control control = crt_turn_control(&range, &step->bench, &row);
    double share = (double)(crt_hash((*dice)++) >> 11) * 0x1p-53, detents = crt_control_detents(&control);
    crt_turn_to(&range, &step->bench, detents > 1 ? floor(share * detents) / (detents - 1) : share);
    step->secret = true;
    return true;
}

static bool read_formula(const crt_step *step, crt_formula *formula, const char *text, bool *observes,
                         crt_error *err) {
    return COPY(*formula, text) && crt_experiment_check(step, formula, observes, err);
}

static bool read_prediction(const crt_step *step, crt_formula *formula, const char *text, crt_error *err) {
    bool observes;
    return read_formula(step, formula, text, &observes, err) &&
           (!observes || crt_fail(err, "only observe may take readings from the simulation"));
}

static bool define(crt_step *step, const crt_directive *directive, crt_error *err) {
    if (!has_room(step->definition_count, CRT_MOST_DEFINITIONS, "lets", err))
        return false;
    crt_definition *definition = &step->definitions[step->definition_count];
    bool observes;
    if (!isalpha((unsigned char)directive->key[0]) || strchr(directive->key, '-'))
        return crt_fail(err, "a name starts with a letter, and goes on with letters, digits and _");
    return COPY(definition->name, directive->key) &&
           read_formula(step, &definition->formula, directive->value, &observes, err) &&
           ++step->definition_count;
}

static bool describe_figure(crt_step *step, const char *key, const char *value, crt_error *err) {
    if (step->figure_count == 0)
        return crt_fail(err, "this belongs after a line 'measure = NAME'");
    crt_measurand *figure = &step->figures[step->figure_count - 1];
    if (is(key, "unit"))
        return COPY(figure->unit, value);
    if (is(key, "law"))
        return COPY(figure->law, value);
    if (!is(key, "observe"))
        return read_prediction(step, is(key, "predict") ? &figure->predict : &figure->within, value, err);
    bool observes;
    return read_formula(step, &figure->observe, value, &observes, err) &&
           (observes || crt_fail(err, "this takes no reading from the simulation, such as height"));
}

static bool begin_figure(crt_step *step, const char *label, crt_error *err) {
    if (!has_room(step->figure_count, CRT_MOST_FIGURES, "measures", err))
        return false;
    crt_measurand *figure = &step->figures[step->figure_count++];
    *figure = (crt_measurand){.within = {"0.01 * abs(predicted)"}};
    return COPY(figure->label, label);
}

bool crt_directive_apply(crt_step *step, const crt_directive *directive, uint64_t *dice, crt_error *err) {
    const char *key = directive->key, *value = directive->value;
    if (!value[0])
        return crt_fail(err, "expected a value after =");
    if (is(directive->verb, "let"))
        return define(step, directive, err);
    if (is(directive->verb, "pick"))
        return pick(step, directive, dice, err);
    if (is(directive->verb, "turn"))
        return has_room(step->turn_count, CRT_MOST_TURNS, "turns", err) &&
               read_range(step, directive, &step->turns[step->turn_count++], err);
    if (is(key, "settle") || is(key, "watch"))
        return read_prediction(step, is(key, "watch") ? &step->watch : &step->settle, value, err);
    if (is(key, "measure"))
        return begin_figure(step, value, err);
    for (size_t i = 0; i < CRT_COUNT(own_keys); i++)
        if (is(key, own_keys[i]))
            return describe_figure(step, key, value, err);
    return set(&step->bench, key, value, err);
}

bool crt_step_check(const crt_step *step, crt_error *err) {
    for (int i = 0; i < step->figure_count; i++)
        if (!step->figures[i].predict.text[0] || !step->figures[i].observe.text[0])
            return crt_fail(err, "'%s' needs both a predict and an observe", step->figures[i].label.text);
    /* A lesson may come from anyone, so it opens no file and no microphone. */
    const char *source = step->bench.source.text;
    if (strncasecmp(source, CRT_SCENE_PREFIX, strlen(CRT_SCENE_PREFIX)) != 0)
        return crt_fail(err, "source: expected a built-in scene such as gen:function, not '%.80s'", source);
    const crt_scene *scene = crt_scene_find(source, err);
    if (!scene)
        return false;
    for (int i = 0; i < step->turn_count; i++) {
        const crt_param *row = crt_params_find(crt_scene_table, step->turns[i].key.text);
        if (row && !crt_scene_takes(scene, row))
            return crt_fail(err, "%s has no %s to turn", source, step->turns[i].key.text);
    }
    crt_rig rig;
    bool opens = crt_rig_open(&rig, &step->bench, err);
    crt_rig_close(&rig);
    return opens;
}
