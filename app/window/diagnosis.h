/* Says why the screen is dark, once the reason has held long enough not to flicker. */
#pragma once

#include "capture/player.h"
#include "sim/scope.h"

/* All zero to begin with. */
typedef struct crt_diagnosis {
    crt_error shown; /* "" while there is nothing to explain. */
    crt_error candidate;
    double candidate_since_s;
} crt_diagnosis;

void crt_diagnosis_update(crt_diagnosis *diagnosis, double now_s, crt_source_kind kind,
                          const crt_player_status *player, const crt_scope_status *scope);
