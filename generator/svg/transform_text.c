/* The syntax of transforms, in CSS and in the transform attribute. */
#include "generator/svg/reader.h"
#include "generator/svg/transform.h"

enum { MOST_ARGUMENTS = 16 };

typedef struct arguments {
    crt_span at[MOST_ARGUMENTS + 1];
    int count;
} arguments;

static arguments split(crt_span text, bool by_commas) {
    arguments list = {0};
    while (list.count <= MOST_ARGUMENTS && (by_commas ? crt_scan_item(&text, ',', &list.at[list.count])
                                                      : crt_scan_word(&text, &list.at[list.count])))
        list.count++;
    return list;
}

static bool add(crt_css_reader *reader, char function, const double numbers[CRT_TRANSFORM_NUMBERS]) {
    crt_css_add_step(reader, function, numbers, CRT_TRANSFORM_NUMBERS);
    return true;
}
#define ADD(reader, function, ...) add(reader, function, (const double[CRT_TRANSFORM_NUMBERS]){__VA_ARGS__})

static bool add_matrix(crt_css_reader *reader, const double *n, int count) {
    double matrix[CRT_MATRIX_NUMBERS] = {n[0], n[1], 0, 0, n[2], n[3], 0, 0, 0, 0, 1, 0, n[4], n[5], 0, 1};
    for (int i = 0; count == 16 && i < count; i++)
        matrix[i] = n[i];
    crt_css_add_step(reader, CRT_MATRIX, matrix, CRT_MATRIX_NUMBERS);
    return true;
}

#define ATTRIBUTE_FUNCTIONS "translate scale rotate skewX skewY matrix"

bool crt_css_read_attribute_function(crt_css_reader *reader, crt_span name, crt_span text) {
    double n[MOST_ARGUMENTS] = {0};
    int count = 0;
    for (; count < 6 && crt_scan_number(&text, &n[count]); count++)
        crt_scan_char(&text, ',');
    if (count == 0 || !crt_scan_done(&text))
        return false;
    switch (crt_span_among(name, ATTRIBUTE_FUNCTIONS)) {
    case 0:
        return count <= 2 && ADD(reader, CRT_TRANSLATE, n[0], 0, n[1]);
    case 1:
        return count <= 2 && ADD(reader, CRT_SCALE, n[0], n[count - 1], 1);
    case 2:
        return (count == 1 || count == 3) && ADD(reader, CRT_ROTATE_ABOUT, n[0], n[1], n[2]);
    case 3:
        return count == 1 && ADD(reader, CRT_SKEW_X, n[0]);
    case 4:
        return count == 1 && ADD(reader, CRT_SKEW_Y, 0, n[0]);
    case 5:
        return count == 6 && add_matrix(reader, n, count);
    default:
        return false;
    }
}

/* A turn about the origin is CSS's rotate(), and interpolates with it by its angle. */
static void simplify_rotation(crt_css_reader *reader) {
    char *function = &reader->form.items[reader->form.count - 1];
    double *n = &reader->numbers.items[reader->numbers.count - CRT_TRANSFORM_NUMBERS];
    if (*function == CRT_ROTATE_ABOUT && n[1] == 0 && n[2] == 0) {
        *function = CRT_ROTATE;
        n[3] = 1;
    }
}

static bool read_attribute(crt_css_reader *reader, crt_span text) {
    while (!crt_scan_done(&text)) {
        crt_span name = crt_scan_name(&text);
        if (!crt_scan_char(&text, '(') ||
            !crt_css_read_attribute_function(reader, name, crt_scan_until(&text, ")")) ||
            !crt_scan_char(&text, ')'))
            return false;
        simplify_rotation(reader);
        crt_scan_char(&text, ',');
    }
    return true;
}

static bool read_amounts(crt_css_reader *reader, const crt_span *texts, int count,
                         crt_css_dimension dimension, double *amounts) {
    for (int i = 0; i < count; i++)
        if (!crt_css_read_amount(reader, texts[i], dimension, &amounts[i]))
            return false;
    return true;
}

/* The arguments fill the axes from `axis` on. */
static bool read_shifts(crt_css_reader *reader, const arguments *list, int axis) {
    double n[CRT_TRANSFORM_NUMBERS] = {0};
    for (int i = 0; i < list->count; i++, axis++)
        if (axis > 2 || !crt_css_read_length(reader, list->at[i], &n[2 * axis]))
            return false;
    return list->count > 0 && add(reader, CRT_TRANSLATE, n);
}

/* With an axis of -1, a single factor serves both x and y. */
static bool read_factors(crt_css_reader *reader, const arguments *list, int axis) {
    double n[CRT_TRANSFORM_NUMBERS] = {1, 1, 1};
    for (int i = 0, at = CRT_MAX(axis, 0); i < list->count; i++, at++)
        if (at > 2 || !crt_css_read_fraction(reader, list->at[i], &n[at]))
            return false;
    if (axis < 0 && list->count == 1)
        n[1] = n[0];
    return list->count > 0 && add(reader, CRT_SCALE, n);
}

