add_library(crt_test_support STATIC program.c scratch.c sound_server.c x_server.c)
target_link_libraries(crt_test_support PUBLIC crt_base PkgConfig::CMOCKA)

add_library(crt_test_bench STATIC bench.c)
target_link_libraries(crt_test_bench PUBLIC crt_sim crt_test_support)
