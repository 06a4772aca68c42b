#include "base/error.h"

#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>

void crt_error_set(crt_error *err, const char *format, ...) {
    if (!err)
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(err->text, sizeof err->text, format, arguments);
    va_end(arguments);
    crt_make_printable(err->text);
}

void crt_error_place(crt_error *err, const char *format, ...) {
    if (!err)
        return;
    crt_error cause = *err;
    char place[sizeof err->text / 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(place, sizeof place, format, arguments);
    va_end(arguments);
    crt_error_set(err, "%s: %s", place, cause.text);
}
