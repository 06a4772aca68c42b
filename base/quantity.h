/* Numbers with units, as people type and read them. */
#pragma once

#include <stdbool.h>

typedef struct crt_short_text {
    char text[64];
} crt_short_text;

/* Reads "0.002", "2ms", "2 ms", "20k" or "30000/1001" as a finite number of `unit`, which may be "".
 * Seconds also take "1:30" and "2min", plain numbers take "5%", and millimetres take "cm" and "um". */
bool crt_quantity_parse(const char *text, const char *unit, double *value);

/* For display, to `digits` significant digits: "200 µs", "1.5 kHz", "0.35 mm". */
crt_short_text crt_quantity_format(double value, const char *unit, int digits);

/* The shortest ASCII text that crt_quantity_parse reads back as exactly `value`: "200us". */
crt_short_text crt_quantity_exact(double value, const char *unit);
