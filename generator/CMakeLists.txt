crt_library(crt_generator clock.c drawing.c scene.c)
target_link_libraries(crt_generator PUBLIC crt_base)
