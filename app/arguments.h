/* Reads the command line. Flags may stand anywhere, and always override the preset. */
#pragma once

#include "app/command.h"

typedef struct crt_invocation {
    const crt_command *command;
    bool command_named;  /* Rather than left to default. */
    bool help, version;  /* With either, the request is not filled in. */
    crt_request request; /* It points into the words. */
} crt_invocation;

/* `words` leaves out the program's name. */
bool crt_arguments_parse(int count, char *const words[], crt_invocation *invocation, crt_error *err);

/* Each gives NULL if there is none. A key is a flag without its dashes. */
const crt_command *crt_command_named(const char *name);
const crt_command *crt_command_taking(const char *key); /* The first that does. */
const crt_option_table *crt_command_table(const crt_command *command, const char *key);
