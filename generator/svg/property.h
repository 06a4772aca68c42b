/* Properties by name, and their values from text. */
#pragma once

#include "generator/svg/reader.h"

/* CRT_SVG_NO_PROPERTY for whatever makes no difference to a drawing. */
crt_svg_property crt_svg_property_in_css(crt_span name);
crt_svg_property crt_svg_property_of_attribute(crt_svg_tag tag, crt_span name);

/* NULL if the text is not valid. */
const crt_svg_value *crt_svg_read_value(crt_css_reader *reader, crt_svg_property property, crt_span text);

const crt_svg_value *crt_svg_initial_value(crt_css_reader *reader, crt_svg_property property);
