pkg_check_modules(CGLM REQUIRED IMPORTED_TARGET cglm)

crt_library(crt_model model.c)
target_link_libraries(crt_model PUBLIC crt_drawing PkgConfig::CGLM)
