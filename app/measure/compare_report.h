/* A comparison held against its limits, in words and as JSON. */
#pragma once

#include "loopback/compare/compare.h"

#include <cJSON.h>

enum { CRT_MOST_COMPARE_FAILURES = 16 };

typedef struct crt_compare_failure {
    char what[128];
    const char *advice;
} crt_compare_failure;

typedef struct crt_compare_report {
    crt_comparison result;
    crt_compare_limits limits;
    int failure_count, cause_count; /* Causes come first, and then the limits that were passed. */
    crt_compare_failure failures[CRT_MOST_COMPARE_FAILURES];
} crt_compare_report;

/* `start_s` is added to the result's times. */
crt_compare_report crt_compare_report_make(const crt_comparison *result, const crt_compare_limits *limits,
                                           double start_s);

void crt_compare_report_print(const crt_compare_report *report);
void crt_compare_report_add(const crt_compare_report *report, cJSON *json);
