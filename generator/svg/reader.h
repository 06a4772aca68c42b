/* Reading values from text: what they depend on, and room to build them in. */
#pragma once

#include "generator/svg/affine.h"
#include "generator/svg/markup.h"
#include "generator/svg/value.h"

typedef struct crt_css_reader {
    crt_arena *kept, *scratch; /* For the document's life, and while it is being opened. */
    crt_markup *markup;
    double time_of_day_s;
    crt_xy window; /* For vw and vh. */
    double font_size, root_font_size;
    bool in_attribute; /* Attributes have a syntax of their own for transforms and paths. */
    bool used_context; /* Set by any unit that depends on a font or the window. */
    int depth;
    CRT_ARRAY(double) numbers;
    CRT_ARRAY(char) form;
} crt_css_reader;

typedef enum crt_css_dimension {
    CRT_CSS_NUMBER,
    CRT_CSS_LENGTH,
    CRT_CSS_ANGLE,
    CRT_CSS_TIME
} crt_css_dimension;

/* In user units, degrees or seconds. A percentage is a length with only a fraction. */
typedef struct crt_css_quantity {
    crt_css_dimension dimension;
    double amount, fraction;
} crt_css_quantity;

/* A number with its unit, or calc() and its kin. */
bool crt_css_scan_quantity(crt_css_reader *reader, crt_span *text, crt_css_quantity *quantity);

/* These read the whole text. An amount may be a bare 0 as an angle, and a fraction a number or percentage. */
bool crt_css_read_amount(crt_css_reader *reader, crt_span text, crt_css_dimension dimension, double *amount);
bool crt_css_read_fraction(crt_css_reader *reader, crt_span text, double *fraction);
bool crt_css_read_length(crt_css_reader *reader, crt_span text, double length[2]);

static inline void crt_css_add_numbers(crt_css_reader *reader, const double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++)
        crt_arena_push(reader->scratch, &reader->numbers, numbers[i]);
}

/* One command of a path or function of a transform. */
static inline void crt_css_add_step(crt_css_reader *reader, char letter, const double *numbers,
                                    size_t count) {
    crt_arena_push(reader->scratch, &reader->form, letter);
    crt_css_add_numbers(reader, numbers, count);
}

/* Makes a value of what has been added, and empties the reader for the next. */
const crt_svg_value *crt_css_finish(crt_css_reader *reader);

/* Each adds to the value being built, and is false if the text is not valid. */
bool crt_css_read_transform(crt_css_reader *reader, crt_span text);
bool crt_css_read_translate(crt_css_reader *reader, crt_span text);
bool crt_css_read_rotate(crt_css_reader *reader, crt_span text);
bool crt_css_read_scale(crt_css_reader *reader, crt_span text);
bool crt_css_read_origin(crt_css_reader *reader, crt_span text);

/* One function of the transform attribute, from its name and the text between its brackets. */
bool crt_css_read_attribute_function(crt_css_reader *reader, crt_span name, crt_span arguments);

/* Adds the commands up to the first error, and leaves `text` there. */
bool crt_css_scan_path(crt_css_reader *reader, crt_span *text);

/* How many numbers follow an upper-case path command, or -1 if it is none. */
int crt_path_command_numbers(char command);