/* `axis` is 0 to 2, or -1 to read it from the three `components`. */
static bool read_turn(crt_css_reader *reader, crt_span angle, int axis, const crt_span *components) {
    double degrees, n[3] = {axis == 0, axis == 1, axis == 2};
    if (!crt_css_read_amount(reader, angle, CRT_CSS_ANGLE, &degrees) ||
        (axis < 0 && !read_amounts(reader, components, 3, CRT_CSS_NUMBER, n)))
        return false;
    double length = sqrt(n[0] * n[0] + n[1] * n[1] + n[2] * n[2]);
    return length > 0 ? ADD(reader, CRT_ROTATE, degrees, n[0] / length, n[1] / length, n[2] / length)
                      : ADD(reader, CRT_ROTATE, 0, 0, 0, 1);
}

static const struct css_function {
    const char *name;
    char letter;
    int fewest, most, axis;
} css_functions[] = {{"rotate", CRT_ROTATE, 1, 1, 2},
                     {"rotateX", CRT_ROTATE, 1, 1, 0},
                     {"rotateY", CRT_ROTATE, 1, 1, 1},
                     {"rotateZ", CRT_ROTATE, 1, 1, 2},
                     {"rotate3d", CRT_ROTATE, 4, 4, -1},
                     {"translate", CRT_TRANSLATE, 1, 2, 0},
                     {"translateX", CRT_TRANSLATE, 1, 1, 0},
                     {"translateY", CRT_TRANSLATE, 1, 1, 1},
                     {"translateZ", CRT_TRANSLATE, 1, 1, 2},
                     {"translate3d", CRT_TRANSLATE, 3, 3, 0},
                     {"scale", CRT_SCALE, 1, 2, -1},
                     {"scaleX", CRT_SCALE, 1, 1, 0},
                     {"scaleY", CRT_SCALE, 1, 1, 1},
                     {"scaleZ", CRT_SCALE, 1, 1, 2},
                     {"scale3d", CRT_SCALE, 3, 3, 0},
                     {"skew", CRT_SKEW, 1, 2, 0},
                     {"skewX", CRT_SKEW_X, 1, 1, 0},
                     {"skewY", CRT_SKEW_Y, 1, 1, 1},
                     {"matrix", CRT_MATRIX, 6, 6, 0},
                     {"matrix3d", CRT_MATRIX, 16, 16, 0},
                     {"perspective", CRT_PERSPECTIVE_FUNCTION, 1, 1, 0}};

static bool read_css_function(crt_css_reader *reader, const struct css_function *function, crt_span text) {
    arguments list = split(text, true);
    double n[MOST_ARGUMENTS] = {0};
    if (list.count < function->fewest || list.count > function->most)
        return false;
    switch (function->letter) {
    case CRT_TRANSLATE:
        return read_shifts(reader, &list, function->axis);
    case CRT_SCALE:
        return read_factors(reader, &list, function->axis);
    case CRT_ROTATE:
        return read_turn(reader, list.at[list.count - 1], function->axis, list.at);
    case CRT_MATRIX:
        return read_amounts(reader, list.at, list.count, CRT_CSS_NUMBER, n) &&
               add_matrix(reader, n, list.count);
    case CRT_PERSPECTIVE_FUNCTION:
        return crt_css_read_length(reader, list.at[0], n) &&
               ADD(reader, CRT_PERSPECTIVE_FUNCTION, 1 / fmax(n[0], 1));
    default:
        return read_amounts(reader, list.at, list.count, CRT_CSS_ANGLE, n + function->axis) &&
               add(reader, function->letter, n);
    }
}

bool crt_css_read_transform(crt_css_reader *reader, crt_span text) {
    if (reader->in_attribute)
        return read_attribute(reader, text);
    for (crt_span name, inside; crt_scan_function(&text, &name, &inside);) {
        size_t i = 0;
        while (i < CRT_COUNT(css_functions) && !crt_span_is(name, css_functions[i].name))
            i++;
        if (i == CRT_COUNT(css_functions) || !read_css_function(reader, &css_functions[i], inside))
            return false;
    }
    return reader->form.count > 0 && crt_scan_done(&text);
}

bool crt_css_read_translate(crt_css_reader *reader, crt_span text) {
    arguments list = split(text, false);
    return read_shifts(reader, &list, 0);
}

bool crt_css_read_scale(crt_css_reader *reader, crt_span text) {
    arguments list = split(text, false);
    return read_factors(reader, &list, -1);
}

bool crt_css_read_rotate(crt_css_reader *reader, crt_span text) {
    arguments list = split(text, false);
    if (list.count != 1 && list.count != 2 && list.count != 4)
        return false;
    for (int angle_first = 0; angle_first < 2; angle_first++) {
        const crt_span *axis = &list.at[angle_first];
        int named = list.count == 1 ? 2 : crt_span_among(*axis, "x y z");
        if ((named < 0) == (list.count == 4) &&
            read_turn(reader, list.at[angle_first ? 0 : list.count - 1], named, axis))
            return true;
    }
    return false;
}

bool crt_css_read_origin(crt_css_reader *reader, crt_span text) {
    arguments list = split(text, false);
    if (list.count < 1 || list.count > 3)
        return false;
    if (list.count == 1)
        list.at[1] = crt_span_of("center");
    bool swapped =
        crt_span_among(list.at[0], "top bottom") >= 0 || crt_span_among(list.at[1], "left right") >= 0;
    for (int axis = 0; axis < 2; axis++) {
        crt_span word = list.at[swapped ? !axis : axis];
        int side = crt_span_among(word, axis ? "top center bottom" : "left center right");
        double length[2] = {0, side / 2.0};
        if (side < 0 && (swapped || !crt_css_read_length(reader, word, length)))
            return false;
        crt_css_add_numbers(reader, length, 2);
    }
    return true;
}
