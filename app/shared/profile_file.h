/* Profiles of signal paths, as files. */
#pragma once

#include "loopback/profile.h"

bool crt_profile_load(const char *file, crt_profile *profile, crt_error *err);
bool crt_profile_save(const char *file, const crt_path *path, crt_error *err);
