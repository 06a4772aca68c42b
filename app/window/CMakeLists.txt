find_package(glfw3 3.3 REQUIRED)

crt_library(crt_window
  engine.c pacer.c
  diagnosis.c looking_in.c maps.c menus.c new_file.c opener.c orders.c pilot.c recording.c scene_controls.c session.c
  classroom.c lesson_card.c
  events.c painter.c window.c)
crt_embed(crt_window crt_panel_shader_files
  ${PROJECT_SOURCE_DIR}/shaders/panel.vert ${PROJECT_SOURCE_DIR}/shaders/panel.frag)
target_compile_definitions(crt_window PUBLIC GLFW_INCLUDE_NONE)
target_link_libraries(crt_window PUBLIC crt_app_shared crt_lesson crt_inside crt_panel PRIVATE crt_doom glfw)
