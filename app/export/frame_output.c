#include "app/export/frame_output.h"

#include "app/shared/destination.h"
#include "app/shared/image_file.h"
#include "base/text.h"

#include <stdlib.h>

static const char outputs[] =
    "x.png, x.pfm, numbered frames such as x%04d.png, " CRT_VIDEO_NAMES ", or - for raw RGBA frames";

static bool choose_format(const char *name, crt_frame_format *format, crt_error *err) {
    if (crt_has_extension(name, ".png"))
        *format = CRT_FRAME_PNG;
    else if (crt_has_extension(name, ".pfm"))
        *format = CRT_FRAME_PFM;
    else if (crt_video_format_for(name))
        *format = CRT_FRAME_VIDEO;
    else if (crt_output_is_stream(name))
        *format = CRT_FRAME_RAW;
    else
        return crt_fail(err, "%s: unknown format; render writes %s", name, outputs);
    return true;
}

bool crt_frame_output_open(crt_frame_output *output, crt_request *request, crt_error *err) {
    *output = (crt_frame_output){.request = request};
    const char *name = request->output.text;
    if (!name[0])
        return crt_fail(err, "render needs -o with %s", outputs);
    if (!choose_format(name, &output->format, err))
        return false;
    if (output->format == CRT_FRAME_VIDEO)
        return crt_destination_check(name, request, err) &&
               crt_video_fit(crt_video_format_for(name), request, err);
    if (!crt_name_pattern_parse(name, &output->pattern, err) ||
        !crt_destination_check(crt_name_pattern_fill(&output->pattern, 0).text, request, err))
        return false;
    output->single = output->format != CRT_FRAME_RAW && !output->pattern.place;
    if (output->format == CRT_FRAME_PFM)
        return (output->light = crt_allocate(crt_pixel_count(request->settings.size), sizeof(float), err));
    if (output->format == CRT_FRAME_PNG)
        return true;
    return crt_output_open(&output->raw, name, err) &&
           (!crt_is_terminal(output->raw.stream) ||
            crt_fail(err, "raw frames are not for a terminal; pipe them to a program, or use -o x.png"));
}

bool crt_frame_output_begin(crt_frame_output *output, crt_renderer *renderer, double sound_rate_hz,
                            crt_error *err) {
    return output->format != CRT_FRAME_VIDEO ||
           crt_video_open(&output->video, output->request, renderer, sound_rate_hz, err);
}

bool crt_frame_output_write(crt_frame_output *output, crt_renderer *renderer, const crt_samples *sound,
                            crt_error *err) {
    crt_size size = output->request->settings.size;
    if (output->format == CRT_FRAME_VIDEO)
        return crt_video_write(&output->video, renderer->read_picture(renderer), sound->items,
                               sound->count / 2, err);
    if (output->format == CRT_FRAME_RAW)
        return crt_output_write(&output->raw, renderer->read_picture(renderer), 4 * crt_pixel_count(size),
                                err);
    crt_file_name name = crt_name_pattern_fill(&output->pattern, output->count);
    if (output->count++ > 0 && !crt_destination_check(name.text, output->request, err))
        return false;
    if (output->format == CRT_FRAME_PNG)
        return crt_png_batch_add(&output->pngs, &name, renderer->read_picture(renderer), size, err);
    renderer->read_light(renderer, output->light);
    return crt_pfm_write(name.text, output->light, size, err);
}

bool crt_frame_output_close(crt_frame_output *output, bool complete, crt_error *err) {
    free(output->light);
    if (output->format == CRT_FRAME_PNG)
        return crt_png_batch_close(&output->pngs, complete ? err : NULL) && complete;
    if (output->format == CRT_FRAME_VIDEO)
        return crt_video_close(&output->video, complete, err);
    return output->raw.stream ? crt_output_close(&output->raw, complete, err) : complete;
}
