pkg_check_modules(INIH REQUIRED IMPORTED_TARGET inih)

crt_library(crt_sim
  amplifier.c channels.c converter.c inlet.c pen.c phosphor.c preset.c scope.c settings.c timebase.c
  trigger.c tube.c wiring.c)
target_link_libraries(crt_sim PUBLIC crt_base PRIVATE PkgConfig::INIH)
crt_embed(crt_sim crt_preset_files ../presets/vintage.ini ../presets/ideal.ini)
