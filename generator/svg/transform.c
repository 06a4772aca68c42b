#include "generator/svg/transform.h"

#include <cglm/cglm.h>
#include <string.h>

/* A run of functions within a list. */
typedef struct functions {
    const char *form;
    const double *numbers;
    size_t count;
} functions;

typedef struct decomposed {
    vec3 shift, scale, shear; /* The shears are xy, xz and yz. */
    versor rotation;
} decomposed;

static functions functions_of(const crt_svg_value *list) {
    return (functions){list->form, list->numbers, strlen(list->form)};
}

static size_t numbers_in(char function) {
    return function == CRT_MATRIX ? CRT_MATRIX_NUMBERS : CRT_TRANSFORM_NUMBERS;
}

/* Takes the first function off. */
static functions take(functions *list) {
    functions first = {list->form, list->numbers, list->count > 0};
    if (first.count)
        *list = (functions){list->form + 1, list->numbers + numbers_in(*list->form), list->count - 1};
    return first;
}

/* Whole turns come off in double precision, so that a float is enough for the rest. */
static float radians(double degrees) {
    return (float)((degrees - 360 * rint(degrees / 360)) * (CRT_TAU / 360));
}

static void apply_function(mat4 matrix, char function, const double *n, crt_xy box) {
    mat4 other = GLM_MAT4_IDENTITY_INIT;
    switch (function) {
    case CRT_TRANSLATE:
        glm_translate(matrix,
                      (vec3){(float)(n[0] + n[1] * box.x), (float)(n[2] + n[3] * box.y), (float)n[4]});
        return;
    case CRT_SCALE:
        glm_scale(matrix, (vec3){(float)n[0], (float)n[1], (float)n[2]});
        return;
    case CRT_ROTATE:
        glm_rotate(matrix, radians(n[0]), (vec3){(float)n[1], (float)n[2], (float)n[3]});
        return;
    case CRT_ROTATE_ABOUT:
        glm_rotate_at(matrix, (vec3){(float)n[1], (float)n[2], 0}, radians(n[0]), GLM_ZUP);
        return;
    case CRT_PERSPECTIVE_FUNCTION:
        other[2][3] = (float)-n[0];
        break;
    case CRT_MATRIX:
        for (int i = 0; i < 16; i++)
            other[i / 4][i % 4] = (float)n[i];
        for (int i = 0; i < 3; i++)
            other[3][i] += (float)(n[16 + i] * box.x + n[19 + i] * box.y);
        break;
    default:
        other[1][0] = tanf(radians(n[0]));
        other[0][1] = tanf(radians(n[1]));
    }
    glm_mat4_mul(matrix, other, matrix);
}

static void apply(mat4 matrix, functions list, crt_xy box) {
    while (list.count) {
        functions first = take(&list);
        apply_function(matrix, *first.form, first.numbers, box);
    }
}

crt_affine crt_transform_flatten(const crt_svg_value *const *lists, size_t count, crt_xy box) {
    mat4 m = GLM_MAT4_IDENTITY_INIT;
    for (size_t i = 0; i < count; i++)
        if (lists[i]->count)
            apply(m, functions_of(lists[i]), box);
    return (crt_affine){m[0][0], m[0][1], m[1][0], m[1][1], m[3][0], m[3][1]};
}

const crt_svg_value *crt_transform_join(crt_arena *arena, const crt_svg_value *a, const crt_svg_value *b) {
    if (!a->count || !b->count)
        return a->count ? a : b;
    crt_budget_spend(arena->budget, a->count + b->count, "animations");
    char *form = crt_arena_take(arena, strlen(a->form) + strlen(b->form) + 1);
    stpcpy(stpcpy(form, a->form), b->form);
    double *numbers = crt_arena_array(arena, double, a->count + b->count);
    memcpy(numbers, a->numbers, a->count * sizeof *numbers);
    memcpy(numbers + a->count, b->numbers, b->count * sizeof *numbers);
    return crt_arena_new(arena, crt_svg_value, .count = a->count + b->count, .form = form,
                         .numbers = numbers);
}

/* A mirrored plane figure flips one axis, so that it turns in its plane; any other flips all three. */
static void choose_flips(mat4 m, vec3 flips) {
    bool planar = m[0][2] == 0 && m[1][2] == 0 && m[2][0] == 0 && m[2][1] == 0 && m[2][2] == 1;
    glm_vec3_fill(flips, planar ? 1 : -1);
    if (planar)
        flips[m[0][0] < m[1][1] ? 0 : 1] = -1;
}

/* Gram-Schmidt on the columns. Perspective is dropped, as flattening would drop it. */
static bool decompose(mat4 m, decomposed *parts) {
    mat3 axes;
    glm_mat4_pick3(m, axes);
    float determinant = glm_mat3_det(axes);
    if (!isnormal(determinant))
        return false;
    vec3 flips = GLM_VEC3_ONE_INIT;
    if (determinant < 0)
        choose_flips(m, flips);
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < i; j++) {
            parts->shear[i + j - 1] = glm_vec3_dot(axes[j], axes[i]);
            glm_vec3_muladds(axes[j], -parts->shear[i + j - 1], axes[i]);
        }
        parts->scale[i] = flips[i] * glm_vec3_norm(axes[i]);
        glm_vec3_divs(axes[i], parts->scale[i], axes[i]);
        for (int j = 0; j < i; j++)
            parts->shear[i + j - 1] /= parts->scale[i];
    }
    glm_mat3_quat(axes, parts->rotation);
    glm_vec3_copy(m[3], parts->shift);
    return true;
}

