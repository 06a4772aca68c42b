// GLSL's half of shared/prelude.h.
#define CRT_FN
#define crt_abs abs
#define crt_floor floor
#define crt_real float
#define crt_all float
#define crt_positive(x) max(x, 0.0)
#define crt_inverse_sqrt inversesqrt
#define crt_min min
#define crt_max max
#define crt_uint uint
#define crt_to_float float
#define crt_to_uint uint
