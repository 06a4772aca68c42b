#include "capture/recorder.h"

#include "base/memory.h"
#include "base/numeric.h"
#include "capture/ring.h"
#include "platform/thread.h"

#include <errno.h>
#include <limits.h>
#include <sndfile.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { BLOCK_SAMPLES = 1 << 16 };
static const double RING_S = 30, REST_S = 0.1, FINISH_WITHIN_S = 1e6;

struct crt_recorder {
    crt_worker *worker;
    FILE *file;
    SNDFILE *sound;
    double rate_hz;
    crt_ring ring;
    _Atomic int64_t written, lost;
    atomic_bool failed; /* Set once `failure` is written. */
    crt_error failure;
    float block[BLOCK_SAMPLES];
};

static void fail(crt_recorder *recorder, const char *cause) {
    if (!recorder->failed)
        crt_error_set(&recorder->failure, "%s", cause);
    recorder->failed = true;
}

static void drain(crt_recorder *recorder) {
    size_t channel_count = recorder->ring.channel_count, count;
    while (!recorder->failed &&
           (count = crt_ring_read(&recorder->ring, recorder->block, BLOCK_SAMPLES / channel_count)) > 0) {
        for (size_t i = 0; i < count * channel_count; i++)
            recorder->block[i] = isnan(recorder->block[i]) ? 0 : recorder->block[i];
        sf_count_t written = sf_writef_float(recorder->sound, recorder->block, (sf_count_t)count);
        recorder->written += written;
        if (written < (sf_count_t)count)
            fail(recorder, sf_strerror(recorder->sound));
    }
}

static void run(crt_worker *worker, void *state) {
    while (crt_worker_rest(worker, REST_S))
        drain(state);
}

static void close_file(void *state) {
    crt_recorder *recorder = state;
    if (recorder->sound) {
        drain(recorder);
        int problem = sf_close(recorder->sound);
        if (problem)
            fail(recorder, sf_error_number(problem));
    }
    if (fclose(recorder->file) != 0)
        fail(recorder, strerror(errno));
    crt_ring_destroy(&recorder->ring);
}

static bool open_sound(crt_recorder *recorder, int channel_count, crt_error *err) {
    SF_INFO info = {.samplerate = (int)lround(CRT_MIN(recorder->rate_hz, INT_MAX)),
                    .channels = channel_count,
                    .format = SF_FORMAT_RF64 | SF_FORMAT_FLOAT};
    /* A copy, since libsndfile closes the descriptor after a failure even when told not to. */
    recorder->sound = sf_open_fd(dup(fileno(recorder->file)), SFM_WRITE, &info, SF_TRUE);
    if (!recorder->sound)
        return crt_fail(err, "%s", sf_strerror(NULL));
    sf_command(recorder->sound, SFC_RF64_AUTO_DOWNGRADE, NULL, SF_TRUE);
    sf_command(recorder->sound, SFC_SET_UPDATE_HEADER_AUTO, NULL, SF_TRUE);
    return crt_ring_create(&recorder->ring, RING_S, recorder->rate_hz, channel_count, err);
}

crt_recorder *crt_recorder_start(FILE *file, double rate_hz, int channel_count, crt_error *err) {
    crt_recorder *recorder = crt_allocate(1, sizeof *recorder, err);
    if (!recorder) {
        fclose(file);
        return NULL;
    }
    recorder->file = file;
    recorder->rate_hz = rate_hz;
    if (!open_sound(recorder, channel_count, err))
        close_file(recorder);
    else if ((recorder->worker = crt_worker_start((crt_worker_desc){run, close_file, recorder}, err)))
        return recorder;
    free(recorder);
    return NULL;
}

void crt_recorder_take(void *recorder, const float *frames, size_t count) {
    crt_recorder *self = recorder;
    self->lost += (int64_t)(count - crt_ring_write(&self->ring, frames, count));
}

crt_recorder_status crt_recorder_get_status(crt_recorder *recorder) {
    return (crt_recorder_status){(double)recorder->written / recorder->rate_hz,
                                 (double)recorder->lost / recorder->rate_hz,
                                 recorder->failed ? recorder->failure : (crt_error){""}};
}

crt_recorder_status crt_recorder_finish(crt_recorder *recorder) {
    crt_worker_dismiss(recorder->worker, FINISH_WITHIN_S);
    crt_recorder_status status = crt_recorder_get_status(recorder);
    free(recorder);
    return status;
}
