crt_library(crt_profile line_filter.c path_filter.c profile.c)
target_link_libraries(crt_profile PUBLIC crt_base)

crt_library(crt_verdict figures.c limits.c verdict.c)
target_link_libraries(crt_verdict PUBLIC crt_base)

crt_library(crt_loopback analyse.c stimulus.c analysis/band.c analysis/coupling.c analysis/follow.c
  analysis/jumps.c analysis/leftover.c analysis/maths.c analysis/model.c analysis/response.c analysis/score.c
  analysis/silences.c analysis/take.c analysis/timeline.c)
target_link_libraries(crt_loopback PUBLIC crt_base PRIVATE PkgConfig::KISSFFT)

add_subdirectory(beam)
add_subdirectory(compare)
add_subdirectory(inspect)
