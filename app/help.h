/* Help text, on standard output. */
#pragma once

#include "app/command.h"

/* Parts of the program's help. As in a command's details, an indented line keeps its layout. */
extern const char crt_help_sources[], crt_help_examples[];

/* What stands for a flag's value: FILE, TIME, or "" for a switch. Completion goes by it too. */
const char *crt_help_value_name(const crt_param *param);

/* The command's help, or the program's for NULL. */
void crt_help_print(const crt_command *command);

/* A flag as it is typed, with its help and, where they are not "", its range and default. */
void crt_help_print_flag(const crt_param *param, const char *range, const char *initial);
