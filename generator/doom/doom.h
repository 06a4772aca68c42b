/* A walk through a map from a DOOM WAD file. */
#pragma once

#include "generator/content.h"

#define CRT_LARGEST_WAD_BYTES ((size_t)1 << 30)

/* Opens the map that options->map names. */
crt_content_reader crt_doom_read;
