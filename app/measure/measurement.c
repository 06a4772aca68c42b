#include "app/measure/measurement.h"

#include "app/shared/message.h"

#include <math.h>
#include <stdio.h>

bool crt_measured_source_open(const char *name, const crt_request *request, crt_wired_source *input,
                              crt_error *err) {
    if (!crt_wired_source_open(name, request, input, err))
        return false;
    crt_source *source = input->source;
    crt_say("%s", input->remark.text);
    int64_t frame = llround(request->start_s * source->rate_hz);
    int64_t reached = frame > 0 ? source->seek(source, frame, err) : 0;
    if (reached >= 0 && reached < frame)
        crt_refuse_past_end(source, "--start", request->start_s, (double)reached / source->rate_hz, err);
    if (reached == frame)
        return true;
    source->close(source);
    return false;
}

void crt_measured_source_close(const crt_wired_source *input) {
    crt_say("%s", input->source->notice.text);
    input->source->close(input->source);
}

double crt_measured_duration_s(const crt_request *request, bool endless) {
    return request->duration_s > 0 ? request->duration_s : endless ? CRT_ENDLESS_DURATION_S : INFINITY;
}

crt_short_text crt_time_stamp(double time_s) {
    crt_short_text stamp;
    long long milliseconds = llround(time_s * 1000), minutes = milliseconds / 60000;
    double seconds = (double)(milliseconds % 60000) / 1000;
    if (minutes > 0)
        snprintf(stamp.text, sizeof stamp.text, "%lld:%06.3f", minutes, seconds);
    else
        snprintf(stamp.text, sizeof stamp.text, "%.3f s", seconds);
    return stamp;
}

bool crt_json_print(cJSON *json, crt_error *err) {
    char *text = cJSON_Print(json);
    cJSON_Delete(json);
    if (!text)
        return crt_out_of_memory(err);
    puts(text);
    cJSON_free(text);
    return true;
}
