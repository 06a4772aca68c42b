#include "generator/stroke_font.h"

#include "base/embedded.h"
#include "base/text.h"

#include <ctype.h>
#include <pthread.h>
#include <stdint.h>
#include <string.h>

/* A .jhf record is 8 columns of numbers, a glyph's left and right edges, and then its points. A coordinate is
 * a letter's distance from R, with +Y down, and " R" lifts the pen. */
enum { RECORD_HEAD = 8, ORIGIN = 'R', BASELINE = 9, CAPITAL_RISE = 7, UNITS_PER_EM = 32 };

extern const crt_embedded_file crt_stroke_font_files[];

static const char *records['~' - ' ' + 1];

/* Letters from U+00C0 to U+017F, as a plain letter and a key of `marks`. A ? is found in `spellings`. */
static const char plain_letters[] = "AAAAAA?CEEEEIIIIDNOOOOOxOUUUUY??aaaaaa?ceeeeiiiidnooooo?ouuuuy?y"
                                    "AaAaAaCcCcCcCcDdDdEeEeEeEeEeGgGgGgGgHhHhIiIiIiIiIi??JjKkkLlLlLlL"
                                    "lLlNnNnNnnNnOoOoOo??RrRrRrSsSsSsSsTtTtTtUuUuUuUuUuUuWwYyYZzZzZzs";
static const char letter_marks[] = "`'^~:o ,`'^:`'^: ~`'^~: /`'^:'  `'^~:o ,`'^:`'^: ~`'^~: /`'^:' :"
                                   "--uu;;''^^..vvvv  --uu..;;vv^^uu..,,^^  ~~--uu;;._  ^^,, '',,vv "
                                   " //'',,vv   --uu==  '',,vv''^^,,vv,,vv  ~~--uuoo==;;^^^^:''..vv ";

/* Accents, in the font's own notation and placed for a small letter. */
static const struct mark {
    char key;
    uint16_t combining;
    bool above;
    const char *strokes;
} marks[] = {{'`', 0x300, true, "PFTJ"},
             {'\'', 0x301, true, "TFPJ"},
             {'^', 0x302, true, "NJRFVJ"},
             {'~', 0x303, true, "MINHPGTIVHWG"},
             {'-', 0x304, true, "NIVI"},
             {'u', 0x306, true, "NGOIQJSJUIVG"},
             {'.', 0x307, true, "RGQHRISHRG"},
             {':', 0x308, true, "OGNHOIPHOG RUGTHUIVHUG"},
             {'o', 0x30A, true, "QFPGPIQJSJTITGSFQF"},
             {'=', 0x30B, true, "RFOJ RWFTJ"},
             {'v', 0x30C, true, "NFRJVF"},
             {',', 0x327, false, "S[R^T_TaRbPb"},
             {';', 0x328, false, "V[S^S`UaWa"},
             {'/', 0x338, false, "XKL\\"}};

/* What stands in for a range of characters that the font lacks. Anything else is a question mark. */
static const struct spelling {
    uint16_t first, last;
    const char *text;
} spellings[] = {
    {'\t', '\r', " "},      {0x00, 0x1F, ""},        {0xA0, 0xA0, " "},      {0xA1, 0xA1, "!"},
    {0xA3, 0xA3, "GBP"},    {0xA9, 0xA9, "(c)"},     {0xAB, 0xAB, "<<"},     {0xAD, 0xAD, ""},
    {0xAE, 0xAE, "(R)"},    {0xB1, 0xB1, "+/-"},     {0xB2, 0xB2, "^2"},     {0xB3, 0xB3, "^3"},
    {0xB4, 0xB4, "'"},      {0xB5, 0xB5, "u"},       {0xB7, 0xB7, "."},      {0xBB, 0xBB, ">>"},
    {0xC6, 0xC6, "AE"},     {0xDE, 0xDE, "Th"},      {0xDF, 0xDF, "ss"},     {0xE6, 0xE6, "ae"},
    {0xF7, 0xF7, "/"},      {0xFE, 0xFE, "th"},      {0x132, 0x132, "IJ"},   {0x133, 0x133, "ij"},
    {0x152, 0x152, "OE"},   {0x153, 0x153, "oe"},    {0x300, 0x36F, ""},     {0x2000, 0x200A, " "},
    {0x200B, 0x200F, ""},   {0x2010, 0x2015, "-"},   {0x2018, 0x201B, "'"},  {0x201C, 0x201F, "\""},
    {0x2022, 0x2022, "*"},  {0x2026, 0x2026, "..."}, {0x202F, 0x202F, " "},  {0x2032, 0x2032, "'"},
    {0x2033, 0x2033, "\""}, {0x20AC, 0x20AC, "EUR"}, {0x2122, 0x2122, "TM"}, {0x2212, 0x2212, "-"},
    {0xFE00, 0xFE0F, ""},   {0xFEFF, 0xFEFF, ""}};

