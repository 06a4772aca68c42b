add_library(crt_test_support STATIC program.c scratch.c)
target_link_libraries(crt_test_support PUBLIC crt_base PkgConfig::CMOCKA)
