/* The inside view for `render`: a renderer whose picture is the whole view, with the phosphor's inside it. */
#pragma once

#include "app/inside/waveforms.h"
#include "app/shared/options.h"
#include "render/renderer.h"

/* The view has the size of `request->settings`, which must outlast it. Configure it with `picture_size` in
 * place of that. It has no linear light to read. */
crt_renderer *crt_film_create(const crt_request *request, crt_size *picture_size, crt_error *err);

/* Draws the view round the frame that was exposed last, for read_picture to give. */
bool crt_film_shoot(crt_renderer *film, const crt_waveforms *waves, crt_error *err);
