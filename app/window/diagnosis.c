#include "app/window/diagnosis.h"

#include <string.h>

static const double STEADY_S = 0.6;

static const char *reason(crt_source_kind kind, const crt_player_status *player,
                          const crt_scope_status *scope) {
    switch (player->state) {
    case CRT_PLAYER_FAILED:
        return player->message.text;
    case CRT_PLAYER_ENDED:
        return kind == CRT_SOURCE_PIPE ? "the input has ended" : "the end; Space plays it again";
    case CRT_PLAYER_DEVICE_LOST:
        return "the device is lost; capture resumes when it returns";
    case CRT_PLAYER_WAITING:
        return "waiting for samples";
    case CRT_PLAYER_RUNNING:
        break;
    }
    if (scope->beam == CRT_BEAM_SILENT && kind == CRT_SOURCE_LIVE)
        return "the input is silent; is it muted, or is permission to record missing?";
    bool between_sweeps = scope->beam == CRT_BEAM_UNTRIGGERED && scope->triggered;
    return scope->beam == CRT_BEAM_DRAWING || between_sweeps ? "" : crt_beam_explanation(scope->beam);
}

void crt_diagnosis_update(crt_diagnosis *diagnosis, double now_s, crt_source_kind kind,
                          const crt_player_status *player, const crt_scope_status *scope) {
    const char *text = reason(kind, player, scope);
    if (strcmp(text, diagnosis->candidate.text) != 0) {
        crt_error_set(&diagnosis->candidate, "%s", text);
        diagnosis->candidate_since_s = now_s;
    }
    if (!text[0] || now_s - diagnosis->candidate_since_s >= STEADY_S)
        diagnosis->shown = diagnosis->candidate;
}
