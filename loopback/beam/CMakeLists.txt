crt_library(crt_beam kernel.c track.c)
target_link_libraries(crt_beam PUBLIC crt_sim Threads::Threads)
