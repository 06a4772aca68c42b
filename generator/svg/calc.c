/* Numbers with units, and the maths functions of CSS Values 4. */
#include "base/numeric.h"
#include "generator/svg/reader.h"

typedef crt_css_quantity quantity;

enum { MOST_ARGUMENTS = 8 };
#define FUNCTIONS "calc -webkit-calc min max clamp mod rem round abs sign sqrt pow sin cos tan atan2"
enum { CALC, OLD_CALC, MIN, MAX, CLAMP, MOD, REM, ROUND, ABS, SIGN, SQRT, POW, SIN, COS, TAN, ATAN2 };

static bool apply_relative_unit(crt_css_reader *reader, crt_span unit, quantity *result) {
    double em = reader->font_size, across = reader->window.x / 100, down = reader->window.y / 100;
    const double sizes[] = {
        em, em / 2, em / 2, reader->root_font_size, across, down, fmin(across, down), fmax(across, down)};
    int place = crt_span_among(unit, "em ex ch rem vw vh vmin vmax");
    if (place < 0)
        return false;
    reader->used_context = true;
    *result = (quantity){CRT_CSS_LENGTH, result->amount * sizes[place], 0};
    return true;
}

static bool apply_unit(crt_css_reader *reader, crt_span unit, quantity *result) {
    static const struct {
        const char *name;
        crt_css_dimension dimension;
        double size;
    } units[] = {{"px", CRT_CSS_LENGTH, 1},         {"s", CRT_CSS_TIME, 1},
                 {"ms", CRT_CSS_TIME, 1e-3},        {"deg", CRT_CSS_ANGLE, 1},
                 {"turn", CRT_CSS_ANGLE, 360},      {"rad", CRT_CSS_ANGLE, 360 / CRT_TAU},
                 {"grad", CRT_CSS_ANGLE, 0.9},      {"in", CRT_CSS_LENGTH, 96},
                 {"cm", CRT_CSS_LENGTH, 96 / 2.54}, {"mm", CRT_CSS_LENGTH, 96 / 25.4},
                 {"q", CRT_CSS_LENGTH, 96 / 101.6}, {"pt", CRT_CSS_LENGTH, 96 / 72.0},
                 {"pc", CRT_CSS_LENGTH, 16}};
    for (size_t i = 0; i < CRT_COUNT(units); i++) {
        if (crt_span_is(unit, units[i].name)) {
            *result = (quantity){units[i].dimension, result->amount * units[i].size, 0};
            return true;
        }
    }
    return apply_relative_unit(reader, unit, result);
}

static bool read_sum(crt_css_reader *reader, crt_span text, quantity *sum);

static bool scan_factor(crt_css_reader *reader, crt_span *text, quantity *factor) {
    if (crt_scan_char(text, '('))
        return read_sum(reader, crt_scan_until(text, ")"), factor) && crt_scan_char(text, ')');
    crt_span rest = *text;
    int constant = crt_span_among(crt_scan_name(&rest), "pi e infinity");
    if (constant < 0)
        return crt_css_scan_quantity(reader, text, factor);
    *factor = (quantity){.amount = (const double[]){CRT_TAU / 2, exp(1), CRT_SCAN_LARGEST}[constant]};
    *text = rest;
    return true;
}

static bool multiply(quantity *product, quantity by, bool divides) {
    if (!divides && product->dimension == CRT_CSS_NUMBER) {
        *product = (quantity){by.dimension, by.amount * product->amount, by.fraction * product->amount};
        return true;
    }
    if (divides && by.dimension == product->dimension && by.fraction == 0 && product->fraction == 0)
        product->dimension = by.dimension = CRT_CSS_NUMBER;
    product->amount = divides ? product->amount / by.amount : product->amount * by.amount;
    product->fraction = divides ? product->fraction / by.amount : product->fraction * by.amount;
    return by.dimension == CRT_CSS_NUMBER;
}

static bool scan_product(crt_css_reader *reader, crt_span *text, quantity *product) {
    if (!scan_factor(reader, text, product))
        return false;
    for (;;) {
        bool divides = crt_scan_char(text, '/');
        if (!divides && !crt_scan_char(text, '*'))
            return true;
        quantity factor;
        if (!scan_factor(reader, text, &factor) || !multiply(product, factor, divides))
            return false;
    }
}

static bool read_sum(crt_css_reader *reader, crt_span text, quantity *sum) {
    bool valid = ++reader->depth <= CRT_CSS_DEEPEST && scan_product(reader, &text, sum);
    while (valid && !crt_scan_done(&text)) {
        char sign = *text.at++;
        quantity term = {0};
        valid = (sign == '+' || sign == '-') && crt_is_space(crt_span_first(text)) &&
                scan_product(reader, &text, &term) && term.dimension == sum->dimension;
        sum->amount += sign == '-' ? -term.amount : term.amount;
        sum->fraction += sign == '-' ? -term.fraction : term.fraction;
    }
    reader->depth--;
    return valid;
}

