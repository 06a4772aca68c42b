crt_library(crt_inspect finding.c inspect.c refresh.c)
target_link_libraries(crt_inspect PUBLIC crt_beam PRIVATE PkgConfig::KISSFFT)
