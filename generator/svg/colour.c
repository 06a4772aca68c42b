#include "generator/svg/colour.h"

#include <string.h>

enum { MOST_CHILDREN = 128, MOST_TEMPLATES = 8 }; /* That are read of a gradient. */

/* Each name, and then its digits. */
static const char named_colours[] =
    " aliceblue f0f8ff antiquewhite faebd7 aqua 00ffff aquamarine 7fffd4 azure f0ffff beige f5f5dc bisque "
    "ffe4c4 black 000000 blanchedalmond ffebcd blue 0000ff blueviolet 8a2be2 brown a52a2a burlywood "
    "deb887 cadetblue 5f9ea0 chartreuse 7fff00 chocolate d2691e coral ff7f50 cornflowerblue 6495ed "
    "cornsilk fff8dc crimson dc143c cyan 00ffff darkblue 00008b darkcyan 008b8b darkgoldenrod b8860b "
    "darkgray a9a9a9 darkgreen 006400 darkgrey a9a9a9 darkkhaki bdb76b darkmagenta 8b008b darkolivegreen "
    "556b2f darkorange ff8c00 darkorchid 9932cc darkred 8b0000 darksalmon e9967a darkseagreen 8fbc8f "
    "darkslateblue 483d8b darkslategray 2f4f4f darkslategrey 2f4f4f darkturquoise 00ced1 darkviolet "
    "9400d3 deeppink ff1493 deepskyblue 00bfff dimgray 696969 dimgrey 696969 dodgerblue 1e90ff firebrick "
    "b22222 floralwhite fffaf0 forestgreen 228b22 fuchsia ff00ff gainsboro dcdcdc ghostwhite f8f8ff gold "
    "ffd700 goldenrod daa520 gray 808080 green 008000 greenyellow adff2f grey 808080 honeydew f0fff0 "
    "hotpink ff69b4 indianred cd5c5c indigo 4b0082 ivory fffff0 khaki f0e68c lavender e6e6fa "
    "lavenderblush fff0f5 lawngreen 7cfc00 lemonchiffon fffacd lightblue add8e6 lightcoral f08080 "
    "lightcyan e0ffff lightgoldenrodyellow fafad2 lightgray d3d3d3 lightgreen 90ee90 lightgrey d3d3d3 "
    "lightpink ffb6c1 lightsalmon ffa07a lightseagreen 20b2aa lightskyblue 87cefa lightslategray 778899 "
    "lightslategrey 778899 lightsteelblue b0c4de lightyellow ffffe0 lime 00ff00 limegreen 32cd32 linen "
    "faf0e6 magenta ff00ff maroon 800000 mediumaquamarine 66cdaa mediumblue 0000cd mediumorchid ba55d3 "
    "mediumpurple 9370db mediumseagreen 3cb371 mediumslateblue 7b68ee mediumspringgreen 00fa9a "
    "mediumturquoise 48d1cc mediumvioletred c71585 midnightblue 191970 mintcream f5fffa mistyrose ffe4e1 "
    "moccasin ffe4b5 navajowhite ffdead navy 000080 oldlace fdf5e6 olive 808000 olivedrab 6b8e23 orange "
    "ffa500 orangered ff4500 orchid da70d6 palegoldenrod eee8aa palegreen 98fb98 paleturquoise afeeee "
    "palevioletred db7093 papayawhip ffefd5 peachpuff ffdab9 peru cd853f pink ffc0cb plum dda0dd "
    "powderblue b0e0e6 purple 800080 rebeccapurple 663399 red ff0000 rosybrown bc8f8f royalblue 4169e1 "
    "saddlebrown 8b4513 salmon fa8072 sandybrown f4a460 seagreen 2e8b57 seashell fff5ee sienna a0522d "
    "silver c0c0c0 skyblue 87ceeb slateblue 6a5acd slategray 708090 slategrey 708090 snow fffafa "
    "springgreen 00ff7f steelblue 4682b4 tan d2b48c teal 008080 thistle d8bfd8 tomato ff6347 turquoise "
    "40e0d0 violet ee82ee wheat f5deb3 white ffffff whitesmoke f5f5f5 yellow ffff00 yellowgreen 9acd32";

double crt_css_hex_share(const char *digits, size_t count) {
    int number = 0, largest = 0;
    for (const char *at = digits; at != digits + count; at++) {
        number = 16 * number + ((crt_is_digit(*at) ? *at : *at + 9) & 15);
        largest = 16 * largest + 15;
    }
    return (double)number / largest;
}

