/* Runs a group of tests once on each renderer. */
#pragma once

#include "render/cpu/cpu_renderer.h"
#include "tests/support/check.h"

static crt_renderer *renderer;

static int open_gl(void **state __attribute__((unused))) {
    return (renderer = crt_gl_renderer_create_headless(NULL)) == NULL;
}

static int open_cpu(void **state __attribute__((unused))) {
    return (renderer = crt_cpu_renderer_create(crt_cpu_defaults(), NULL)) == NULL;
}

static int close_renderer(void **state __attribute__((unused))) {
    if (renderer)
        renderer->destroy(renderer);
    return 0;
}

#define run_on_each_renderer(tests)                                                                          \
    (cmocka_run_group_tests_name("gl", tests, open_gl, close_renderer) +                                     \
     cmocka_run_group_tests_name("cpu", tests, open_cpu, close_renderer))
