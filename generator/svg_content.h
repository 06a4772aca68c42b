/* An SVG document as a scene. */
#pragma once

#include "generator/content.h"

crt_content_reader crt_svg_content_read;
