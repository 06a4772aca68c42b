find_file(CRT_STROKE_FONT rowmans.jhf PATHS /usr/share /usr/local/share PATH_SUFFIXES hershey-fonts REQUIRED)

crt_library(crt_drawing drawing.c stroke_font.c)
crt_embed(crt_drawing crt_font_files ${CRT_STROKE_FONT})
target_link_libraries(crt_drawing PUBLIC crt_base PRIVATE Threads::Threads)

crt_library(crt_generator clock.c scene.c)
target_link_libraries(crt_generator PUBLIC crt_drawing)
