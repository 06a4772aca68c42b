#include "render/planes.h"

#include "base/numeric.h"

#include <string.h>

/* A term that keeps less than this over a frame gives all that is left of it to the next frame. */
#define LEAST_KEEP 0.01

_Static_assert(CRT_MAX_LAYERS *(2 + CRT_MAX_DECAY_TERMS) <= CRT_MAX_PLANES, "any phosphor fits");

typedef struct layer_planes {
    int now, next; /* `next` is `now` again if the layer has no use for it. */
    int term_count;
    crt_afterglow terms[CRT_MAX_DECAY_TERMS];
    int plane[CRT_MAX_DECAY_TERMS]; /* -1 for a term that needs none. */
} layer_planes;

static double left_after(double time_s, double time_constant_s) {
    return time_constant_s > 0 ? exp(-time_s / time_constant_s) : 0;
}

static void fill_roles(crt_plane_roles *roles, int layer, const layer_planes *places, double frame_s) {
    roles->emission[layer][places->now] = 1;
    roles->keep[places->now] = places->next != places->now ? 1 : 0; /* It was "next" a frame ago. */
    for (int i = 0; i < places->term_count; i++) {
        const crt_afterglow *term = &places->terms[i];
        int plane = places->plane[i];
        /* The weights use the rounded factor that the planes will see, which conserves energy exactly. */
        float keep = fminf((float)left_after(frame_s, term->time_constant_s), nextafterf(1, 0));
        if (plane >= 0) {
            roles->keep[plane] = keep;
            roles->emission[layer][plane] = 1;
        }
        for (int step = 0; step < CRT_PHASE_STEPS + 2; step++) {
            double age_s = frame_s * fmax(1 - (double)step / CRT_PHASE_STEPS, 0);
            double stored = term->share * left_after(age_s, term->time_constant_s);
            /* A lasting plane holds what, after one more fade, is the next frame's light. It counts towards
             * this frame's light too, so "now" takes that much less. */
            double held = plane >= 0 ? stored * (1.0 - keep) / keep : stored;
            roles->split[step][plane >= 0 ? plane : places->next] += (float)held;
            roles->split[step][places->now] += (float)(term->share - stored - (plane >= 0 ? held : 0));
        }
    }
}

void crt_planes_lay_out(crt_planes *planes, const crt_settings *settings) {
    const crt_phosphor *phosphor = &crt_phosphors[settings->phosphor];
    double frame_s = 1 / settings->fps;
    memset(planes, 0, sizeof *planes);
    int count = 0;
    for (int layer = 0; layer < phosphor->layer_count; layer++) {
        layer_planes even = {.now = count, .next = count};
        count++;
        even.term_count =
            crt_phosphor_afterglow(&phosphor->layers[layer], settings->persistence_s, even.terms);
        for (int i = 0; i < even.term_count; i++) {
            double keep = left_after(frame_s, even.terms[i].time_constant_s);
            even.plane[i] = keep >= LEAST_KEEP ? count++ : -1;
            if (keep < LEAST_KEEP && even.terms[i].time_constant_s > 0 && even.next == even.now)
                even.next = count++;
            planes->slowest_keep = fmaxf(planes->slowest_keep, keep >= LEAST_KEEP ? (float)keep : 0);
        }
        layer_planes odd = even;
        odd.now = even.next;
        odd.next = even.now;
        fill_roles(&planes->roles[0], layer, &even, frame_s);
        fill_roles(&planes->roles[1], layer, &odd, frame_s);
    }
    planes->count = count;
    planes->layer_count = phosphor->layer_count;
    planes->group_count = (count + CRT_GROUP_PLANES - 1) / CRT_GROUP_PLANES;
}
