pkg_check_modules(DEFLATE REQUIRED IMPORTED_TARGET libdeflate)
crt_library(crt_png png_encoder.c)
target_link_libraries(crt_png PUBLIC crt_base PRIVATE PkgConfig::DEFLATE)

# What the commands and the window both use.
crt_library(crt_app_shared
  advice.c destination.c entry.c feed.c file_name.c history.c image_file.c input.c message.c options.c preset_file.c profile_file.c
  scene_defaults.c sound_names.c source_name.c stored.c)
target_link_libraries(crt_app_shared PUBLIC crt_capture crt_generator crt_platform crt_png crt_profile crt_render crt_sim
                      PRIVATE crt_orbit)
