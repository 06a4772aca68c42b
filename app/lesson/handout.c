#include "app/lesson/handout.h"

#include "app/lesson/experiment.h"
#include "app/lesson/observation.h"
#include "app/page/markup.h"
#include "app/page/picture.h"
#include "app/page/plot.h"
#include "base/embedded.h"
#include "base/numeric.h"
#include "base/text.h"

#include <string.h>
#include <strings.h>

enum { PLOTTED = 17, TABULATED_EVERY = 4 };
static const crt_size PICTURE = {636, 516};

extern const crt_embedded_file crt_handout_files[];

/* A step's figures as its first control is turned from end to end. */
typedef struct series {
    double values[PLOTTED];
    crt_short_text texts[PLOTTED];
    crt_results results[PLOTTED];
    int count;
    bool logarithmic;
    const char *unit;
} series;

typedef struct page {
    crt_lesson *const *lessons; /* For an answer key. */
    int count;
    const crt_lesson *lesson;
    bool *sound; /* Slots cannot fail, so they say so here. */
    crt_error *err;
} page;

static bool run_series(const crt_step *step, series *out, crt_error *err) {
    crt_step turned = *step;
    crt_param row;
    crt_control control = crt_turn_control(step->turns, &turned.bench, &row);
    int detents = crt_control_detents(&control);
    out->count = detents > 1 ? CRT_MIN(detents, PLOTTED) : PLOTTED;
    out->logarithmic = row.taper != CRT_LINEAR && !row.zero && control.high >= 20 * control.low;
    out->unit = crt_param_unit(&row);
    for (int i = 0; i < out->count; i++) {
        out->values[i] = crt_turn_to(step->turns, &turned.bench, i / (out->count - 1.0));
        out->texts[i] = crt_control_text(&control);
        if (!crt_experiment_run(&turned, &out->results[i], err))
            return false;
    }
    return true;
}

/* Scales the values to a unit that suits them, and names the axis. */
static crt_plot_axis fit_axis(double *values, size_t count, const char *name, const char *unit,
                              crt_text *label) {
    double largest = 0, factor = strcmp(unit, "%") == 0 ? 100 : 1;
    for (size_t i = 0; i < count; i++)
        largest = isfinite(values[i]) ? fmax(largest, fabs(values[i])) : largest;
    double thousands = largest > 0 ? pow(1000, floor(log10(largest) / 3)) : 1;
    crt_short_text one = crt_quantity_format(thousands, unit, 1);
    if (thousands != 1 && strncmp(one.text, "1 ", 2) == 0) {
        unit = one.text + 2;
        factor = 1 / thousands;
    }
    snprintf(label->text, sizeof label->text, *name && *unit ? "%s (%s)" : "%s%s", name, unit);
    crt_plot_axis axis = {label->text, INFINITY, -INFINITY, false};
    for (size_t i = 0; i < count; i++) {
        values[i] *= factor;
        axis.low = fmin(axis.low, values[i]);
        axis.high = fmax(axis.high, values[i]);
    }
    return axis;
}

static void write_plot(FILE *out, const crt_step *step, const series *run) {
    const crt_measurand *figure = step->figures;
    size_t count = run->count;
    double x[PLOTTED] = {0}, y[2 * PLOTTED] = {0};
    for (size_t i = 0; i < count; i++) {
        x[i] = run->values[i];
        y[i] = run->results[i].of[0].predicted;
        y[count + i] = run->results[i].of[0].measured;
    }
    crt_text labels[2];
    crt_plot_line lines[] = {{"formula", x, y, count}, {"measured", x, y + count, count}};
    crt_plot plot = {figure->label.text,
                     400,
                     270,
                     fit_axis(x, count, step->turns->label.text, run->unit, labels),
                     fit_axis(y, 2 * count, "", figure->unit.text, labels + 1),
                     lines,
                     2};
    plot.x.logarithmic = run->logarithmic;
    double span = plot.y.high - plot.y.low;
    if (!isfinite(span) || span <= 1e-3 * fabs(plot.y.high)) /* The table says all there is to say. */
        return;
    if (plot.y.low > -1e-3 * span && plot.y.low < span)
        plot.y.low = 0;
    crt_plot_axis_include(&plot.y, NULL, 0);
    fputs("<figure>", out);
    crt_plot_write(out, &plot);
    crt_markup_element(out, "figcaption", NULL, figure->label.text);
    fputs("</figure>\n", out);
}

