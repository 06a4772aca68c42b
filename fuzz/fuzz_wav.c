/* A WAV stream as it comes down a pipe, which our own reader takes. */
#include "capture/pcm.h"
#include "fuzz/fuzzer.h"

#include <unistd.h>

enum { BLOCK_FRAMES = 16, FITS_A_PIPE_BYTES = 4096 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < CRT_MAGIC_BYTES || size > FITS_A_PIPE_BYTES || !crt_pcm_is_wav(data))
        return 0;
    int ends[2];
    crt_require(pipe(ends) == 0 && write(ends[1], data + CRT_MAGIC_BYTES, size - CRT_MAGIC_BYTES) >= 0);
    close(ends[1]);
    crt_pcm pcm = {.input = {.descriptor = ends[0]}, .length_frames = CRT_UNKNOWN_LENGTH};
    crt_error err = {""};
    if (crt_accepted(crt_pcm_read_wav_header(&pcm, data, &err), &err) && pcm.channel_count > 0 &&
        pcm.channel_count <= CRT_MAX_CHANNELS) {
        float frames[BLOCK_FRAMES * CRT_MAX_CHANNELS];
        while (crt_pcm_read(&pcm, frames, BLOCK_FRAMES, NULL) == BLOCK_FRAMES)
            crt_require(pcm.position <= (int64_t)size);
    }
    crt_input_close(&pcm.input);
    return 0;
}
