/* CSS colours. Whether one shows is for its alpha to say, so what cannot be read here is merely black. */
#pragma once

#include "generator/svg/reader.h"

/* Each part runs from 0 to 1, as sRGB writes it. */
typedef struct crt_css_colour {
    double red, green, blue;
} crt_css_colour;

/* A name, hexadecimal digits, rgb() or hsl(). */
crt_css_colour crt_css_read_colour(crt_css_reader *reader, crt_span text);

/* The mean of a gradient's stops. */
crt_css_colour crt_css_gradient_colour(crt_css_reader *reader, const crt_xml_element *gradient);

/* The number that `count` hexadecimal digits make, as a share of the largest that they can. */
double crt_css_hex_share(const char *digits, size_t count);
