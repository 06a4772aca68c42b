#include "app/export/video.h"

#include "app/export/matroska.h"
#include "app/shared/message.h"
#include "base/memory.h"
#include "base/text.h"
#include "platform/interrupt.h"

#include <errno.h>
#include <math.h>
#include <string.h>

enum { MOST_WORDS = 96, CHART_LINES = 32, CHART_FADE_FRAMES = 4 };

#define MOST_VIDEO_PX (8192.0 * 8000) /* ffmpeg reads no Matroska block above 256 MiB. */
/* A GIF counts in hundredths of a second, and browsers slow down a delay of one. */
#define FASTEST_GIF_FPS 50
#define AUDIBLE_RATES_HZ(rate) ((rate) >= 1000 && (rate) <= 1e6)

#define BT709                                                                                                \
    "-vf "                                                                                                   \
    "scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd+full_chroma_inp,format=yuv420p "   \
    "-colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv "
/* Adaptive quantisation mode 3 spends bits on the dark, which keeps the halo free of bands. */
#define H264 BT709 "-c:v libx264 -preset veryfast -crf 16 -aq-mode 3 "
#define AAC "-c:a aac -b:a 256k"

struct crt_video_format {
    const char *extension, *picture_words, *sound_words;
    bool has_palette;
};

static const crt_video_format formats[] = {
    {".mp4", H264 "-movflags +faststart -f mp4", .sound_words = AAC},
    {".mov", H264 "-movflags +faststart -f mov", .sound_words = AAC},
    {".mkv", H264 "-f matroska", .sound_words = "-c:a flac"},
    {".webm", BT709 "-c:v libvpx-vp9 -deadline realtime -cpu-used 6 -row-mt 1 -crf 18 -b:v 0 -f webm",
     .sound_words = "-c:a libopus -b:a 192k"},
    /* One palette makes the file a third the size. Taking it from the film would need all of that in memory,
     * so it comes from a chart, which is sent as the first frame and then dropped. */
    {".gif",
     "-vf split[a][b];[a]trim=end_frame=1,palettegen[p];[b]trim=start_frame=1,setpts=PTS-STARTPTS[c];"
     "[c][p]paletteuse=dither=none -f gif",
     .has_palette = true},
};

/* No one palette holds every shade of a colour beam, so each frame gets its own from a sample. */
static const crt_video_format colour_gif = {
    .picture_words =
        "-vf split[a][b];[a]scale='min(iw,360)':'min(ih,360)':flags=neighbor,palettegen=stats_mode=single[p];"
        "[b][p]paletteuse=new=1:dither=none -f gif"};

const crt_video_format *crt_video_format_for(const char *name) {
    for (size_t i = 0; i < CRT_COUNT(formats); i++)
        if (crt_has_extension(name, formats[i].extension))
            return &formats[i];
    return NULL;
}

bool crt_video_fit(const crt_video_format *format, crt_request *request, crt_error *err) {
    crt_settings *settings = &request->settings;
    if ((double)settings->size.width_px * settings->size.height_px > MOST_VIDEO_PX)
        return crt_fail(err, "--size: a video has at most as many pixels as 8192x8000");
    if (format->has_palette) {
        if (settings->fps > FASTEST_GIF_FPS && request->fps_given)
            return crt_fail(err, "--fps: a GIF plays at most %d frames a second", FASTEST_GIF_FPS);
        settings->fps = settings->fps > FASTEST_GIF_FPS ? FASTEST_GIF_FPS : settings->fps;
        return true;
    }
    if (settings->fps > 1000)
        return crt_fail(err, "--fps: a video holds at most 1000 frames a second; --speed gives slow motion");
    crt_size *size = &settings->size;
    if (size->width_px % 2 || size->height_px % 2) {
        *size = (crt_size){size->width_px + size->width_px % 2, size->height_px + size->height_px % 2};
        crt_say("a video's sides must be even, so it will be %dx%d", size->width_px, size->height_px);
    }
    return true;
}

