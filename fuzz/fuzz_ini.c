/* Presets, profiles and limits. What is read must be written so that it reads back the same. */
#include "fuzz/fuzzer.h"
#include "loopback/limits.h"
#include "loopback/profile.h"
#include "sim/preset.h"

/* Reads the text and writes it to the stream. */
typedef bool rewriter(const char *text, size_t size, FILE *stream, crt_error *err);

static bool rewrite_preset(const char *text, size_t size, FILE *stream, crt_error *err) {
    crt_settings settings;
    if (!crt_preset_parse(text, size, &settings, err))
        return false;
    crt_preset_write(stream, &settings);
    return true;
}

static bool rewrite_profile(const char *text, size_t size, FILE *stream, crt_error *err) {
    crt_profile profile;
    if (!crt_profile_parse(text, size, &profile, err))
        return false;
    crt_profile_write(stream, &profile);
    return true;
}

/* NULL if it is refused. */
static char *rewritten(rewriter *rewrite, const char *text, size_t size) {
    char *written = NULL;
    size_t written_size;
    FILE *stream = open_memstream(&written, &written_size);
    crt_require(stream);
    crt_error err = {""};
    bool accepted = crt_accepted(rewrite(text, size, stream, &err), &err);
    fclose(stream);
    if (accepted)
        return written;
    free(written);
    return NULL;
}

static void check(rewriter *rewrite, const char *text, size_t size) {
    char *once = rewritten(rewrite, text, size),
         *twice = once ? rewritten(rewrite, once, strlen(once)) : NULL;
    crt_require(!once || (twice && strcmp(once, twice) == 0));
    free(once);
    free(twice);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = crt_fuzz_text(data, size);
    check(rewrite_preset, text, size);
    check(rewrite_profile, text, size);
    crt_limits limits = crt_limits_default();
    crt_error err = {""};
    crt_accepted(crt_limits_parse(text, size, &limits, &err), &err);
    free(text);
    return 0;
}
