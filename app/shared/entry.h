/* The layout of help, lists and reports, on standard output. */
#pragma once

/* A term, and beside it a description that is wrapped to fit 80 columns. */
void crt_print_entry(const char *term, int term_width, const char *description);