typedef struct pen {
    crt_drawing *drawing; /* NULL only measures. */
    crt_point origin;
    int advance,
        centre;  /* From the origin to the next letter, and to the middle of the last, in font units. */
    char letter; /* The last. */
} pen;

static void index_records(void) {
    const char *line = crt_stroke_font_files[0].data;
    for (size_t i = 0; i < CRT_COUNT(records); i++, line = strchr(line, '\n') + 1)
        records[i] = line + RECORD_HEAD;
}

static void draw_strokes(const pen *at, const char *strokes, int rise) {
    for (bool lifted = true; at->drawing && strokes[0] >= ' '; strokes += 2) {
        crt_point to = {at->origin.x + (float)(at->centre + strokes[0] - ORIGIN) / UNITS_PER_EM,
                        at->origin.y + (float)(BASELINE + rise - (strokes[1] - ORIGIN)) / UNITS_PER_EM};
        if (strokes[0] != ' ' && lifted)
            crt_drawing_move(at->drawing, to, 1);
        else if (strokes[0] != ' ')
            crt_drawing_line(at->drawing, to);
        lifted = strokes[0] == ' ';
    }
}

static void draw_letter(pen *at, char letter, bool dotless) {
    const char *record = records[letter - ' '];
    at->letter = letter;
    at->centre = at->advance + ORIGIN - record[0];
    at->advance += record[1] - record[0];
    /* The dot is the first stroke of an i or a j. */
    draw_strokes(at, (dotless ? strchr(record, ' ') : record) + 2, 0);
}

static void draw_mark(const pen *at, const struct mark *mark) {
    bool tall = isupper((unsigned char)at->letter) || strchr("bdfhklt", at->letter);
    draw_strokes(at, mark->strokes, mark->above && tall ? CAPITAL_RISE : 0);
}

static const struct mark *find_mark(char key, uint32_t combining) {
    for (const struct mark *mark = marks; mark < marks + CRT_COUNT(marks); mark++)
        if (mark->key == key || mark->combining == combining)
            return mark;
    return NULL;
}

static const char *spelling_of(uint32_t code) {
    for (size_t i = 0; i < CRT_COUNT(spellings); i++)
        if (code >= spellings[i].first && code <= spellings[i].last)
            return spellings[i].text;
    return "?";
}

static void draw_character(pen *at, uint32_t code) {
    const struct mark *combining = find_mark('\0', code);
    if (code >= ' ' && code <= '~') {
        draw_letter(at, (char)code, false);
    } else if (code >= 0xC0 && code <= 0x17F && plain_letters[code - 0xC0] != '?') {
        char letter = plain_letters[code - 0xC0], key = letter_marks[code - 0xC0];
        const struct mark *mark = find_mark(key, 0);
        draw_letter(at, letter, strchr("ij", letter) && (!mark || mark->above));
        if (mark)
            draw_mark(at, mark);
    } else if (combining) {
        draw_mark(at, combining);
    } else if (code == 0xB0) { /* The degree sign. */
        at->centre = at->advance + 5;
        at->advance += 10;
        draw_strokes(at, find_mark('o', 0)->strokes, 0);
    } else {
        for (const char *letter = spelling_of(code); *letter; letter++)
            draw_letter(at, *letter, false);
    }
}

float crt_stroke_text(crt_drawing *drawing, const char *text, crt_point origin) {
    static pthread_once_t indexed = PTHREAD_ONCE_INIT;
    pthread_once(&indexed, index_records);
    pen at = {.drawing = drawing, .origin = origin, .letter = ' '};
    while (*text)
        draw_character(&at, crt_utf8_next(&text));
    return (float)at.advance / UNITS_PER_EM;
}

float crt_stroke_text_width(const char *text) {
    return crt_stroke_text(NULL, text, (crt_point){0, 0});
}
