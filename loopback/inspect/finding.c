#include "loopback/inspect/finding.h"

#include "base/numeric.h"

static const double joined_gap_s = 0.25;

static void join_closest(crt_finding *finding) {
    crt_time_span *spans = finding->spans;
    int closest = 1;
    for (int i = 2; i < finding->span_count; i++)
        if (spans[i].from_s - spans[i - 1].to_s < spans[closest].from_s - spans[closest - 1].to_s)
            closest = i;
    spans[closest - 1].to_s = spans[closest].to_s;
    finding->span_count--;
    for (int i = closest; i < finding->span_count; i++)
        spans[i] = spans[i + 1];
}

void crt_finding_note(crt_finding *finding, crt_time_span when, double value, bool beyond_limit) {
    if (value > finding->worst) {
        finding->worst = value;
        finding->worst_at_s = when.from_s;
    }
    if (!beyond_limit)
        return;
    finding->count++;
    crt_time_span *last = &finding->spans[CRT_MAX(finding->span_count - 1, 0)];
    if (finding->span_count > 0 && when.from_s - last->to_s <= joined_gap_s)
        last->to_s = CRT_MAX(last->to_s, when.to_s);
    else
        finding->spans[finding->span_count++] = when;
    if (finding->span_count > CRT_MOST_SPANS)
        join_closest(finding);
}
