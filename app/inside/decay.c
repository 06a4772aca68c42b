#include "app/inside/decay.h"

#include <math.h>

static const double LONGEST_S = 1000;
enum { BISECTIONS = 44 };

double crt_decay_level(const crt_phosphor_layer *layer, double persistence_s, double time_s) {
    crt_afterglow terms[CRT_MAX_DECAY_TERMS];
    double first = 0, left = 0;
    for (int i = crt_phosphor_afterglow(layer, persistence_s, terms) - 1; i >= 0; i--) {
        double time_constant_s = terms[i].time_constant_s;
        if (time_constant_s == 0)
            return 0;
        first += terms[i].share / time_constant_s;
        left += terms[i].share / time_constant_s * exp(-time_s / time_constant_s);
    }
    return left / first;
}

double crt_decay_time_s(const crt_phosphor_layer *layer, double persistence_s, double level) {
    double early_s = 0, late_s = LONGEST_S;
    for (int i = 0; i < BISECTIONS; i++) {
        double middle_s = (early_s + late_s) / 2;
        *(crt_decay_level(layer, persistence_s, middle_s) > level ? &early_s : &late_s) = middle_s;
    }
    return early_s;
}