static crt_css_colour from_hex(crt_span digits) {
    size_t each = crt_span_size(digits) >= 6 ? 2 : 1;
    if (crt_span_size(digits) < 3)
        return (crt_css_colour){0};
    return (crt_css_colour){crt_css_hex_share(digits.at, each), crt_css_hex_share(digits.at + each, each),
                            crt_css_hex_share(digits.at + 2 * each, each)};
}

static crt_css_colour from_name(crt_span text) {
    char name[24] = "";
    size_t size = crt_span_size(text);
    if (size + 3 > sizeof name)
        return (crt_css_colour){0};
    name[0] = name[size + 1] = ' ';
    for (size_t i = 0; i < size; i++)
        name[i + 1] = (char)(text.at[i] | 32);
    const char *found = strstr(named_colours, name), *digits = found ? found + size + 2 : NULL;
    return digits && strcspn(digits, " ") == 6 ? from_hex((crt_span){digits, digits + 6})
                                               : (crt_css_colour){0};
}

/* A percentage, or a number out of `whole`. */
static double share(crt_css_quantity part, double whole) {
    return CRT_CLAMP(part.amount / whole + part.fraction, 0, 1);
}

static double hsl_part(double peak_degrees, double hue_degrees, double saturation, double lightness) {
    double nearness = CRT_CLAMP(3 - fabs(remainder(hue_degrees - peak_degrees, 360)) / 30, -1, 1);
    return lightness + nearness * saturation * fmin(lightness, 1 - lightness);
}

static crt_css_colour from_function(crt_css_reader *reader, crt_span name, crt_span arguments) {
    crt_css_quantity parts[3] = {0};
    for (int i = 0; i < 3; i++) {
        if (!crt_css_scan_quantity(reader, &arguments, &parts[i]) &&
            !crt_span_is(crt_scan_name(&arguments), "none"))
            return (crt_css_colour){0};
        crt_scan_char(&arguments, ',');
    }
    if (crt_span_among(name, "rgb rgba") >= 0)
        return (crt_css_colour){share(parts[0], 255), share(parts[1], 255), share(parts[2], 255)};
    if (crt_span_among(name, "hsl hsla") < 0)
        return (crt_css_colour){0};
    double hue = parts[0].amount, saturation = share(parts[1], 100), lightness = share(parts[2], 100);
    return (crt_css_colour){hsl_part(0, hue, saturation, lightness),
                            hsl_part(120, hue, saturation, lightness),
                            hsl_part(240, hue, saturation, lightness)};
}

crt_css_colour crt_css_read_colour(crt_css_reader *reader, crt_span text) {
    crt_span name, arguments;
    if (crt_scan_char(&text, '#'))
        return from_hex(crt_scan_name(&text));
    return crt_scan_function(&text, &name, &arguments) ? from_function(reader, name, arguments)
                                                       : from_name(crt_scan_name(&text));
}

static crt_css_colour stop_colour(crt_css_reader *reader, const crt_xml_element *stop) {
    crt_span text = crt_xml_get(stop, "stop-color"), style = crt_xml_get(stop, "style");
    crt_budget_spend(reader->kept->budget, 1 + (crt_span_size(text) + crt_span_size(style)) / 8, "gradients");
    for (crt_span declaration, name; crt_scan_item(&style, ';', &declaration);)
        if (crt_scan_item(&declaration, ':', &name) && crt_span_is(name, "stop-color"))
            text = declaration;
    return crt_css_read_colour(reader, text);
}

/* A gradient with no stops takes those of the one that it links to. */
crt_css_colour crt_css_gradient_colour(crt_css_reader *reader, const crt_xml_element *gradient) {
    for (int hops = 0; gradient && hops < MOST_TEMPLATES; hops++) {
        crt_css_colour sum = {0};
        double count = 0;
        const crt_xml_element *child = gradient->first_child;
        for (int i = 0; child && i < MOST_CHILDREN; i++, child = child->next) {
            if (!crt_span_is(child->name, "stop"))
                continue;
            crt_css_colour stop = stop_colour(reader, child);
            sum = (crt_css_colour){sum.red + stop.red, sum.green + stop.green, sum.blue + stop.blue};
            count++;
        }
        if (count > 0)
            return (crt_css_colour){sum.red / count, sum.green / count, sum.blue / count};
        crt_span link = crt_span_trim(crt_xml_get(gradient, "href"));
        gradient = crt_span_first(link) == '#' ? crt_markup_follow(reader->markup, link) : NULL;
    }
    return (crt_css_colour){0};
}
