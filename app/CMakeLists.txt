find_package(PNG REQUIRED)
pkg_check_modules(CJSON REQUIRED IMPORTED_TARGET libcjson)

# What the commands and the window both use.
crt_library(crt_app_shared feed.c file_name.c history.c image_file.c input.c message.c options.c preset_file.c profile_file.c
            scene_defaults.c sound_names.c stored.c)
target_link_libraries(crt_app_shared PUBLIC crt_capture crt_generator crt_platform crt_profile crt_render crt_sim
                      PRIVATE crt_orbit PNG::PNG)

add_subdirectory(inside)
add_subdirectory(lesson)
add_subdirectory(loopback)
add_subdirectory(page)
add_subdirectory(panel)
add_subdirectory(window)

crt_library(crt_app arguments.c command.c frame_output.c gen.c gen_ilda.c gen_play.c help.c list.c matroska.c render.c trace.c video.c)
target_compile_definitions(crt_app PRIVATE CRT_VERSION="${PROJECT_VERSION}")
target_link_libraries(crt_app PUBLIC crt_app_shared crt_lesson_command crt_loopback_command crt_window PRIVATE crt_film crt_pool PkgConfig::CJSON)

target_sources(crt_app PRIVATE compare.c compare_picture.c compare_report.c inspect.c measurement.c)
target_link_libraries(crt_app PRIVATE crt_compare crt_inspect)

add_executable(crtscope main.c)
crt_strict_warnings(crtscope)
target_link_libraries(crtscope PRIVATE crt_app)
set_target_properties(crtscope PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