static void write_cells(FILE *out, const crt_step *step, const char *setting, const crt_results *results) {
    fputs("<tr>", out);
    crt_markup_element(out, "th", NULL, setting);
    for (int i = 0; i < step->figure_count; i++) {
        const crt_result *result = &results->of[i];
        crt_markup_element(out, "td", "first",
                           crt_result_text(&step->figures[i], result, result->predicted).text);
        crt_markup_element(out, "td", NULL,
                           crt_result_text(&step->figures[i], result, result->measured).text);
    }
    fputs("</tr>\n", out);
}

static void write_table(FILE *out, const crt_step *step, const crt_results *at_start, const series *run) {
    fputs("<table><thead><tr><td></td>", out);
    for (int i = 0; i < step->figure_count; i++) {
        fputs("<th colspan=\"2\" class=\"first\">", out);
        crt_markup_text(out, step->figures[i].label.text);
        crt_markup_element(out, "span", "law", step->figures[i].law.text);
        fputs("</th>", out);
    }
    fputs("</tr><tr class=\"faint\">", out);
    crt_markup_element(out, "th", NULL, run->count > 0 ? step->turns->label.text : "");
    for (int i = 0; i < step->figure_count; i++)
        fputs("<td class=\"first\">formula</td><td>measured</td>", out);
    fputs("</tr></thead><tbody>\n", out);
    write_cells(out, step, "as pictured", at_start);
    int stride = run->count > 1 + TABULATED_EVERY * 2 ? TABULATED_EVERY : 1;
    for (int i = 0; i < run->count; i += stride)
        write_cells(out, step, run->texts[i].text, &run->results[i]);
    fputs("</tbody></table>\n", out);
}

static void write_questions(FILE *out, const crt_step *step) {
    fputs("<div>", out);
    for (int i = 0; i < step->figure_count; i++) {
        fputs("<p class=\"blank\">", out);
        crt_markup_text(out, step->figures[i].label.text);
        crt_markup_element(out, "span", "law", step->figures[i].law.text);
        fputs("</p>\n", out);
    }
    fputs("</div>", out);
}

static crt_text scales_text(const crt_settings *settings) {
    crt_text text = {""};
    bool sweeps = settings->mode > CRT_MODE_XY;
    for (int index = CRT_A; index <= CRT_B; index++) {
        const crt_channel_settings *channel = &settings->channel[index];
        if (settings->mode != (index == CRT_A ? CRT_MODE_B : CRT_MODE_A))
            crt_append(text.text, "%c: %s/div, ", (sweeps ? "AB" : "XY")[index],
                       crt_quantity_format(channel->volts_per_div * channel->fine, "V", 3).text);
    }
    double time_s = settings->time_per_div_s * settings->time_fine / crt_sweep_magnification(settings);
    crt_append(text.text, sweeps ? "%s/div" : "X-Y", crt_quantity_format(time_s, "s", 3).text);
    return text;
}

static bool write_screen(FILE *out, const crt_step *step, double settle_s, crt_error *err) {
    crt_bench bench = step->bench;
    bench.settings.illumination = 1; /* The graticule must survive a printer. */
    crt_renderer *renderer = crt_photograph(&bench, settle_s, PICTURE, err);
    if (!renderer)
        return false;
    fputs("<figure>", out);
    bool written = crt_picture_write(out, renderer->read_picture(renderer), PICTURE, step->title.text, err);
    renderer->destroy(renderer);
    crt_markup_element(out, "figcaption", NULL, scales_text(&step->bench.settings).text);
    fputs("</figure>\n", out);
    return written;
}

