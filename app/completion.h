/* Answers a shell's completion script (packaging/completion/) from the tables of commands and options. */
#pragma once

#define CRT_COMPLETION_FLAG "--complete"

/* `words` follow the program's name, and the last is the one being typed; after --flag= only the value is
 * completed. The first line printed says what else the shell should offer: files, folders or nothing. Each
 * further line is a word, a tab and a description. */
void crt_completion_print(int count, char *const words[]);
