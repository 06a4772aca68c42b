#include "render/planes.h"

#include "base/numeric.h"

#include <string.h>

/* A term that keeps less than this over a frame gives all that is left of it to the next frame. */
#define LEAST_KEEP 0.01

/* A dose that has faded to this is dropped, long before it would be a denormal number. */
#define FORGOTTEN_SHARE 1e-15

/* A colour beam that is given no colour is green, like most single-colour lasers. */
#define PLAIN_TINT ((crt_tint)CRT_FULL_TINT << CRT_TINT_BITS)

_Static_assert(CRT_MAX_PHOSPHOR_LAYERS *(2 + CRT_MAX_DECAY_TERMS) <= CRT_MAX_PLANES, "any phosphor fits");
_Static_assert((int)CRT_MAX_PHOSPHOR_LAYERS < CRT_PRIMARIES, "renderers know a colour beam by its layers");

typedef struct layer_planes {
    int now, next; /* `next` is `now` again if the layer has no use for it. */
    int term_count;
    crt_afterglow terms[CRT_MAX_DECAY_TERMS];
    int plane[CRT_MAX_DECAY_TERMS]; /* -1 for a term that needs none. */
} layer_planes;

static double left_after(double time_s, double time_constant_s) {
    return time_constant_s > 0 ? exp(-time_s / time_constant_s) : 0;
}

static void fill_roles(crt_plane_roles *roles, float *emission, const layer_planes *places, double frame_s) {
    emission[places->now] = 1;
    roles->keep[places->now] = places->next != places->now ? 1 : 0; /* It was "next" a frame ago. */
    for (int i = 0; i < places->term_count; i++) {
        const crt_afterglow *term = &places->terms[i];
        int plane = places->plane[i];
        /* The weights use the rounded factor that the planes will see, which conserves energy exactly. */
        float keep = fminf((float)left_after(frame_s, term->time_constant_s), nextafterf(1, 0));
        if (plane >= 0) {
            roles->keep[plane] = keep;
            emission[plane] = 1;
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

/* Its light counts towards `emission` on even and odd frames. */
static void add_layer(crt_planes *planes, int number, const crt_phosphor_layer *layer,
                      const crt_settings *settings, float *const emission[2]) {
    double frame_s = 1 / settings->fps;
    layer_planes even = {.now = planes->count, .next = planes->count};
    planes->count++;
    even.term_count = crt_phosphor_afterglow(layer, settings->persistence_s, even.terms);
    for (int i = 0; i < even.term_count; i++) {
        double keep = left_after(frame_s, even.terms[i].time_constant_s);
        even.plane[i] = keep >= LEAST_KEEP ? planes->count++ : -1;
        if (even.plane[i] >= 0)
            planes->terms[even.plane[i]] = (crt_plane_term){number, even.terms[i].time_constant_s, i == 0};
        if (keep < LEAST_KEEP && even.terms[i].time_constant_s > 0 && even.next == even.now)
            even.next = planes->count++;
        planes->slowest_keep = fmaxf(planes->slowest_keep, keep >= LEAST_KEEP ? (float)keep : 0);
    }
    layer_planes odd = even;
    odd.now = even.next;
    odd.next = even.now;
    fill_roles(&planes->roles[0], emission[0], &even, frame_s);
    fill_roles(&planes->roles[1], emission[1], &odd, frame_s);
}

void crt_planes_lay_out(crt_planes *planes, const crt_settings *settings) {
    const crt_phosphor *phosphor = crt_phosphor_in_use(settings);
    crt_plane_roles *roles = planes->roles;
    memset(planes, 0, sizeof *planes);
    planes->layer_count = settings->colour_beam ? CRT_PRIMARIES : phosphor->layer_count;
    for (int layer = 0; layer < planes->layer_count; layer++)
        add_layer(planes, layer, &phosphor->layers[settings->colour_beam ? 0 : layer], settings,
                  (float *[]){roles[0].emission[layer], roles[1].emission[layer]});
    if (settings->colour_beam)
        add_layer(planes, CRT_PRIMARIES, phosphor->layers, settings,
                  (float *[]){roles[0].measured[0], roles[1].measured[0]});
    else
        for (int odd = 0; odd < 2; odd++)
            memcpy(roles[odd].measured, roles[odd].emission, sizeof roles->measured);
    planes->group_count = (planes->count + CRT_GROUP_PLANES - 1) / CRT_GROUP_PLANES;
}

void crt_planes_split_past(const crt_planes *planes, const crt_plane_roles *roles, float phase,
                           crt_group *dose) {
    const crt_plane_roles *other = &planes->roles[roles == &planes->roles[0]];
    double age = ceil(-(double)phase), pairs = floor(age / 2);
    bool odd = age > 2 * pairs;
    for (int group = 0; group < planes->group_count; group++)
        dose[group] = crt_planes_split(odd ? other : roles, (float)(phase + age), group);
    for (int plane = 0; plane < planes->count; plane++) {
        double kept =
            pow((double)roles->keep[plane] * other->keep[plane], pairs) * (odd ? roles->keep[plane] : 1);
        dose[plane / CRT_GROUP_PLANES][plane % CRT_GROUP_PLANES] *= kept > FORGOTTEN_SHARE ? (float)kept : 0;
    }
}

void crt_planes_tint(const crt_planes *planes, crt_tint tint, crt_group *dose) {
    int per_layer = planes->count / (CRT_PRIMARIES + 1);
    for (int plane = 0; plane < CRT_PRIMARIES * per_layer; plane++)
        dose[plane / CRT_GROUP_PLANES][plane % CRT_GROUP_PLANES] *=
            crt_tint_share(tint ? tint : PLAIN_TINT, plane / per_layer);
}
