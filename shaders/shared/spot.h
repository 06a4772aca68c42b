/* The light that a Gaussian spot leaves along a straight line. Distances are in standard deviations.
 * Both curves are least-squares fits that reach zero smoothly at CRT_SPOT_REACH, so that even a very bright
 * trace shows no edge there. */
#ifndef CRT_SHARED_SPOT_H
#define CRT_SHARED_SPOT_H

#define CRT_SPOT_REACH 4.0F

/* exp(-x²/2) to within 0.0011, with exactly its area. */
CRT_FN float crt_gaussian(float x) {
    float t = crt_min(x * x * (1.0F / (CRT_SPOT_REACH * CRT_SPOT_REACH)), 1.0F);
    float root = (1.0F - t) * (1.0F + t * (-0.98405875F + t * (0.79756671F + t * 0.25789925F)));
    root *= root;
    return root * root;
}

/* erfc(x / √2) for x >= 0, to within 0.0004. */
CRT_FN float crt_gaussian_tails(float x) {
    float s = crt_min(x * (1.0F / CRT_SPOT_REACH), 1.0F);
    float root =
        (1.0F - s) * (1.0F + s * (0.20047548F + s * (-0.72324523F + s * (-0.5828125F + s * 1.21454718F))));
    root *= root;
    return root * root;
}

/* At a point `along` and `across` the line from its middle. Over the plane it sums to 4 √(2π) half_length. */
CRT_FN float crt_line_light(float along, float across, float half_length) {
    float past_near_end = crt_abs(along) - half_length;
    float near_tail = crt_gaussian_tails(crt_abs(past_near_end));
    float far_tail = crt_gaussian_tails(crt_abs(along) + half_length);
    return crt_gaussian(across) * ((past_near_end > 0.0F ? near_tail : 2.0F - near_tail) - far_tail);
}

#endif
