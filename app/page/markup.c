#include "app/page/markup.h"

#include "base/text.h"

#include <stdint.h>
#include <string.h>

static bool is_barred_from_xml(int code) {
    return (code < ' ' && code != '\n' && code != '\t') || code == 0xFFFE || code == 0xFFFF;
}

void crt_markup_text(FILE *out, const char *text) {
    static const char special[] = "&<>\"'";
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
    while (*text) {
        const char *start = text, *found = strchr(special, *text);
        int code = crt_utf8_next(&text);
        if (found || code == CRT_REPLACEMENT_CHARACTER || is_barred_from_xml(code))
            fputs(found ? entities[found - special] : "\xEF\xBF\xBD", out);
        else
            fwrite(start, 1, (size_t)(text - start), out);
    }
}

void crt_markup_element(FILE *out, const char *tag, const char *class_name, const char *text) {
    if (class_name)
        fprintf(out, "<%s class=\"%s\">", tag, class_name);
    else
        fprintf(out, "<%s>", tag);
    crt_markup_text(out, text);
    fprintf(out, "</%s>", tag);
}

void crt_markup_base64(FILE *out, const void *bytes, size_t size) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const unsigned char *data = bytes;
    for (size_t at = 0; at < size; at += 3) {
        uint32_t group = 0;
        for (size_t i = at; i < at + 3; i++)
            group = group << 8 | (i < size ? data[i] : 0);
        for (size_t i = 0; i < 4; i++)
            fputc(at + i <= size ? digits[group >> (18 - 6 * i) & 63] : '=', out);
    }
}

bool crt_markup_fill(FILE *out, const char *page, const crt_markup_slot *slots, const void *context,
                     crt_error *err) {
    for (const char *mark; (mark = strstr(page, "{{"));) {
        const char *name = mark + 2;
        size_t length = strcspn(name, "}");
        const crt_markup_slot *slot = slots;
        while (slot->name && (strlen(slot->name) != length || strncmp(slot->name, name, length) != 0))
            slot++;
        if (!slot->name || strncmp(name + length, "}}", 2) != 0)
            return crt_fail(err, "the page has nothing to put at {{%.*s", (int)length, name);
        fwrite(page, 1, (size_t)(mark - page), out);
        slot->write(out, context);
        page = name + length + 2;
    }
    fputs(page, out);
    return true;
}
