pkg_check_modules(INIH REQUIRED IMPORTED_TARGET inih)

crt_library(crt_base embedded.c error.c ini.c memory.c memory_source.c param.c quantity.c suggest.c text.c)
target_link_libraries(crt_base PUBLIC m PRIVATE PkgConfig::INIH)
