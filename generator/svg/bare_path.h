/* A file that holds path data and nothing else. */
#pragma once

#include "generator/svg/reader.h"

/* If the text is path data, gives the reader's markup a document that strokes it. */
void crt_svg_wrap_bare_path(crt_css_reader *reader, crt_span text);
