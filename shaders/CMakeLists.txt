add_library(crt_shaders STATIC)
crt_embed(crt_shaders crt_shader_files
  prelude.glsl shared/spot.h shared/tone.h shared/faceplate.h phosphor.glsl screen.glsl
  beam.vert beam.frag decay.frag faceplate.frag handover.frag light.frag picture.frag screen.vert)
