crt_library(crt_window window.c)
target_link_libraries(crt_window PUBLIC crt_app_shared)
