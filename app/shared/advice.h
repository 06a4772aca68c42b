/* What to try when a name is no source, or no scene. */
#pragma once

#include "base/error.h"

/* Adds to the failure to open `name`, if the name shows what its user meant. */
void crt_advise_on_source(const char *name, crt_error *err);

/* Says why `name`, which is no scene, cannot be generated. Returns false. */
bool crt_refuse_as_scene(const char *name, crt_error *err);
