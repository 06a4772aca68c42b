/* The report as one page. report.html and measurements.html hold its fixed parts. */
#include "app/loopback/report.h"

#include "app/loopback/card_picture.h"
#include "app/page/markup.h"
#include "app/page/plot.h"
#include "base/embedded.h"
#include "base/numeric.h"
#include "loopback/stimulus.h"
#include "platform/output_file.h"

#include <string.h>

enum { PLOT_WIDTH_PX = 490, PLOT_HEIGHT_PX = 280, MOST_LISTED_DROPOUTS = 5 };

static const double deepest_db = -40; /* Below the peak. Further down there is only noise to plot. */

static const char *const tones[] = {
    [CRT_UNMEASURED] = "unmeasured", [CRT_PASSED] = "passed", [CRT_NOTED] = "noted", [CRT_FAILED] = "failed"};

extern const crt_embedded_file crt_report_files[];

static void write_subject(FILE *out, const void *context) {
    crt_markup_text(out, ((const crt_path_report *)context)->subject.text);
}

static void write_summary(FILE *out, const void *context) {
    const crt_path_report *report = context;
    fprintf(out, "Recorded at %s, with %s", crt_quantity_format(report->path.rate_hz, "Hz", 6).text,
            crt_verdict_summary(&report->verdict).text);
}

static void write_stamp(FILE *out, const void *context) {
    bool failed = crt_verdict_count(&((const crt_path_report *)context)->verdict, CRT_FAILED) > 0;
    crt_markup_element(out, "div", failed ? "stamp failed" : "stamp passed", failed ? "FAIL" : "PASS");
}

/* Flags are set as code, which keeps each on one line. */
static void write_remedy(FILE *out, const char *remedy) {
    fputs("<p class=\"remedy\">", out);
    while (*remedy) {
        const char *flag = strstr(remedy, "--");
        size_t length = flag == remedy ? strcspn(flag, " ,.")
                        : flag         ? (size_t)(flag - remedy)
                                       : strlen(remedy);
        crt_text piece;
        snprintf(piece.text, sizeof piece.text, "%.*s", (int)length, remedy);
        crt_markup_element(out, flag == remedy ? "code" : "span", NULL, piece.text);
        remedy += length;
    }
    fputs("</p>", out);
}

static void write_findings_of(FILE *out, const crt_verdict *verdict, crt_outcome outcome,
                              const char *heading) {
    if (crt_verdict_count(verdict, outcome) == 0)
        return;
    fprintf(out, "<h2>%s</h2>\n<div class=\"pair\">\n", heading);
    for (const crt_check *check = verdict->checks; check < verdict->checks + verdict->count; check++) {
        if (check->outcome != outcome)
            continue;
        fprintf(out, "<section class=\"panel finding %s\">", tones[outcome]);
        crt_markup_element(out, "h3", NULL, check->finding);
        crt_markup_element(out, "p", NULL, check->effect);
        write_remedy(out, check->remedy);
        fputs("</section>\n", out);
    }
    fputs("</div>\n", out);
}

static void write_findings(FILE *out, const void *context) {
    const crt_verdict *verdict = &((const crt_path_report *)context)->verdict;
    write_findings_of(out, verdict, CRT_FAILED, "Faults");
    write_findings_of(out, verdict, CRT_NOTED, "Within the limits, but visible");
}

static void write_checks(FILE *out, const crt_verdict *verdict, bool by_channel) {
    for (const crt_check *check = verdict->checks; check < verdict->checks + verdict->count; check++) {
        if (crt_check_is_by_channel(check) != by_channel)
            continue;
        fprintf(out, "<tr class=\"%s\">", tones[check->outcome]);
        crt_markup_element(out, "th", NULL, check->name);
        crt_markup_element(out, "td", NULL, check->value[0].text);
        if (by_channel)
            crt_markup_element(out, "td", NULL, check->value[1].text);
        crt_markup_element(out, "td", "faint", check->limit.text);
        crt_markup_element(out, "td", "result", crt_outcome_word(check->outcome));
        fputs("</tr>\n", out);
    }
}

static void write_channel_checks(FILE *out, const void *context) {
    write_checks(out, &((const crt_path_report *)context)->verdict, true);
}

static void write_path_checks(FILE *out, const void *context) {
    write_checks(out, &((const crt_path_report *)context)->verdict, false);
}

