#include "loopback/figures.h"

#include <math.h>

static crt_path_figure number(const char *key, double value) {
    return (crt_path_figure){"", key, value, false};
}

static crt_path_figure flag(const char *key, bool is_known, bool value) {
    return (crt_path_figure){"", key, is_known ? (double)value : NAN, true};
}

static bool channel_figure_at(const crt_path *path, int side, size_t index, crt_path_figure *figure) {
    const crt_path_channel *channel = &path->channel[side];
    const crt_path_figure figures[] = {flag("heard", true, channel->heard),
                                       number("gain_db", channel->gain_db),
                                       flag("inverted", channel->heard, channel->inverted),
                                       number("offset", channel->offset),
                                       number("highpass_hz", channel->highpass_hz),
                                       number("bandwidth_hz", channel->bandwidth_hz),
                                       flag("clipped", channel->heard, channel->clipped),
                                       number("overshoot", channel->overshoot),
                                       number("crosstalk_db", channel->crosstalk_db),
                                       number("noise_dbfs", channel->noise_dbfs),
                                       number("distortion_db", channel->distortion_db)};
    if (index >= CRT_COUNT(figures))
        return side == 0 && channel_figure_at(path, 1, index - CRT_COUNT(figures), figure);
    *figure = figures[index];
    figure->channel = side == 0 ? "x" : "y";
    return true;
}

bool crt_path_figure_at(const crt_path *path, size_t index, crt_path_figure *figure) {
    const crt_path_figure figures[] = {number("rate_hz", path->rate_hz),
                                       flag("found", true, path->found),
                                       flag("truncated", path->found, path->truncated),
                                       number("latency_s", path->latency_s),
                                       flag("swapped", path->found, path->swapped),
                                       number("skew_s", path->skew_s),
                                       number("drift_ppm", path->drift_ppm)};
    if (index >= CRT_COUNT(figures))
        return channel_figure_at(path, 0, index - CRT_COUNT(figures), figure);
    *figure = figures[index];
    return true;
}
