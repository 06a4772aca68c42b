/* The report in a terminal. */
#include "app/loopback/report.h"

#include "app/shared/entry.h"
#include "base/text.h"

enum { NAME_WIDTH = 12, VALUE_WIDTH = 16, LIMIT_WIDTH = 16, ADVICE_INDENT = 8 };

const char *crt_outcome_word(crt_outcome outcome) {
    return (const char *[]){
        [CRT_UNMEASURED] = "-", [CRT_PASSED] = "pass", [CRT_NOTED] = "note", [CRT_FAILED] = "FAIL"}[outcome];
}

crt_short_text crt_verdict_summary(const crt_verdict *verdict) {
    size_t failed = crt_verdict_count(verdict, CRT_FAILED), noted = crt_verdict_count(verdict, CRT_NOTED);
    crt_short_text summary, notes = {""};
    if (noted)
        snprintf(notes.text, sizeof notes.text, ", and %zu note%s", noted, crt_plural(noted));
    if (failed)
        snprintf(summary.text, sizeof summary.text, "%zu fault%s%s", failed, crt_plural(failed), notes.text);
    else
        snprintf(summary.text, sizeof summary.text, "no faults%s", notes.text);
    return summary;
}

/* printf would count bytes, not characters. */
static void print_cell(const char *text, int width) {
    for (const char *byte = text; *byte; byte++)
        width -= (*byte & 0xC0) != 0x80;
    printf("%s%*s", text, width > 1 ? width : 1, "");
}

static void print_row(const char *name, const char *x, const char *y, const char *limit, const char *result) {
    fputs("  ", stdout);
    print_cell(name, NAME_WIDTH);
    print_cell(x, VALUE_WIDTH);
    print_cell(y, VALUE_WIDTH);
    print_cell(limit, LIMIT_WIDTH);
    puts(result);
}

static void print_table(const crt_verdict *verdict, bool by_channel) {
    putchar('\n');
    print_row("", by_channel ? "X" : "Both", by_channel ? "Y" : "", "Limit", "Result");
    for (const crt_check *check = verdict->checks; check < verdict->checks + verdict->count; check++)
        if (crt_check_is_by_channel(check) == by_channel)
            print_row(check->name, check->value[0].text, check->value[1].text, check->limit.text,
                      crt_outcome_word(check->outcome));
}

static void print_advice(const crt_verdict *verdict, crt_outcome outcome) {
    for (const crt_check *check = verdict->checks; check < verdict->checks + verdict->count; check++) {
        if (check->outcome != outcome)
            continue;
        putchar('\n');
        crt_print_entry(crt_outcome_word(outcome), ADVICE_INDENT, check->finding);
        crt_print_entry("  Effect", ADVICE_INDENT, check->effect);
        crt_print_entry("  Try", ADVICE_INDENT, check->remedy);
    }
}

void crt_report_print_cover(void) {
    putchar('\n');
    crt_print_entry("Covers", ADVICE_INDENT, CRT_COMBINED_PATH);
}

void crt_report_print(const crt_path_report *report) {
    const crt_verdict *verdict = &report->verdict;
    printf("Loopback of %s at %s\n", report->subject.text,
           crt_quantity_format(report->path.rate_hz, "Hz", 6).text);
    if (report->path.found) {
        print_table(verdict, true);
        print_table(verdict, false);
    }
    print_advice(verdict, CRT_FAILED);
    print_advice(verdict, CRT_NOTED);
    crt_report_print_cover();
    printf("\n%s: %s\n", crt_verdict_count(verdict, CRT_FAILED) ? "FAIL" : "PASS",
           crt_verdict_summary(verdict).text);
}