static void write_card(FILE *out, const char *heading, const float *points, double reach_v) {
    crt_error why = {"The card did not come back whole."};
    fprintf(out, "<figure class=\"panel\"><h3>%s</h3>", heading);
    if (!points || !crt_card_picture_write(out, points, CRT_CARD_POINTS, reach_v, heading, &why))
        crt_markup_element(out, "p", "faint", why.text);
    fputs("</figure>\n", out);
}

/* Both are drawn to one scale. */
static void write_cards(FILE *out, const void *context) {
    const crt_card *card = &((const crt_path_report *)context)->card;
    float reach_v = 0;
    for (int i = 0; i < CRT_CARD_POINTS; i++)
        for (int c = 0; c < 2; c++)
            reach_v =
                fmaxf(reach_v, fmaxf(fabsf(card->sent[i][c]), card->heard ? fabsf(card->received[i][c]) : 0));
    write_card(out, "As sent", *card->sent, reach_v);
    write_card(out, "As received", card->heard ? *card->received : NULL, reach_v);
}

static void write_plot(FILE *out, crt_plot plot, const double *across, const double *of_x, const double *of_y,
                       size_t count) {
    plot.width_px = PLOT_WIDTH_PX;
    plot.height_px = PLOT_HEIGHT_PX;
    plot.lines = (crt_plot_line[]){{"X", across, of_x, count}, {"Y", across, of_y, count}};
    plot.line_count = 2;
    crt_plot_write(out, &plot);
}

/* An axis that spans at least `low` to `high`, so that a flat line looks flat. */
static crt_plot_axis axis_for(crt_plot_axis axis, const double *of_x, const double *of_y, size_t count) {
    crt_plot_axis_include(&axis, of_x, count);
    crt_plot_axis_include(&axis, of_y, count);
    return axis;
}

static crt_plot_axis frequency_axis(const crt_path *path) {
    return (crt_plot_axis){"Frequency, Hz", path->response_hz[0], path->rate_hz / 2, true};
}

static void write_gain_plot(FILE *out, const void *context) {
    const crt_path *path = &((const crt_path_report *)context)->path;
    const double *of_x = path->channel[0].response_db, *of_y = path->channel[1].response_db;
    crt_plot_axis gain = axis_for((crt_plot_axis){"dB", -3, 3, false}, of_x, of_y, CRT_RESPONSE_POINTS);
    double weaker_db = fmin(fmin(path->channel[0].gain_db, path->channel[1].gain_db), 0);
    gain.low = fmax(gain.low, 10 * round((weaker_db + deepest_db) / 10));
    write_plot(out, (crt_plot){.title = "Gain against frequency", .x = frequency_axis(path), .y = gain},
               path->response_hz, of_x, of_y, CRT_RESPONSE_POINTS);
}

/* The phase of a frequency that the path stops is the phase of noise. */
static void write_phase_plot(FILE *out, const void *context) {
    const crt_path *path = &((const crt_path_report *)context)->path;
    double phase[2][CRT_RESPONSE_POINTS];
    for (int c = 0; c < 2; c++) {
        const crt_path_channel *channel = &path->channel[c];
        for (int i = 0; i < CRT_RESPONSE_POINTS; i++)
            phase[c][i] =
                channel->response_db[i] > channel->gain_db + deepest_db ? channel->response_deg[i] : NAN;
    }
    crt_plot_axis degrees =
        axis_for((crt_plot_axis){"Degrees", -15, 15, false}, phase[0], phase[1], CRT_RESPONSE_POINTS);
    write_plot(out, (crt_plot){.title = "Phase against frequency", .x = frequency_axis(path), .y = degrees},
               path->response_hz, phase[0], phase[1], CRT_RESPONSE_POINTS);
}

static void write_step_plot(FILE *out, const void *context) {
    const crt_path *path = &((const crt_path_report *)context)->path;
    const double *of_x = path->channel[0].step, *of_y = path->channel[1].step;
    double time_ms[CRT_STEP_POINTS];
    for (int i = 0; i < CRT_STEP_POINTS; i++)
        time_ms[i] = 1e3 * i / path->rate_hz;
    crt_plot plot = {
        .title = "Step response",
        .x = {"Time, ms", 0, time_ms[CRT_STEP_POINTS - 1], false},
        .y = axis_for((crt_plot_axis){"Share of the step", -0.2, 1.2, false}, of_x, of_y, CRT_STEP_POINTS)};
    write_plot(out, plot, time_ms, of_x, of_y, CRT_STEP_POINTS);
}

