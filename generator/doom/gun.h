/* The shotgun that the walker carries. It also gives the beam something to draw in front of a bare wall. */
#pragma once

#include "generator/doom/walker.h"
#include "generator/solid/view.h"

/* The lens stands at the model's origin. */
void crt_doom_add_gun(crt_model *model, const crt_lens *lens, const crt_doom_pose *pose);
