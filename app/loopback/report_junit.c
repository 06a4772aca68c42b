/* The verdict as JUnit XML: one test case for each check. */
#include "app/loopback/report.h"

#include "app/page/markup.h"
#include "platform/output_file.h"

static void write_attribute(FILE *out, const char *name, const char *value) {
    fprintf(out, " %s=\"", name);
    crt_markup_text(out, value);
    fputc('"', out);
}

static void write_case(FILE *out, const crt_check *check) {
    crt_text text;
    fputs("    <testcase classname=\"crtscope.loopback\"", out);
    write_attribute(out, "name", check->name);
    fputc('>', out);
    if (check->outcome == CRT_FAILED) {
        fputs("<failure", out);
        write_attribute(out, "message", check->finding);
        fputc('>', out);
        snprintf(text.text, sizeof text.text, "%s %s", check->effect, check->remedy);
        crt_markup_text(out, text.text);
        fputs("</failure>", out);
    }
    if (check->outcome == CRT_UNMEASURED)
        fputs("<skipped message=\"It could not be measured\"/>", out);
    snprintf(text.text, sizeof text.text, crt_check_is_by_channel(check) ? "X: %s; Y: %s" : "%s%s",
             check->value[0].text, check->value[1].text);
    crt_markup_element(out, "system-out", NULL, check->outcome == CRT_NOTED ? check->finding : text.text);
    fputs("</testcase>\n", out);
}

bool crt_junit_save(const char *file, const char *subject, const crt_verdict *verdict, crt_error *err) {
    crt_output_file output;
    if (!crt_output_open(&output, file, err))
        return false;
    FILE *out = output.stream;
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n  <testsuite", out);
    write_attribute(out, "name", subject);
    fprintf(out, " tests=\"%zu\" failures=\"%zu\" errors=\"0\" skipped=\"%zu\">\n", verdict->count,
            crt_verdict_count(verdict, CRT_FAILED), crt_verdict_count(verdict, CRT_UNMEASURED));
    for (size_t i = 0; i < verdict->count; i++)
        write_case(out, &verdict->checks[i]);
    fputs("  </testsuite>\n</testsuites>\n", out);
    return crt_output_close(&output, true, err);
}
