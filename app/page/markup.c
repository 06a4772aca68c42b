#include "app/page/markup.h"

#include <stdint.h>
#include <string.h>

/* The length of the UTF-8 character at `text`, or 0 if it is malformed or barred from XML. */
static int character_length(const unsigned char *text) {
    static const uint32_t least[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    if (*text < 0x80)
        return *text >= ' ' || *text == '\n' || *text == '\t';
    if (*text < 0xC0 || *text >= 0xF8)
        return 0;
    int length = 2 + (*text >= 0xE0) + (*text >= 0xF0);
    uint32_t code = *text & (0x7FU >> length);
    for (int i = 1; i < length; i++) {
        if ((text[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (text[i] & 0x3F);
    }
    bool barred = (code >= 0xD800 && code < 0xE000) || code == 0xFFFE || code == 0xFFFF || code > 0x10FFFF;
    return code >= least[length] && !barred ? length : 0;
}

void crt_markup_text(FILE *out, const char *text) {
    static const char special[] = "&<>\"'";
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
    while (*text) {
        const char *found = strchr(special, *text);
        int length = character_length((const unsigned char *)text);
        if (found || length == 0)
            fputs(found ? entities[found - special] : "\xEF\xBF\xBD", out);
        else
            fwrite(text, 1, (size_t)length, out);
        text += length ? length : 1;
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
