find_file(CRT_STROKE_FONT rowmans.jhf PATHS /usr/share /usr/local/share PATH_SUFFIXES hershey-fonts REQUIRED)

crt_library(crt_drawing drawing.c stroke_font.c)
crt_embed(crt_drawing crt_stroke_font_files ${CRT_STROKE_FONT})
target_link_libraries(crt_drawing PUBLIC crt_base PRIVATE Threads::Threads)

add_subdirectory(svg)
add_subdirectory(solid)
add_subdirectory(doom)

crt_library(crt_generator
  figures.c oscillators.c outlet.c scene.c scene_file.c scene_notice.c scene_options.c scene_source.c
  svg_content.c waves.c
  tracer/course.c tracer/course_timing.c tracer/nearest.c tracer/tour.c tracer/tracer.c)
target_link_libraries(crt_generator PUBLIC crt_model PRIVATE crt_doom crt_platform crt_svg crt_turntable Threads::Threads)
crt_embed(crt_generator crt_scene_documents ../examples/clock.svg)
