/* Any SOURCE that the user can name, opened and wired to the scope's inputs. */
#pragma once

#include "app/shared/options.h"
#include "base/source.h"
#include "capture/table/table.h"
#include "sim/scope.h"

typedef struct crt_wired_source {
    crt_source *source; /* The caller closes it. */
    crt_signal signal;
    crt_table_kind table;
    bool is_ilda;
    crt_scene_options scene;  /* Those in force, with the defaults that suit the occasion. */
    const crt_record *record; /* The source's, once it has been stored. */
    int heard[2];             /* The channels for the left and right speakers. */
    crt_error remark;         /* For the user, when channels go unused without their asking; otherwise "". */
} crt_wired_source;

/* Opens `name` with the request's --channels, --raw and --rate. It does not seek to --start. */
bool crt_wired_source_open(const char *name, const crt_request *request, crt_wired_source *input,
                           crt_error *err);

/* The request's scene as it is sent out, which unlike a preview follows --invert-x and its kin, and
 * --compensate. `scale` is by how much that had to shrink the picture. */
crt_source *crt_scene_output_open(const crt_request *request, double *scale, crt_error *err);

/* Called once a scene's flag has been set. Fails if the flag would have no effect on the request's source. */
bool crt_note_scene_flag(crt_request *request, const char *key, crt_error *err);

/* Fails with a message that gives the source's length. */
bool crt_refuse_past_end(const crt_source *source, const char *flag, double time_s, double length_s,
                         crt_error *err);
