/* Reading what `crtscope loopback --json` prints. */
#pragma once

#include "tests/app/fixtures.h"

#include <cJSON.h>

/* Checks the exit status, and gives the report, which lasts until the next call. */
static inline const cJSON *report_of(program_result result, int status) {
    static cJSON *report;
    if (result.status != status)
        fail_msg("the status is %d, not %d: %s%s", result.status, status, result.said, result.out.data);
    cJSON_Delete(report);
    report = cJSON_Parse(result.out.data);
    assert_int_equal(cJSON_IsTrue(cJSON_GetObjectItem(report, "pass")), status == 0);
    return report;
}

/* `channel` is "x", "y", or NULL for the path as a whole. */
static inline const cJSON *field(const cJSON *report, const char *channel, const char *key) {
    const cJSON *item = cJSON_GetObjectItem(channel ? cJSON_GetObjectItem(report, channel) : report, key);
    assert_non_null(item);
    return item;
}

/* NaN for null. */
static inline double figure(const cJSON *report, const char *channel, const char *key) {
    return cJSON_GetNumberValue(field(report, channel, key));
}
