/* cmocka, with the checks and seeded random numbers that numerical tests need. */
#pragma once

#include "base/error.h"
#include "base/numeric.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#define TEST(name) static void name(void **state __attribute__((unused)))

#define assert_near(got, want, tolerance) check_near(got, want, tolerance, #got, __FILE__, __LINE__)
#define assert_below(got, limit) check_below(got, limit, #got, __FILE__, __LINE__)
#define assert_above(got, limit) check_below(limit, got, #limit " < " #got, __FILE__, __LINE__)
#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)

static inline void check_near(double got, double want, double tolerance, const char *what, const char *file,
                              int line) {
    if (!(fabs(got - want) <= tolerance)) {
        print_error("%s is %.9g, expected %.9g within %.3g\n", what, got, want, tolerance);
        _fail(file, line);
    }
}

static inline void check_below(double got, double limit, const char *what, const char *file, int line) {
    if (!(got < limit)) {
        print_error("%s: %.9g is not below %.9g\n", what, got, limit);
        _fail(file, line);
    }
}

static inline void check_contains(const char *text, const char *part, const char *file, int line) {
    if (!strstr(text, part)) {
        print_error("\"%s\" is missing from \"%s\"\n", part, text);
        _fail(file, line);
    }
}

/* The next number of the sequence that *seed stands for. */
static inline double random_between(uint64_t *seed, double low, double high) {
    return low + (high - low) * (double)(crt_hash((*seed)++) >> 11) * 0x1p-53;
}
