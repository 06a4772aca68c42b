add_library(crt_test_support INTERFACE)
target_link_libraries(crt_test_support INTERFACE crt_base PkgConfig::CMOCKA)
