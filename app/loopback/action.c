#include "app/loopback/action.h"

#include "app/loopback/loopback.h"
#include "app/measure/compare.h"
#include "app/shared/destination.h"
#include "base/text.h"
#include "platform/output_file.h"

#include <string.h>
#include <strings.h>

enum {
    MEASURING = CRT_ANALYSE_FILE | CRT_RUN_STIMULUS,
    PLAYING = CRT_RUN_STIMULUS | CRT_RUN_SOURCE,
    READING = CRT_ANALYSE_FILE | CRT_RUN_SOURCE,
};

/* The actions that a flag applies to. A row with no key stands for its whole table. */
static const struct {
    const crt_option_table *table;
    const char *key;
    int actions;
} uses[] = {
    {&crt_output_options, "output", CRT_WRITE_STIMULUS | CRT_RUN_SOURCE},
    {&crt_source_options, "start", READING},
    {&crt_source_options, "duration", READING},
    {&crt_source_options, "channels", READING | PLAYING},
    {&crt_source_options, "raw", READING | CRT_WRITE_STIMULUS},
    {&crt_list_options, "json", READING | PLAYING},
    {&crt_loopback_flags, "junit", READING | PLAYING},
    {&crt_loopback_flags, "output-device", PLAYING},
    {&crt_loopback_flags, "input-device", PLAYING},
    {&crt_loopback_flags, "buffer", PLAYING},
    {&crt_loopback_flags, "report", MEASURING},
    {&crt_loopback_flags, "save-profile", MEASURING},
    {&crt_loopback_flags, "limits", MEASURING},
    {&crt_limit_flags, NULL, MEASURING},
    {&crt_compare_limit_options, NULL, CRT_RUN_SOURCE},
};

const char *const crt_loopback_action_words[] = {"run", "stimulus", "analyse", NULL};

static bool read_action(const char *word, const char *operand, crt_loopback_action *action, crt_error *err) {
    if (strcasecmp(word, "run") == 0) {
        *action = operand ? CRT_RUN_SOURCE : CRT_RUN_STIMULUS;
        return true;
    }
    if (strcasecmp(word, "stimulus") == 0) {
        *action = CRT_WRITE_STIMULUS;
        return !operand || crt_fail(err, "loopback stimulus takes its file with -o: -o %s", operand);
    }
    if (strcasecmp(word, "analyse") == 0 || strcasecmp(word, "analyze") == 0) {
        *action = CRT_ANALYSE_FILE;
        return operand || crt_fail(err, "loopback analyse needs a FILE, a recording of the stimulus");
    }
    if (!word[0])
        return crt_fail(err, "loopback needs run, stimulus or analyse");
    crt_suggestion suggestion = {.typed = word};
    for (const char *const *known = crt_loopback_action_words; *known; known++)
        crt_suggestion_offer(&suggestion, *known);
    return crt_fail(err, "loopback: expected run, stimulus or analyse, not '%s'%s", word,
                    crt_suggestion_hint(&suggestion, "").text);
}

static const char *action_name(crt_loopback_action action) {
    return (const char *[]){[CRT_WRITE_STIMULUS] = "stimulus",
                            [CRT_ANALYSE_FILE] = "analyse",
                            [CRT_RUN_STIMULUS] = "run without a SOURCE",
                            [CRT_RUN_SOURCE] = "run with a SOURCE"}[action];
}

static bool check_flags(const crt_request *request, crt_loopback_action action, crt_error *err) {
    crt_request plain = {.loopback.limits = crt_limits_default()};
    for (size_t i = 0; i < CRT_COUNT(uses); i++) {
        const crt_option_table *table = uses[i].table;
        const char *given = (const char *)request + table->offset;
        char *usual = (char *)&plain + table->offset;
        crt_params_reset(table->rows, usual);
        for (const crt_param *row = table->rows; row->key && !(uses[i].actions & action); row++)
            if ((!uses[i].key || strcmp(uses[i].key, row->key) == 0) &&
                strcmp(crt_param_text(row, given).text, crt_param_text(row, usual).text) != 0)
                return crt_fail(err, "--%s does not apply to loopback %s", row->key, action_name(action));
    }
    return true;
}

static bool check_outputs(const crt_request *request, crt_error *err) {
    const crt_loopback_options *options = &request->loopback;
    const char *picture = request->output.text;
    const char *const names[] = {picture, options->junit.text, options->report.text,
                                 options->save_profile.text};
    if (picture[0] && !crt_has_extension(picture, ".png"))
        return crt_fail(err, "%s: unknown format; expected x.png, for a picture of the comparison", picture);
    for (size_t i = 0; i < CRT_COUNT(names); i++) {
        if (!names[i][0])
            continue;
        if (strcmp(names[i], "-") == 0)
            return crt_fail(err, "standard output carries the results; name a file in place of -");
        for (size_t k = 0; k < i; k++)
            if (names[k][0] && crt_output_is_same(names[i], names[k]))
                return crt_fail(err, "%s is named for two outputs", names[i]);
        if (!crt_destination_check(names[i], request, err))
            return false;
    }
    return true;
}

bool crt_loopback_action_choose(const crt_request *request, crt_loopback_action *action, crt_error *err) {
    return read_action(request->source, request->second_source, action, err) &&
           check_flags(request, *action, err) &&
           (*action == CRT_WRITE_STIMULUS || check_outputs(request, err));
}
