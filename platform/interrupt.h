/* Ctrl-C, and the other signals that ask a program to end: SIGINT, SIGTERM, SIGHUP and SIGQUIT. */
#pragma once

#include <stdbool.h>

/* From now on such a signal deletes unfinished files and ends the program at once, whatever it is waiting
 * for, and a closed pipe or a file size limit makes a write fail instead of ending the program. `farewell`
 * goes to standard error if there were such files. */
void crt_interrupt_install(const char *farewell);

/* For a loop that ends by itself: the first signal only makes crt_interrupted true. A second still ends the
 * program at once. */
void crt_interrupt_defer(void);
bool crt_interrupted(void);

/* Has the file deleted if a signal ends the program. `path` must last until it is forgotten. False when too
 * many are being watched. Any thread may call these. */
bool crt_interrupt_watch_file(const char *path);
void crt_interrupt_forget_file(const char *path);

/* Has this child killed first, so that it cannot write such a file again. 0 forgets it. */
void crt_interrupt_watch_process(int id);