static void write_timeline(FILE *out, const void *context) {
    const crt_path *path = &((const crt_path_report *)context)->path;
    double start_s = isnan(path->latency_s) ? 0 : path->latency_s, percent_per_s = 100.0 / CRT_STIMULUS_S;
    fputs("<svg class=\"timeline\" role=\"img\"><title>Dropouts against time</title>"
          "<rect class=\"track\" y=\"20\" width=\"100%\" height=\"20\" rx=\"4\"/>\n",
          out);
    for (int second = 0; second <= CRT_STIMULUS_S; second++) {
        double at = second * percent_per_s;
        fprintf(out,
                "<line class=\"tick\" x1=\"%g%%\" x2=\"%g%%\" y1=\"44\" y2=\"50\"/>"
                "<text x=\"%g%%\" y=\"66\">%.2f s</text>\n",
                at, at, at, start_s + second);
    }
    for (size_t i = 0; i < path->dropouts.count; i++) {
        const crt_dropout *dropout = &path->dropouts.items[i];
        fprintf(out, "<rect class=\"dropout\" x=\"%.2f%%\" y=\"14\" width=\"%.2f%%\" height=\"28\"/>\n",
                (dropout->time_s - start_s) * percent_per_s,
                fmax(fabs((double)dropout->samples) / path->rate_hz * percent_per_s, 0.01));
    }
    fputs("</svg>", out);
}

static void write_dropouts(FILE *out, const void *context) {
    const crt_path *path = &((const crt_path_report *)context)->path;
    size_t count = path->dropouts.count;
    if (count == 0) {
        fputs("<p>No sample was lost, inserted or silenced.</p>", out);
        return;
    }
    fputs("<table><thead><tr><th>Time</th><th>Kind</th><th>Samples</th></tr></thead><tbody>\n", out);
    for (size_t i = 0; i < CRT_MIN(count, MOST_LISTED_DROPOUTS); i++) {
        const crt_dropout *dropout = &path->dropouts.items[i];
        fprintf(out, "<tr><td>%.3f s</td><td>%s</td><td>%.0f</td></tr>\n", dropout->time_s,
                crt_dropout_name(dropout->kind), fabs((double)dropout->samples));
    }
    fputs("</tbody></table>", out);
    if (count > MOST_LISTED_DROPOUTS)
        fprintf(out, "<p>And %zu more, which --json lists.</p>", count - MOST_LISTED_DROPOUTS);
}

static void write_plot_style(FILE *out, const void *context) {
    (void)context;
    fputs(crt_plot_style(), out);
}

static void write_covers(FILE *out, const void *context) {
    (void)context;
    crt_markup_text(out, CRT_COMBINED_PATH);
}

static bool fill(FILE *out, const char *name, const crt_path_report *report, crt_error *err) {
    static const crt_markup_slot slots[] = {{"subject", write_subject},
                                            {"summary", write_summary},
                                            {"stamp", write_stamp},
                                            {"findings", write_findings},
                                            {"cards", write_cards},
                                            {"channel checks", write_channel_checks},
                                            {"path checks", write_path_checks},
                                            {"gain plot", write_gain_plot},
                                            {"phase plot", write_phase_plot},
                                            {"step plot", write_step_plot},
                                            {"timeline", write_timeline},
                                            {"dropouts", write_dropouts},
                                            {"plot style", write_plot_style},
                                            {"covers", write_covers},
                                            {0}};
    return crt_markup_fill(out, crt_embedded_find(crt_report_files, name)->data, slots, report, err);
}

/* HTML needs no closing tags for its body, so the measurements simply follow the opening. */
bool crt_report_save_html(const char *file, const crt_path_report *report, crt_error *err) {
    crt_output_file output;
    if (!crt_output_open(&output, file, err))
        return false;
    bool complete = fill(output.stream, "report.html", report, err) &&
                    (!report->path.found || fill(output.stream, "measurements.html", report, err));
    return crt_output_close(&output, complete, err);
}
