#include "base/text.h"

#include "base/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

bool crt_append_within(char *text, size_t size, const char *format, ...) {
    size_t used = strlen(text);
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(text + used, size - used, format, arguments);
    va_end(arguments);
    return (size_t)length < size - used;
}

const char *crt_skip_byte_order_mark(const char *text) {
    size_t length = strlen(CRT_BYTE_ORDER_MARK);
    return strncmp(text, CRT_BYTE_ORDER_MARK, length) == 0 ? text + length : text;
}

size_t crt_odd_space_size(const char *at, const char *end) {
    static const char *const spaces[] = {"\u00A0", "\u2002", "\u2003", "\u2007",
                                         "\u2009", "\u200B", "\u202F", "\u3000"};
    for (size_t i = 0; at < end && *at & 0x80 && i < CRT_COUNT(spaces); i++) {
        size_t size = strlen(spaces[i]);
        if ((size_t)(end - at) >= size && memcmp(at, spaces[i], size) == 0)
            return size;
    }
    return 0;
}

void crt_make_spaces_plain(char *text) {
    for (const char *at = text, *end = text + strlen(text); at <= end;) {
        size_t size = crt_odd_space_size(at, end);
        *text++ = (char)(size ? ' ' : *at);
        at += size ? size : 1;
    }
}

const char *crt_skip_line_end(const char *end) {
    return end + (end[0] == '\r' && end[1] == '\n' ? 2 : end[0] != '\0');
}

int crt_utf8_next(const char **text) {
    static const int least[] = {[1] = 0x80, [2] = 0x800, [3] = 0x10000}; /* Less has a shorter form. */
    int lead = (unsigned char)*(*text)++;
    if (lead < 0x80)
        return lead;
    if (lead < 0xC0 || lead >= 0xF8)
        return CRT_REPLACEMENT_CHARACTER;
    int following = 1 + (lead >= 0xE0) + (lead >= 0xF0), code = lead & 0x3F >> following;
    for (int i = 0; i < following; i++, ++*text) {
        if ((**text & 0xC0) != 0x80)
            return CRT_REPLACEMENT_CHARACTER;
        code = code << 6 | (**text & 0x3F);
    }
    bool is_surrogate = code >= 0xD800 && code < 0xE000;
    return code < least[following] || code > 0x10FFFF || is_surrogate ? CRT_REPLACEMENT_CHARACTER : code;
}

void crt_make_printable(char *text) {
    for (const char *at = text; *at;) {
        const char *start = at;
        int code = crt_utf8_next(&at);
        if (code < ' ' || (code >= 0x7F && code < 0xA0) || code == CRT_REPLACEMENT_CHARACTER)
            *text++ = '?';
        else
            while (start < at)
                *text++ = *start++;
    }
    *text = '\0';
}

bool crt_has_extension(const char *name, const char *extension) {
    const char *dot = strrchr(name, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

const char *crt_without_folder(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}
