#include "app/shared/message.h"

#include "base/text.h"
#include "platform/clock.h"
#include "platform/output_file.h"

#include <errno.h>
#include <stdarg.h>
#include <string.h>

#define ERASE_LINE "\r\033[K"

static const double progress_delay_s = 0.5, progress_interval_s = 0.2;

static struct {
    bool running, visible;
    double began_s, next_s;
} progress;

void crt_say(const char *format, ...) {
    crt_error line;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line.text, sizeof line.text, format, arguments);
    va_end(arguments);
    if (!line.text[0])
        return;
    crt_make_printable(line.text);
    crt_progress_clear();
    fprintf(stderr, "crtscope: %s\n", line.text);
}

/* A reader such as `head` may have seen all that it wants. */
bool crt_results_flush(crt_error *err) {
    bool written = (fflush(stdout) == 0 && !ferror(stdout)) || errno == EPIPE ||
                   crt_fail(err, "cannot write standard output: %s", strerror(errno));
    clearerr(stdout);
    return written;
}

void crt_progress_show(const char *verb, double done_s, double total_s) {
    double now_s = crt_clock_now_s();
    if (!progress.running) {
        progress.running = true;
        progress.began_s = now_s;
        progress.next_s = now_s + progress_delay_s;
    }
    if (now_s < progress.next_s)
        return;
    progress.next_s = now_s + progress_interval_s;
    if (!crt_is_terminal(stderr) || done_s <= 0)
        return;
    progress.visible = true;
    double speed = done_s / (now_s - progress.began_s);
    static const char bar[] = "####################--------------------";
    int width = sizeof bar / 2;
    if (total_s >= done_s)
        fprintf(stderr, ERASE_LINE "%s [%.*s] %.0f%% of %.1f s, %.2fx real time, %.0f s left", verb, width,
                bar + width - (int)(width * done_s / total_s), 100 * done_s / total_s, total_s, speed,
                (total_s - done_s) / speed);
    else
        fprintf(stderr, ERASE_LINE "%s %.1f s, %.2fx real time", verb, done_s, speed);
}

void crt_progress_clear(void) {
    if (progress.visible)
        fputs(ERASE_LINE, stderr);
    progress.visible = progress.running = false;
}
