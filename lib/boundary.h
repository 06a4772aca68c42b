/* What every exported function does about its caller. */
#pragma once

#include "base/error.h"
#include "crtscope/crtscope.h"

#include <locale.h>

_Static_assert(sizeof(crtscope_error) == sizeof(crt_error), "one stands in for the other");

static inline crt_error *crt_error_of(crtscope_error *err) {
    return (crt_error *)err;
}

/* Whether a pointer argument is there. If not, it is named in `err`. */
#define crt_given(argument, err)                                                                             \
    ((argument) != NULL || crt_fail(crt_error_of(err), "%s: %s is NULL", __func__, #argument))

typedef struct crt_locales {
    locale_t own, host;
} crt_locales;

static inline crt_locales crt_enter_c_locale(void) {
    locale_t own = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    return (crt_locales){own, uselocale(own)};
}

static inline void crt_leave_c_locale(const crt_locales *locales) {
    uselocale(locales->host);
    if (locales->own)
        freelocale(locales->own);
}

/* Until the block ends, this thread alone reads and writes numbers and letter case as the C locale does. */
#define CRT_USE_C_LOCALE()                                                                                   \
    __attribute__((cleanup(crt_leave_c_locale), unused)) const crt_locales locales = crt_enter_c_locale()
