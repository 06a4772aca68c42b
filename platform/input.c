#include "platform/input.h"

#include "base/memory.h"
#include "platform/interrupt.h"
#include "platform/thread.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { INTERRUPT_CHECK_MS = 100, FORWARD_BYTES = 1 << 16 };

bool crt_input_open(crt_input *input, const char *path, crt_error *err) {
    bool is_standard = strcmp(path, "-") == 0;
    int descriptor = is_standard ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                 : open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    struct stat status;
    if (descriptor < 0 || fstat(descriptor, &status) != 0)
        return crt_fail(err, "%s", strerror(errno));
    if (S_ISDIR(status.st_mode) || isatty(descriptor)) {
        close(descriptor);
        return crt_fail(err, "is a %s; expected a file or a pipe",
                        S_ISDIR(status.st_mode) ? "folder" : "terminal");
    }
    *input = (crt_input){descriptor, !is_standard && S_ISREG(status.st_mode), status.st_size};
    return true;
}

void crt_input_close(crt_input *input) {
    if (input->descriptor >= 0)
        close(input->descriptor);
    input->descriptor = -1;
}

/* Whatever has arrived, as soon as anything has. */
static int64_t read_some(crt_input *input, void *bytes, size_t size, crt_error *err) {
    for (;;) {
        struct pollfd wanted = {.fd = input->descriptor, .events = POLLIN};
        if (poll(&wanted, 1, INTERRUPT_CHECK_MS) > 0) {
            ssize_t got = read(input->descriptor, bytes, size);
            if (got >= 0)
                return got;
            if (errno != EAGAIN && errno != EINTR) {
                crt_error_set(err, "%s", strerror(errno));
                return -1;
            }
        } else if (crt_interrupted()) {
            crt_error_set(err, "interrupted while waiting for data");
            return -1;
        }
    }
}

int64_t crt_input_read(crt_input *input, void *bytes, size_t size, crt_error *err) {
    size_t done = 0;
    while (done < size) {
        int64_t got = read_some(input, (char *)bytes + done, size - done, err);
        if (got < 0)
            return -1;
        if (got == 0)
            break;
        done += got;
    }
    return (int64_t)done;
}

bool crt_input_seek(crt_input *input, int64_t offset_bytes, crt_error *err) {
    return lseek(input->descriptor, offset_bytes, SEEK_SET) >= 0 || crt_fail(err, "%s", strerror(errno));
}

typedef struct forwarding {
    crt_input input;
    int output;
    int64_t size;
    char bytes[FORWARD_BYTES];
} forwarding;

static void *forward(void *argument) {
    forwarding *job = argument;
    /* The thread takes no signals, so a write is whole or has failed. */
    while (job->size > 0 && write(job->output, job->bytes, job->size) == job->size)
        job->size = read_some(&job->input, job->bytes, sizeof job->bytes, NULL);
    crt_input_close(&job->input);
    close(job->output);
    free(job);
    return NULL;
}

bool crt_input_forward(crt_input input, const void *head, size_t head_size, int descriptor, crt_error *err) {
    forwarding *job = crt_allocate(1, sizeof *job, err);
    if (job) {
        *job = (forwarding){.input = input, .output = descriptor, .size = (int64_t)head_size};
        memcpy(job->bytes, head, head_size);
        if (crt_thread_start_detached(forward, job, err))
            return true;
    }
    crt_input_close(&input);
    close(descriptor);
    free(job);
    return false;
}
