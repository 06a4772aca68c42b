crt_library(crt_sim
  amplifier.c autoset.c channels.c converter.c inlet.c measure.c pen.c phosphor.c preset.c record.c schedule.c
  scope.c settings.c stepper.c storage.c timebase.c trigger.c tube.c wiring.c)
target_link_libraries(crt_sim PUBLIC crt_base)

set(presets vintage lab music radar vector-monitor laser ideal)
list(TRANSFORM presets REPLACE ".+" "../presets/\\0.ini")
crt_embed(crt_sim crt_preset_files ${presets})
