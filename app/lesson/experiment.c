#include "app/lesson/experiment.h"

#include "app/lesson/instruments.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const double SHORTEST_WATCH_S = 1e-9, NEGLIGIBLE_SHARE = 0.05;

/* What names mean in one step. */
typedef struct glossary {
    const crt_step *step;
    const crt_observation *seen; /* Without one, every reading is NaN. */
    struct {
        double value;
        unsigned needs;
    } defined[CRT_MOST_DEFINITIONS];
    int defined_count;
    double predicted; /* For `within`. */
    unsigned needs;   /* The evidence that the last formula asked for. */
} glossary;

static bool refuse_name(const glossary *self, const char *name, crt_error *err) {
    crt_suggestion suggestion = {.typed = name};
    crt_bench_suggest(&suggestion);
    for (const crt_instrument *instrument = crt_instruments; instrument->name; instrument++)
        crt_suggestion_offer(&suggestion, instrument->name);
    for (int i = 0; i < self->defined_count; i++)
        crt_suggestion_offer(&suggestion, self->step->definitions[i].name.text);
    return crt_fail(err, "'%s' is not a setting, a reading or an earlier let%s; in a formula, write _ for -",
                    name, crt_suggestion_hint(&suggestion, "").text);
}

static bool look_up(void *context, const crt_term *term, double *value, crt_error *err) {
    glossary *self = context;
    for (int i = self->defined_count; i-- > 0;)
        if (strcasecmp(term->name, self->step->definitions[i].name.text) == 0) {
            self->needs |= self->defined[i].needs;
            *value = self->defined[i].value;
            return crt_term_expect(term, 0, err);
        }
    for (const crt_instrument *instrument = crt_instruments; instrument->name; instrument++)
        if (strcmp(term->name, instrument->name) == 0) {
            self->needs |= instrument->needs;
            *value = self->seen ? instrument->read(self->seen, term->arguments) : NAN;
            return crt_term_expect(term, instrument->argument_count, err);
        }
    crt_bench_row row = crt_bench_find(term->name);
    if (!row.param && strcmp(term->name, "predicted") != 0)
        return refuse_name(self, term->name, err);
    *value = row.param ? crt_bench_get(&self->step->bench, row) : self->predicted;
    return crt_term_expect(term, 0, err);
}

static bool evaluate(glossary *self, const crt_formula *formula, double *value, crt_error *err) {
    self->needs = 0;
    *value = NAN;
    return !formula->text[0] || crt_formula_evaluate(formula, (crt_vocabulary){look_up, self}, value, err);
}

static bool compile(glossary *self, const crt_step *step, const crt_observation *seen, crt_error *err) {
    *self = (glossary){.step = step, .seen = seen, .predicted = NAN};
    for (int i = 0; i < step->definition_count; i++, self->defined_count++) {
        if (!evaluate(self, &step->definitions[i].formula, &self->defined[i].value, err))
            return false;
        self->defined[i].needs = self->needs;
    }
    return true;
}

bool crt_experiment_check(const crt_step *step, const crt_formula *formula, bool *observes, crt_error *err) {
    glossary names;
    double value;
    bool sound = compile(&names, step, NULL, err) && evaluate(&names, formula, &value, err);
    *observes = names.needs != 0;
    return sound;
}

crt_results crt_results_unknown(void) {
    crt_results results = {0};
    for (int i = 0; i < CRT_MOST_FIGURES; i++)
        results.of[i] = (crt_result){NAN, NAN, NAN};
    return results;
}

/* `needs` gathers the evidence that the measured values ask for. */
static bool work_out(glossary *names, crt_results *results, unsigned *needs, crt_error *err) {
    for (int i = 0; i < names->step->figure_count; i++) {
        const crt_measurand *figure = &names->step->figures[i];
        crt_result *result = &results->of[i];
        names->predicted = NAN; /* So that no measurement can lean on a prediction. */
        if (!evaluate(names, &figure->observe, &result->measured, err))
            return false;
        *needs |= names->needs;
        if (!evaluate(names, &figure->predict, &result->predicted, err))
            return false;
        names->predicted = result->predicted;
        if (!evaluate(names, &figure->within, &result->within, err))
            return false;
    }
    return true;
}

static bool plan(glossary *names, crt_observation *seen, crt_error *err) {
    return evaluate(names, &names->step->settle, &seen->settle_s, err) &&
           evaluate(names, &names->step->watch, &seen->watch_s, err) &&
           ((seen->settle_s >= 0 && seen->watch_s >= SHORTEST_WATCH_S &&
             isfinite(seen->settle_s + seen->watch_s)) ||
            crt_fail(err, "cannot settle for %g s and then watch for %g s", seen->settle_s, seen->watch_s));
}

bool crt_experiment_run(const crt_step *step, crt_results *results, crt_error *err) {
    *results = crt_results_unknown();
    crt_observation *seen = crt_allocate(1, sizeof *seen, err);
    if (!seen)
        return false;
    seen->bench = &step->bench;
    glossary names;
    unsigned needs = 0;
    bool done = compile(&names, step, NULL, err) && work_out(&names, results, &needs, err) &&
                plan(&names, seen, err) && (!(needs & CRT_OF_BEAM) || crt_observe_beam(seen, err)) &&
                (!(needs & CRT_OF_LIGHT) || crt_observe_light(seen, err)) &&
                compile(&names, step, seen, err) && work_out(&names, results, &needs, err);
    results->settle_s = seen->settle_s;
    free(seen);
    return done;
}

crt_short_text crt_result_text(const crt_measurand *figure, const crt_result *result, double value) {
    const char *unit = figure->unit.text;
    if (!isfinite(value))
        return (crt_short_text){"–"};
    if (strcasecmp(unit, "yes/no") == 0)
        return value != 0 ? (crt_short_text){"yes"} : (crt_short_text){"no"};
    if (fabs(value) < NEGLIGIBLE_SHARE * result->within)
        value = 0;
    if (strcmp(unit, "%") != 0)
        return crt_quantity_format(value, unit, 3);
    crt_short_text text;
    snprintf(text.text, sizeof text.text, "%s%%",
             crt_quantity_format(100 * value, "", value < 1 ? 3 : 4).text);
    return text;
}