static bool start_encoder(crt_video *video, const crt_video_format *format, crt_error *err) {
    /* Both clocks are counted from the frames and samples, so nothing can drift. Without -xerror, ffmpeg 5
     * exits with success when the disk fills up at the very end. */
    char line[1024], target[PATH_MAX + 8], *rest = NULL;
    snprintf(
        line, sizeof line,
        "ffmpeg -v error -xerror -y -probesize 32 -analyzeduration 1 -f matroska -r %.17g -i pipe:0 %s %s %s",
        video->request->settings.fps, video->has_sound ? "-af asetpts=N/SR/TB -ar 48000" : "",
        video->has_sound ? format->sound_words : "", format->picture_words);
    const char *words[MOST_WORDS] = {0};
    size_t count = 0;
    for (char *word = strtok_r(line, " ", &rest); word; word = strtok_r(NULL, " ", &rest))
        words[count++] = word;
    snprintf(target, sizeof target, "file:%s",
             video->file.temporary[0] ? video->file.temporary : video->file.name);
    words[count] = target;
    if (!crt_process_start(&video->encoder, words, CRT_PIPE_INPUT, err))
        return crt_fail_in(err, "cannot write %s", video->file.name);
    crt_interrupt_watch_process(video->encoder.id);
    video->pipe = fdopen(video->encoder.input, "wb");
    return video->pipe || crt_fail(err, "cannot write %s: %s", video->file.name, strerror(errno));
}

/* Lines of every brightness, fresh on the right and fading on the left. */
static bool write_colour_chart(crt_video *video, crt_renderer *renderer, crt_error *err) {
    crt_segment lines[CHART_LINES];
    for (int frame = 0; frame <= CHART_FADE_FRAMES; frame++) {
        for (int i = 0; i < CHART_LINES; i++) {
            float y_mm = 70.0F * (float)i / CHART_LINES - 35, beam_share = 4 * powf(0.75F, (float)i);
            lines[i] = (crt_segment){{0, y_mm},
                                     {frame == 0 ? -35 : 35, y_mm},
                                     beam_share / (float)video->request->settings.fps,
                                     0.5F,
                                     0};
        }
        if (!renderer->expose(
                renderer, &(crt_segments){lines, frame % CHART_FADE_FRAMES ? 0 : CHART_LINES, CHART_LINES},
                err))
            return false;
    }
    bool written = crt_video_write(video, renderer->read_picture(renderer), NULL, 0, err);
    renderer->clear(renderer);
    return written;
}

bool crt_video_open(crt_video *video, const crt_request *request, crt_renderer *renderer,
                    double sound_rate_hz, crt_error *err) {
    const crt_video_format *format = crt_video_format_for(request->output.text);
    if (format->has_palette && request->settings.colour_beam)
        format = &colour_gif;
    video->request = request;
    video->has_sound = format->sound_words && AUDIBLE_RATES_HZ(sound_rate_hz);
    if (!crt_output_open(&video->file, request->output.text, err) || !start_encoder(video, format, err))
        return false;
    crt_matroska_begin(video->pipe, request->settings.size, request->settings.fps,
                       video->has_sound ? sound_rate_hz : 0);
    return !format->has_palette || write_colour_chart(video, renderer, err);
}

/* Ends its input, and waits for it to finish the file. */
static bool finish_encoder(crt_video *video, crt_error *err) {
    bool fed = !ferror(video->pipe);
    fed = fclose(video->pipe) == 0 && fed;
    video->pipe = NULL;
    bool encoded = crt_process_wait(&video->encoder) && fed;
    char log[512];
    crt_process_read_log(&video->encoder, log, sizeof log);
    if (encoded)
        return true;
    if (strstr(log,
               strerror(ENOSPC))) /* The rest of the line blames the codec, or names the temporary file. */
        return crt_fail(err, "cannot write %s: %s", video->file.name, strerror(ENOSPC));
    return crt_fail(err, "cannot write %s: ffmpeg %s%.*s", video->file.name,
                    *log ? "says: " : "ended before its time", (int)strcspn(log, "\n"), log);
}

bool crt_video_write(crt_video *video, const uint8_t *rgba, const float *sound, size_t sound_count,
                     crt_error *err) {
    const crt_settings *settings = &video->request->settings;
    crt_matroska_add(video->pipe, (double)video->frame_count++ / settings->fps, rgba, settings->size, sound,
                     video->has_sound ? sound_count : 0);
    return !ferror(video->pipe) || finish_encoder(video, err);
}

bool crt_video_close(crt_video *video, bool complete, crt_error *err) {
    complete = complete && finish_encoder(video, err);
    crt_interrupt_watch_process(0);
    crt_process_close(&video->encoder);
    if (video->pipe)
        fclose(video->pipe);
    return video->file.stream ? crt_output_close(&video->file, complete, err) : complete;
}
