crt_test(profile crt_profile crt_generator)
crt_embed(test_profile saved_profiles profile-format-1.ini)
crt_test(verdict crt_verdict)

pkg_check_modules(SOXR REQUIRED IMPORTED_TARGET soxr)
add_library(crt_test_faults STATIC faults.c)
target_link_libraries(crt_test_faults PUBLIC crt_loopback crt_test_support PRIVATE PkgConfig::KISSFFT PkgConfig::SOXR)
crt_test(mixed_faults crt_test_faults)
crt_test(analysis crt_test_faults)
