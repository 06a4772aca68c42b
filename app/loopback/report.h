/* A measured path and its verdict, for people and for programs. */
#pragma once

#include "loopback/analyse.h"
#include "loopback/verdict.h"

#include <stdio.h>

#define CRT_COMBINED_PATH                                                                                    \
    "This measures the combined path of output, cable and input. It cannot tell which end is at fault, and " \
    "what both ends share, such as a swap or one clock, cancels out."

typedef struct crt_path_report {
    crt_text subject; /* The recording's name, or the two devices. */
    crt_path path;
    crt_card card;
    crt_verdict verdict;
} crt_path_report;

/* On standard output. */
void crt_report_print(const crt_path_report *report);
void crt_report_print_cover(void); /* CRT_COMBINED_PATH alone. */
bool crt_report_print_json(const crt_path_report *report, crt_error *err);

/* Each replaces `file` only with a complete new one. */
bool crt_report_save_html(const char *file, const crt_path_report *report, crt_error *err);
bool crt_junit_save(const char *file, const char *subject, const crt_verdict *verdict, crt_error *err);

/* "pass", "note", "FAIL", or "-" for what could not be measured. */
const char *crt_outcome_word(crt_outcome outcome);

/* "2 faults, and 1 note" */
crt_short_text crt_verdict_summary(const crt_verdict *verdict);
