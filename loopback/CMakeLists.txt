
crt_library(crt_profile line_filter.c path_filter.c profile.c)
target_link_libraries(crt_profile PUBLIC crt_base)

crt_library(crt_verdict limits.c verdict.c)
target_link_libraries(crt_verdict PUBLIC crt_base)
