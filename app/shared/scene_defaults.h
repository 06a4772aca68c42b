/* Defaults for a scene's options that depend on where its signal goes, and on what it shows. */
#pragma once

#include "app/shared/options.h"

typedef enum crt_situation {
    CRT_TO_SOUND_CARD, /* Which may have speakers on it. */
    CRT_TO_MIRRORS,    /* A laser projector's, which are far slower than a tube. */
    CRT_SHOWS_SOLID,
} crt_situation;

/* Suits the request's scene options to the situation, except those that the user gave. */
void crt_scene_suit(crt_request *request, crt_situation situation);
