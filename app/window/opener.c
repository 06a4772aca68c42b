#include "app/window/opener.h"

#include "app/shared/stored.h"
#include "base/memory.h"
#include "platform/thread.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

struct crt_opener {
    crt_worker *worker;
    crt_request request;
    crt_wired_source input;
    crt_error failure;
    _Atomic crt_opening state;
    char name[];
};

static void run(crt_worker *worker, void *state) {
    (void)worker;
    crt_opener *opener = state;
    bool opened = crt_wired_source_open(opener->name, &opener->request, &opener->input, &opener->failure) &&
                  crt_input_store(&opener->input, &opener->failure);
    opener->state = opened ? CRT_OPENED : CRT_OPEN_FAILED;
}

static void release(void *state) {
    crt_opener *opener = state;
    if (opener->input.source)
        opener->input.source->close(opener->input.source);
    free(opener);
}

crt_opener *crt_opener_start(const char *name, const crt_request *request, crt_error *err) {
    size_t name_size = strlen(name) + 1;
    crt_opener *opener = crt_allocate(1, sizeof *opener + name_size, err);
    if (!opener)
        return NULL;
    memcpy(opener->name, name, name_size);
    opener->request = *request;
    crt_worker *worker = crt_worker_start((crt_worker_desc){run, release, opener}, err);
    if (!worker)
        return NULL;
    opener->worker = worker;
    return opener;
}

crt_opening crt_opener_poll(crt_opener *opener, crt_wired_source *input, crt_error *err) {
    crt_opening state = opener->state;
    if (state == CRT_OPEN_FAILED)
        crt_error_set(err, "%s", opener->failure.text);
    if (state == CRT_OPENED) {
        *input = opener->input;
        opener->input.source = NULL;
    }
    return state;
}

void crt_opener_close(crt_opener *opener) {
    if (opener)
        crt_worker_dismiss(opener->worker, 0);
}
