#include "generator/scene_notice.h"

#include "base/memory.h"
#include "base/text.h"

static const double bearable_haste = 1.5, bearable_loss = 0.2;

static crt_error on_flicker(const crt_tracer_options *options, const crt_tracer_report *report) {
    crt_error remark = {""};
    bool chosen = options->refresh_hz > 0 || options->speed > 0;
    if (report->slowest_hz < CRT_STEADY_REFRESH_HZ)
        crt_error_set(&remark, "it will flicker at %.3g redraws a second%s", report->slowest_hz,
                      chosen ? "" : " (simplify the drawing, or give up detail with --refresh 60)");
    return remark;
}

static crt_error on_detail(bool is_ranked, const crt_tracer_report *report) {
    crt_error remark = {""};
    if (report->left_out_share > bearable_loss)
        crt_error_set(&remark, "%s to keep %.3g redraws a second (a lower --refresh draws more)",
                      report->leaves_out_dots ? "the dots are thinned"
                                              : "the least visible lines are left out",
                      report->slowest_hz);
    else if (!is_ranked && report->slowest_hz > bearable_haste * report->detailed_hz)
        crt_error_set(&remark, "detail is lost above %.3g redraws a second", report->detailed_hz);
    return remark;
}

crt_error crt_scene_notice(const char *name, const char *file_fault, const crt_content *content,
                           const crt_tracer_options *options, const crt_tracer_report *report) {
    crt_error flicker = on_flicker(options, report),
              detail = on_detail(content && content->is_ranked, report);
    const char *remarks[] = {file_fault, content ? content->omissions.text : "", flicker.text, detail.text};
    crt_error notice = {""};
    for (size_t i = 0; i < CRT_COUNT(remarks); i++) {
        if (remarks[i][0] && notice.text[0])
            crt_append(notice.text, "; %s", remarks[i]);
        else if (remarks[i][0])
            crt_append(notice.text, "%s: %s", name, remarks[i]);
    }
    return notice;
}
