pkg_check_modules(SNDFILE REQUIRED IMPORTED_TARGET sndfile)

add_library(crt_window_test_support STATIC hands.c)
target_link_libraries(crt_window_test_support PUBLIC crt_panel crt_test_support)

crt_test(draw_list crt_window_test_support)
crt_test(panel crt_window_test_support crt_generator)
crt_test(helm crt_window_test_support crt_window)
crt_test(pacing crt_window)
crt_test(session crt_window crt_test_plans crt_app crt_app_test_support PkgConfig::SNDFILE)
crt_test(window crt_window_test_support crt_app_shared crt_app_test_support PkgConfig::SNDFILE PNG::PNG)

pkg_check_modules(SOAK REQUIRED IMPORTED_TARGET x11 libpulse-simple)
add_executable(soak soak.c)
target_link_libraries(soak PRIVATE crt_platform crt_app_test_support PkgConfig::SOAK)