static bool write_step(FILE *out, const crt_step *step, crt_error *err) {
    crt_results at_start;
    series run = {0};
    bool compares = step->figure_count > 0 && !step->secret;
    fputs("<section>", out);
    crt_markup_element(out, "h2", NULL, step->title.text);
    crt_markup_element(out, "p", NULL, step->text.text);
    fprintf(out, "<div class=\"pair%s\">", step->secret ? " problem" : "");
    if (!crt_experiment_run(step, &at_start, err) || !write_screen(out, step, at_start.settle_s, err) ||
        (compares && step->turn_count > 0 && !run_series(step, &run, err)))
        return crt_fail_in(err, "%s", step->title.text);
    if (step->secret)
        write_questions(out, step);
    else if (run.count > 2 && step->turns->row.param->kind != CRT_CHOICE &&
             strcasecmp(step->figures->unit.text, "yes/no") != 0)
        write_plot(out, step, &run);
    fputs("</div>\n", out);
    if (compares)
        write_table(out, step, &at_start, &run);
    fputs("</section>\n", out);
    return true;
}

bool crt_answers_find(const crt_lesson *lesson, crt_answers *answers, crt_error *err) {
    answers->count = 0;
    for (const crt_step *step = lesson->steps; step < lesson->steps + lesson->step_count; step++) {
        crt_results results;
        if (step->secret && !crt_experiment_run(step, &results, err))
            return crt_fail_in(err, "%s", step->title.text);
        for (int i = 0; step->secret && i < step->figure_count; i++, answers->count++) {
            answers->of[answers->count].question = step->figures[i].label;
            answers->of[answers->count].value =
                crt_result_text(&step->figures[i], &results.of[i], results.of[i].predicted);
        }
    }
    return true;
}

static bool write_answer_table(FILE *out, const page *self) {
    fputs("<table>", out);
    for (int row = 0; row < self->count; row++) {
        crt_answers answers;
        if (!crt_answers_find(self->lessons[row], &answers, self->err))
            return false;
        if (row == 0) {
            fputs("<thead><tr><th>Seed</th>", out);
            for (int i = 0; i < answers.count; i++)
                crt_markup_element(out, "th", "first", answers.of[i].question.text);
            fputs("</tr></thead>\n", out);
        }
        fprintf(out, "<tr><th>%d</th>", self->lessons[row]->seed);
        for (int i = 0; i < answers.count; i++)
            crt_markup_element(out, "td", "first", answers.of[i].value.text);
        fputs("</tr>\n", out);
    }
    fputs("</table>\n", out);
    return true;
}

static void write_body(FILE *out, const void *context) {
    const page *self = context;
    if (self->count > 0) {
        *self->sound = write_answer_table(out, self);
        return;
    }
    crt_markup_element(out, "p", "summary", self->lesson->opening.text.text);
    for (int i = 0; *self->sound && i < self->lesson->step_count; i++)
        *self->sound = write_step(out, &self->lesson->steps[i], self->err);
}

static void write_title(FILE *out, const void *context) {
    const page *self = context;
    crt_markup_text(out, self->lesson->opening.title.text);
    fputs(self->count > 0 ? ": answer key" : "", out);
}

static void write_command(FILE *out, const void *context) {
    const page *self = context;
    crt_markup_text(out, self->lesson->name.text);
    if (self->count == 0 && crt_lesson_has_secret(self->lesson))
        fprintf(out, " --seed %d", self->lesson->seed);
}

static void write_plot_style(FILE *out, const void *context) {
    (void)context;
    fputs(crt_plot_style(), out);
}

static bool write_page(FILE *out, page contents) {
    static const crt_markup_slot slots[] = {{"title", write_title},
                                            {"lesson", write_command},
                                            {"body", write_body},
                                            {"plot style", write_plot_style},
                                            {0}};
    bool sound = true;
    contents.sound = &sound;
    return crt_markup_fill(out, crt_handout_files[0].data, slots, &contents, contents.err) && sound;
}

bool crt_handout_write(FILE *out, const crt_lesson *lesson, crt_error *err) {
    return write_page(out, (page){.lesson = lesson, .err = err});
}

bool crt_answer_key_write(FILE *out, crt_lesson *const *lessons, int count, crt_error *err) {
    return write_page(out, (page){lessons, count, *lessons, .err = err});
}
