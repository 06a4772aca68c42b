crt_library(crt_orbit orbit.c)

crt_library(crt_inside
  camera.c decay.c geometry.c step.c waveforms.c
  beam.c ink.c mesh.c model.c
  decay_plot.c inside.c labels.c plot.c step_plot.c wave_plot.c
  stage.c)
set(shaders face.frag face.vert hidden.glsl ink.frag ink.vert tube.frag tube.vert)
list(TRANSFORM shaders PREPEND ${PROJECT_SOURCE_DIR}/shaders/inside/)
crt_embed(crt_inside crt_inside_shader_files ${shaders})
target_link_libraries(crt_inside PUBLIC crt_orbit crt_panel crt_render)

crt_library(crt_film film.c)
target_link_libraries(crt_film PUBLIC crt_inside PRIVATE crt_window)
