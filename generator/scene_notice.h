/* What the user should hear about a traced scene: a broken save, omissions, flicker and lost detail. */
#pragma once

#include "generator/content.h"

/* One line that begins with `name`, or "". `file_fault` may be "", and `content` is NULL for a figure. */
crt_error crt_scene_notice(const char *name, const char *file_fault, const crt_content *content,
                           const crt_tracer_options *options, const crt_tracer_report *report);
