#include "sim/phosphor.h"

#include "base/memory.h"

#include <math.h>

#define MS 1e-3
/* On black, a parked spot at normal brightness is 10^9 times the faintest light that shows, or e^21. */
#define MEMORY_TIME_CONSTANTS 21

#define P11_DECAY                                                                                            \
    {                                                                                                        \
        {0.6882, 0.0348 * MS}, {0.257, 0.178 * MS}, {0.0486, 1.17 * MS}, {                                   \
            0.00619, 9.33 * MS                                                                               \
        }                                                                                                    \
    }

const char *const crt_phosphor_names[] = {"none", "p1", "p2", "p4", "p7", "p11", "p31", "p38", "p39", NULL};

/* clang-format off */
const crt_phosphor crt_phosphors[] = {
    {"Green, with no afterglow at all", 1.0, 1, {{1, 0.245, 0.523, {{0, 0}}}}},
    {"Yellowish green, medium: the scopes of the 1940s and 50s", 0.45, 1,
     {{1, 0.218, 0.712, {{0.513, 7.81 * MS}, {0.487, 15.3 * MS}}}}},
    {"Bluish green with a faint, long tail", 0.60, 1,
     {{1, 0.279, 0.534, {{0.7733, 0.046 * MS}, {0.187, 0.349 * MS}, {0.0349, 2.63 * MS}, {0.00481, 32.5 * MS}}}}},
    {"White, short: television and arcade monitors", 0.50, 1,
     {{1, 0.270, 0.300, {{0.6843, 0.04 * MS}, {0.26, 0.204 * MS}, {0.049, 1.46 * MS}, {0.00666, 10.5 * MS}}}}},
    {"A blue flash, then a yellow afterglow that lasts for seconds: radar", 0.45, 2,
     {{0.6, 0.151, 0.032, P11_DECAY},
      {0.4, 0.357, 0.537, {{0.7158, 36.6 * MS}, {0.24, 221 * MS}, {0.0442, 2020 * MS}}}}},
    {"Blue, short: made for photographing traces", 0.25, 1, {{1, 0.139, 0.148, P11_DECAY}}},
    {"Green, short and bright: most bench scopes", 1.0, 1,
     {{1, 0.245, 0.523, {{0.7221, 0.0409 * MS}, {0.228, 0.244 * MS}, {0.0437, 2.11 * MS}, {0.00624, 17.5 * MS}}}}},
    {"Amber, very long", 0.20, 1, {{1, 0.561, 0.437, {{1, 434 * MS}}}}},
    {"Yellow-green, long: flicker-free terminals", 0.45, 1, {{1, 0.223, 0.698, {{1, 65.1 * MS}}}}},
};
/* clang-format on */

_Static_assert(CRT_COUNT(crt_phosphors) + 1 == CRT_COUNT(crt_phosphor_names), "every phosphor has a name");

int crt_phosphor_afterglow(const crt_phosphor_layer *layer, double persistence_s,
                           crt_afterglow terms[CRT_MAX_DECAY_TERMS]) {
    double total = 0;
    for (int i = 0; i < CRT_MAX_DECAY_TERMS; i++)
        total += layer->terms[i].amplitude * layer->terms[i].time_constant_s;
    if (total == 0) {
        terms[0] = (crt_afterglow){layer->share, persistence_s};
        return 1;
    }
    /* The eye cannot follow what fades faster than its own persistence, so those terms become one. */
    int count = 0;
    for (int i = 0; i < CRT_MAX_DECAY_TERMS && layer->terms[i].amplitude > 0; i++) {
        const crt_decay_term *term = &layer->terms[i];
        double time_constant_s = fmax(term->time_constant_s, persistence_s);
        if (count == 0 || terms[count - 1].time_constant_s != time_constant_s)
            terms[count++] = (crt_afterglow){0, time_constant_s};
        terms[count - 1].share += layer->share * term->amplitude * term->time_constant_s / total;
    }
    return count;
}

void crt_phosphor_colour(const crt_phosphor_layer *layer, float rgb[3]) {
    static const double srgb_from_xyz[3][3] = {
        {3.2406, -1.5372, -0.4986}, {-0.9689, 1.8758, 0.0415}, {0.0557, -0.2040, 1.0570}};
    const double xyz[3] = {layer->cie_x, layer->cie_y, 1 - layer->cie_x - layer->cie_y};
    double linear[3];
    for (int i = 0; i < 3; i++) /* Most phosphors are purer than sRGB can show. */
        linear[i] = fmax(
            srgb_from_xyz[i][0] * xyz[0] + srgb_from_xyz[i][1] * xyz[1] + srgb_from_xyz[i][2] * xyz[2], 0);
    double largest = fmax(fmax(linear[0], linear[1]), linear[2]);
    for (int i = 0; i < 3; i++)
        rgb[i] = (float)(linear[i] / largest);
}

double crt_phosphor_memory_s(const crt_settings *settings) {
    const crt_phosphor *phosphor = crt_phosphor_in_use(settings);
    double slowest_s = 0;
    for (int layer = 0; layer < phosphor->layer_count; layer++) {
        crt_afterglow terms[CRT_MAX_DECAY_TERMS];
        int count = crt_phosphor_afterglow(&phosphor->layers[layer], settings->persistence_s, terms);
        slowest_s = fmax(slowest_s, terms[count - 1].time_constant_s);
    }
    return (MEMORY_TIME_CONSTANTS + log(fmax(settings->intensity * settings->exposure, 1))) * slowest_s;
}

double crt_phosphor_frames_held(const crt_settings *settings, int64_t count) {
    const crt_phosphor *phosphor = crt_phosphor_in_use(settings);
    double held = 1;
    for (const crt_phosphor_layer *layer = phosphor->layers; layer < phosphor->layers + phosphor->layer_count;
         layer++) {
        crt_afterglow terms[CRT_MAX_DECAY_TERMS];
        for (int i = crt_phosphor_afterglow(layer, settings->persistence_s, terms); i-- > 0;)
            for (int64_t age = 1; age < count && terms[i].time_constant_s > 0; age++)
                held += terms[i].share * exp(-(double)age / settings->fps / terms[i].time_constant_s);
    }
    return held;
}
