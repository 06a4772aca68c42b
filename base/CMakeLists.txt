crt_library(crt_base embedded.c error.c memory.c param.c quantity.c suggest.c)
target_link_libraries(crt_base PUBLIC m)
