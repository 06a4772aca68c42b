crt_library(crt_compare compare.c exposure.c follower.c moments.c onset.c search.c tally.c)
target_link_libraries(crt_compare PUBLIC crt_beam PRIVATE PkgConfig::KISSFFT)