/* The shorter way round. glm_quat_slerp strays near equal rotations whose quaternions differ in sign. */
static void mix_rotations(versor from, versor to, float progress, versor mixed) {
    versor near;
    glm_vec4_scale(to, glm_quat_dot(from, to) < 0 ? -1 : 1, near);
    glm_quat_slerp(from, near, progress, mixed);
    glm_quat_normalize(mixed);
}

static void recompose_mix(decomposed *from, decomposed *to, float progress, mat4 m) {
    decomposed mixed;
    glm_vec3_lerp(from->shift, to->shift, progress, mixed.shift);
    glm_vec3_lerp(from->scale, to->scale, progress, mixed.scale);
    glm_vec3_lerp(from->shear, to->shear, progress, mixed.shear);
    mix_rotations(from->rotation, to->rotation, progress, mixed.rotation);
    mat4 shear = {
        {1, 0, 0, 0}, {mixed.shear[0], 1, 0, 0}, {mixed.shear[1], mixed.shear[2], 1, 0}, {0, 0, 0, 1}};
    glm_translate_make(m, mixed.shift);
    glm_quat_rotate(m, mixed.rotation, m);
    glm_mat4_mul(m, shear, m);
    glm_scale(m, mixed.scale);
}

/* The box is not known yet, but it only shifts the result, and in proportion to its sides. */
static void add_box_shifts(functions list, const vec3 plain_shift, double weight, double *shifts) {
    const double side = 1024;
    for (int axis = 0; axis < 2; axis++) {
        mat4 m = GLM_MAT4_IDENTITY_INIT;
        apply(m, list, (crt_xy){axis ? 0 : side, axis ? side : 0});
        for (int i = 0; i < 3; i++)
            shifts[3 * axis + i] += weight * (m[3][i] - plain_shift[i]) / side;
    }
}

static bool mix_as_matrices(functions a, functions b, double progress, double *mixed) {
    decomposed parts[2];
    mat4 m;
    for (int end = 0; end < 2; end++) {
        glm_mat4_identity(m);
        apply(m, end ? b : a, (crt_xy){0});
        if (!decompose(m, &parts[end]))
            return false;
        add_box_shifts(end ? b : a, parts[end].shift, end ? progress : 1 - progress, mixed + 16);
    }
    recompose_mix(&parts[0], &parts[1], (float)progress, m);
    for (int i = 0; i < 16; i++)
        mixed[i] = m[i / 4][i % 4];
    return true;
}

static void identity_like(char function, const double *other, double *numbers) {
    for (int i = 0; i < CRT_TRANSFORM_NUMBERS; i++) {
        bool is_axis = (function == CRT_ROTATE || function == CRT_ROTATE_ABOUT) && i > 0;
        numbers[i] = is_axis ? other[i] : function == CRT_SCALE;
    }
}

/* Two functions of one kind, either of which may be missing. False if only their matrices can be mixed. */
static bool mix_pair(char function, functions a, functions b, double progress, double *mixed) {
    if (function == CRT_MATRIX)
        return false;
    double identity[CRT_TRANSFORM_NUMBERS];
    identity_like(function, a.count ? a.numbers : b.numbers, identity);
    const double *from = a.count ? a.numbers : identity, *to = b.count ? b.numbers : identity;
    bool turns = function == CRT_ROTATE;
    if (turns && from[0] != 0 && to[0] != 0 && from[1] * to[1] + from[2] * to[2] + from[3] * to[3] < 1 - 1e-6)
        return false;
    for (int i = 0; i < CRT_TRANSFORM_NUMBERS; i++)
        mixed[i] = from[i] + (to[i] - from[i]) * progress;
    if (turns)
        memcpy(mixed + 1, (from[0] != 0 ? from : to) + 1, 3 * sizeof *mixed);
    return true;
}

const crt_svg_value *crt_transform_mix(crt_arena *arena, const crt_svg_value *a, const crt_svg_value *b,
                                       double progress) {
    functions from = functions_of(a), to = functions_of(b);
    size_t most = CRT_MAX(from.count, to.count), count = 0;
    crt_budget_spend(arena->budget, 50 * most, "animations");
    char *form = crt_arena_take(arena, most + 1);
    double *numbers = crt_arena_array(arena, double, most *CRT_MATRIX_NUMBERS);
    for (char *function = form; from.count || to.count; count += numbers_in(*function++)) {
        functions first_from = from, first_to = to;
        if (from.count && to.count && *from.form != *to.form) {
            *function = CRT_MATRIX; /* From the first mismatch on, each list is one matrix. */
            from.count = to.count = 0;
        } else {
            *function = *(from.count ? from.form : to.form);
            first_from = take(&from);
            first_to = take(&to);
        }
        if (mix_pair(*function, first_from, first_to, progress, numbers + count))
            continue;
        *function = CRT_MATRIX;
        if (!mix_as_matrices(first_from, first_to, progress, numbers + count))
            return NULL;
    }
    return crt_arena_new(arena, crt_svg_value, .count = (uint32_t)count, .form = form, .numbers = numbers);
}