static double apply_to_one(int function, double x, crt_css_dimension *dimension) {
    double radians = *dimension == CRT_CSS_ANGLE ? crt_radians(x) : x;
    if (function >= SIGN)
        *dimension = CRT_CSS_NUMBER;
    switch (function) {
    case ABS:
        return fabs(x);
    case SIGN:
        return CRT_ORDER_OF(x, 0);
    case SQRT:
        return sqrt(x);
    case SIN:
        return sin(radians);
    case COS:
        return cos(radians);
    default:
        return tan(radians);
    }
}

static double round_towards(int strategy, double x) { /* Nearest, up, down or to zero. */
    return (const double[]){floor(x + 0.5), ceil(x), floor(x), trunc(x)}[CRT_MAX(strategy, 0)];
}

static bool apply_function(int function, int strategy, const double *x, int count, quantity *result) {
    result->amount = x[0];
    switch (function) {
    case MIN:
    case MAX:
        for (int i = 1; i < count; i++)
            result->amount = (function == MIN ? fmin : fmax)(result->amount, x[i]);
        return count > 0;
    case CLAMP:
        result->amount = fmax(x[0], fmin(x[1], x[2]));
        return count == 3;
    case MOD:
    case REM:
        result->amount -= x[1] * (function == MOD ? floor : trunc)(x[0] / x[1]);
        return count == 2;
    case ROUND:
        result->amount =
            count == 1 ? round_towards(strategy, x[0]) : x[1] * round_towards(strategy, x[0] / x[1]);
        return count == 1 || count == 2;
    case POW:
        result->amount = pow(x[0], x[1]);
        return count == 2;
    case ATAN2:
        *result = (quantity){CRT_CSS_ANGLE, crt_degrees(atan2(x[0], x[1])), 0};
        return count == 2;
    default:
        result->amount = apply_to_one(function, x[0], &result->dimension);
        return count == 1;
    }
}

/* Only calc() takes percentages, as the others cannot be worked out until their box is known. */
static bool read_function(crt_css_reader *reader, int function, crt_span arguments, quantity *result) {
    if (function <= OLD_CALC)
        return function >= 0 && read_sum(reader, arguments, result);
    double amounts[MOST_ARGUMENTS] = {0};
    int count = 0, strategy = -1;
    for (crt_span item; crt_scan_item(&arguments, ',', &item);) {
        if (function == ROUND && count == 0 && strategy < 0 &&
            (strategy = crt_span_among(item, "nearest up down to-zero")) >= 0)
            continue;
        crt_css_dimension earlier = result->dimension;
        if (count == MOST_ARGUMENTS || !read_sum(reader, item, result) || result->fraction != 0 ||
            (count > 0 && result->dimension != earlier))
            return false;
        amounts[count++] = result->amount;
    }
    return apply_function(function, strategy, amounts, count, result);
}

static double tame(double number) {
    return isnan(number) ? 0 : CRT_CLAMP(number, -CRT_SCAN_LARGEST, CRT_SCAN_LARGEST);
}

bool crt_css_scan_quantity(crt_css_reader *reader, crt_span *text, quantity *result) {
    *result = (quantity){0};
    crt_span name, arguments;
    bool valid = true;
    if (!crt_scan_number(text, &result->amount)) {
        valid = crt_scan_function(text, &name, &arguments) &&
                read_function(reader, crt_span_among(name, FUNCTIONS), arguments, result);
    } else if (crt_span_first(*text) == '%') {
        text->at++;
        *result = (quantity){CRT_CSS_LENGTH, 0, result->amount / 100};
    } else if (crt_span_first(*text) != '-' && crt_span_size(name = crt_scan_name(text))) {
        valid = apply_unit(reader, name, result);
    }
    *result = (quantity){result->dimension, tame(result->amount), tame(result->fraction)};
    return valid;
}

static bool read_quantity(crt_css_reader *reader, crt_span text, quantity *result) {
    return crt_css_scan_quantity(reader, &text, result) && crt_scan_done(&text);
}

bool crt_css_read_amount(crt_css_reader *reader, crt_span text, crt_css_dimension dimension, double *amount) {
    quantity read;
    if (!read_quantity(reader, text, &read) || read.fraction != 0)
        return false;
    bool bare_zero = dimension == CRT_CSS_ANGLE && read.dimension == CRT_CSS_NUMBER && read.amount == 0;
    if (read.dimension != dimension && !bare_zero)
        return false;
    *amount = read.amount;
    return true;
}

bool crt_css_read_fraction(crt_css_reader *reader, crt_span text, double *fraction) {
    quantity read;
    if (!read_quantity(reader, text, &read))
        return false;
    *fraction = read.amount + read.fraction;
    return read.dimension == CRT_CSS_NUMBER || (read.dimension == CRT_CSS_LENGTH && read.amount == 0);
}

bool crt_css_read_length(crt_css_reader *reader, crt_span text, double length[2]) {
    quantity read;
    if (!read_quantity(reader, text, &read))
        return false;
    length[0] = read.amount;
    length[1] = read.fraction;
    return read.dimension == CRT_CSS_LENGTH ||
           (read.dimension == CRT_CSS_NUMBER && (read.amount == 0 || reader->in_attribute));
}
