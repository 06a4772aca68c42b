add_subdirectory(shared)
add_subdirectory(inside)
add_subdirectory(lesson)
add_subdirectory(loopback)
add_subdirectory(measure)
add_subdirectory(page)
add_subdirectory(panel)
add_subdirectory(window)

crt_library(crt_app
  arguments.c command.c completion.c help.c list.c
  export/frame_output.c export/matroska.c export/png_batch.c export/render.c export/trace.c export/video.c
  gen/gen.c gen/gen_ilda.c gen/gen_play.c)
target_compile_definitions(crt_app PRIVATE CRT_VERSION="${PROJECT_VERSION}")
target_link_libraries(crt_app PUBLIC crt_app_shared crt_lesson_command crt_loopback_command crt_window
                      PRIVATE crt_film crt_measure_commands)

add_executable(crtscope main.c)
crt_strict_warnings(crtscope)
target_link_libraries(crtscope PRIVATE crt_app)
set_target_properties(crtscope PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
