find_file(CRT_STROKE_FONT rowmans.jhf PATHS /usr/share /usr/local/share PATH_SUFFIXES hershey-fonts REQUIRED)

crt_library(crt_drawing drawing.c stroke_font.c)
crt_embed(crt_drawing crt_stroke_font_files ${CRT_STROKE_FONT})
target_link_libraries(crt_drawing PUBLIC crt_base PRIVATE Threads::Threads)

crt_library(crt_generator
  course.c figures.c nearest.c oscillators.c outlet.c scene.c scene_file.c scene_options.c
  scene_source.c tour.c tracer.c waves.c)
target_link_libraries(crt_generator PUBLIC crt_drawing PRIVATE crt_platform Threads::Threads)

set(clock ${PROJECT_SOURCE_DIR}/examples/clock.svg)
if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/svg/CMakeLists.txt AND EXISTS ${clock})
  add_subdirectory(svg)
  target_link_libraries(crt_generator PRIVATE crt_svg)
else()
  set(clock ${CMAKE_CURRENT_BINARY_DIR}/clock.svg)
  file(WRITE ${clock} clock)
  target_sources(crt_generator PRIVATE without_svg.c)
endif()
crt_embed(crt_generator crt_scene_documents ${clock})
