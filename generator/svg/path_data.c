/* The grammar of path data. Coordinates become absolute, and commands stay as they are, as morphing needs. */
#include "generator/svg/reader.h"

enum { MOST_NUMBERS = 7, LARGE_ARC = 3, SWEEP = 4 };

int crt_path_command_numbers(char command) {
    switch (command) {
    case 'Z':
        return 0;
    case 'H':
    case 'V':
        return 1;
    case 'M':
    case 'L':
    case 'T':
        return 2;
    case 'Q':
    case 'S':
        return 4;
    case 'C':
        return 6;
    case 'A':
        return MOST_NUMBERS;
    default:
        return -1;
    }
}

/* An arc's flags are single digits, which minifiers pack against what follows. */
static bool scan_arguments(crt_span *text, char command, double *numbers) {
    for (int i = 0, count = crt_path_command_numbers(command); i < count; i++) {
        if (command == 'A' && (i == LARGE_ARC || i == SWEEP)) {
            numbers[i] = crt_scan_char(text, '1');
            if (numbers[i] == 0 && !crt_scan_char(text, '0'))
                return false;
        } else if (!crt_scan_number(text, &numbers[i])) {
            return false;
        }
        crt_scan_char(text, ',');
    }
    return true;
}

/* Moves `pen` to the command's end. */
static void make_absolute(char command, bool relative, double *numbers, double pen[2]) {
    int count = crt_path_command_numbers(command);
    const double origin[2] = {relative ? pen[0] : 0, relative ? pen[1] : 0};
    for (int i = command == 'A' ? SWEEP + 1 : 0, axis = command == 'V'; i < count; i++, axis = !axis)
        pen[axis] = numbers[i] += origin[axis];
}

bool crt_css_scan_path(crt_css_reader *reader, crt_span *text) {
    double pen[2] = {0}, start[2] = {0};
    char command = 0;
    bool relative = false;
    while (!crt_scan_done(text)) {
        char letter = (char)(*text->at & ~32);
        if (crt_path_command_numbers(letter) >= 0 && (command || letter == 'M')) {
            relative = *text->at++ != letter;
            command = letter;
        } else if (command == 'M') {
            command = 'L';
        } else if (!command || command == 'Z') {
            return false;
        }
        double numbers[MOST_NUMBERS] = {0};
        if (!scan_arguments(text, command, numbers))
            return false;
        make_absolute(command, relative, numbers, pen);
        for (int axis = 0; axis < 2; axis++) {
            if (command == 'M')
                start[axis] = pen[axis];
            else if (command == 'Z')
                pen[axis] = start[axis];
        }
        crt_css_add_step(reader, command, numbers, crt_path_command_numbers(command));
    }
    return true;
}
