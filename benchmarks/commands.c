/* Every command on a small and a large input, each in turn with a peer or a floor: a program that does the
 * least that the same job needs, such as reading the input or encoding as much output.
 *
 *     bench_commands [WORD [PROGRAM]]
 *
 * runs only the jobs whose command line holds WORD, and times PROGRAM in place of the crtscope just built. */
#include "base/memory.h"
#include "benchmarks/timing.h"

#include <stdio.h>
#include <string.h>

typedef struct job {
    const char *words, *peer, *peer_words;
} job;

#define SCOPE(input, size, fps)                                                                              \
    "ffmpeg", "-y " input " -filter_complex avectorscope=s=" size ":r=" #fps ":mode=lissajous_xy:draw=line"
#define SQUARE_SCOPE(input) SCOPE(input, "1080x1080", 60)
#define READ(file) "sox", file " -n stats"
#define SINES(file, seconds) "sox", "-r 192k -n -c 2 -b 24 " file " synth " #seconds " sine 180 sine 120"
#define H264 " -pix_fmt yuv420p -c:v libx264 -preset veryfast -crf 16 out.mp4"
#define PALETTE ",split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=none -an out.gif"
/* Limits so wide that every signal passes, which changes none of the work. */
#define ANY_FLAW " --dc-limit 9 --nyquist-limit 9 --flicker-limit 0"

static const job jobs[] = {
    {"--help", "sox", "--version"},
    {"list settings", "sox", "--version"},
    {"render short.wav -o out.png", SQUARE_SCOPE("-i short.wav") " -frames:v 1 out.png"},
    {"render short.wav -o out.pfm", SQUARE_SCOPE("-i short.wav") " -frames:v 1 -pix_fmt grayf32 out.pfm"},
    {"render long.wav --at 9:59 --size 3840x2160 -o out.png",
     SCOPE("-ss 599 -i long.wav", "3840x2160", 60) " -frames:v 1 out.png"},
    {"render long.wav --mode a --at 9:59 -o out.png", READ("long.wav")},
    {"render short.wav --speed 0.001 -o out.png", SQUARE_SCOPE("-i short.wav") " -frames:v 1 out.png"},
    {"render long.wav --preset radar --at 1:00 -o out.png", SQUARE_SCOPE("-t 5 -i long.wav") " -f null -"},
    {"render short.wav --inside -o out.png", SQUARE_SCOPE("-i short.wav") " -frames:v 1 out.png"},
    {"render short.wav -o out%d.png", SQUARE_SCOPE("-i short.wav") " out%d.png"},
    {"render short.wav -o out%d.pfm", SQUARE_SCOPE("-i short.wav") " -pix_fmt grayf32 out%d.pfm"},
    {"render short.wav -o -", SQUARE_SCOPE("-i short.wav") " -f null -"},
    {"render long.wav --duration 10 -o -", SQUARE_SCOPE("-t 10 -i long.wav") " -f null -"},
    {"render show.ild --duration 5 -o -", SQUARE_SCOPE("-t 5 -i long.wav") " -f null -"},
    {"render short.wav -o out.mp4", SQUARE_SCOPE("-i short.wav") H264},
    {"render short.wav -o out.gif", SCOPE("-i short.wav", "1080x1080", 50) PALETTE},
    {"render show.ild --duration 1 -o out.gif", SCOPE("-i short.wav", "1080x1080", 50) PALETTE},
    {"trace short.wav -o -", "sox", "short.wav -t dat -"},
    {"trace long.wav --duration 30 -o -", "sox", "long.wav -t dat - trim 0 30"},
    {"gen gen:clock --duration 1 -o out.wav", SINES("out.wav", 1)},
    {"gen gen:clock --duration 60 -o out.wav", SINES("out.wav", 60)},
    {"gen gen:clock --duration 60 -o out.flac", SINES("out.flac", 60)},
    {"gen gen:clock --duration 60 -o out.ild", SINES("out.wav", 60)},
    {"gen gen:lissajous --duration 60 -o out.wav", SINES("out.wav", 60)},
    {"gen gen:function --duration 60 -o out.wav", SINES("out.wav", 60)},
    {"gen gen:function --wave square --duration 60 -o out.wav", SINES("out.wav", 60)},
    {"gen gen:ecg --duration 60 -o out.wav", SINES("out.wav", 60)},
    {"gen gen:torus --spin 0.1 --duration 60 -o out.wav", SINES("out.wav", 60)},
    {"loopback stimulus --rate 384k -o out.wav", "sox", "fast-test.wav out.wav"},
    {"loopback analyse test.wav", "sox", "test.wav -n spectrogram -o out.png"},
    {"loopback analyse fast-test.wav --report out.html", "sox", "fast-test.wav -n spectrogram -o out.png"},
    {"compare short.wav short.wav", READ("-M short.wav short.wav")},
    {"compare long.wav long.wav", READ("-M long.wav long.wav")},
    {"inspect short.wav" ANY_FLAW, READ("short.wav")},
    {"inspect long.wav" ANY_FLAW, READ("long.wav")},
    {"lesson damping --export handouts", SQUARE_SCOPE("-i short.wav") " -frames:v 6 out%d.png"},
    {"lesson unknown --students 10 --export handouts", SQUARE_SCOPE("-i short.wav") " out%d.png"},
};

static void make_inputs(void) {
    signal_write("short.wav", MUSIC, 44100, 1);
    signal_write("long.wav", ARTWORK, 48000, 600);
    cost_of(CRTSCOPE, "gen gen:test-card --duration 5 -o show.ild");
    cost_of(CRTSCOPE, "loopback stimulus --rate 48k -o test.wav");
    cost_of(CRTSCOPE, "loopback stimulus --rate 384k -o fast-test.wav");
}

int main(int argc, char **argv) {
    work_in_scratch_folder();
    make_inputs();
    puts("| Command | Seconds | CPU seconds | MB | Peer | Wall | CPU time |\n|---|---|---|---|---|---|---|");
    for (const job *next = jobs; next < jobs + CRT_COUNT(jobs); next++) {
        if (argc > 1 && !strstr(next->words, argv[1]))
            continue;
        cost ours = cost_of(argc > 2 ? argv[2] : CRTSCOPE, next->words);
        cost peer = cost_of(next->peer, next->peer_words);
        printf("| `%s` | %.2f | %.2f | %.0f | %s | %.2f | %.2f |\n", next->words, ours.wall_s, ours.cpu_s,
               ours.peak_mb, next->peer, ours.wall_s / peer.wall_s, ours.cpu_s / peer.cpu_s);
        fflush(stdout);
    }
    return 0;
}
