crt_library(crt_lesson
  bench.c experiment.c formula.c instruments.c observation.c observer.c
  catalogue.c directive.c lesson.c
  handout.c)
file(GLOB lessons CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/lessons/*.md)
crt_embed(crt_lesson crt_lesson_files ${lessons})
crt_embed(crt_lesson crt_handout_files handout.html)
target_link_libraries(crt_lesson PUBLIC crt_generator crt_panel crt_render crt_sim PRIVATE crt_page crt_platform)

crt_library(crt_lesson_command command.c)
target_link_libraries(crt_lesson_command PUBLIC crt_app_shared PRIVATE crt_lesson crt_window)
