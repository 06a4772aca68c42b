find_package(PNG REQUIRED)
pkg_check_modules(CJSON REQUIRED IMPORTED_TARGET libcjson)

add_library(crt_app_test_support STATIC fixtures.c)
target_link_libraries(crt_app_test_support PUBLIC crt_test_support)
target_compile_definitions(crt_app_test_support PUBLIC CRTSCOPE="$<TARGET_FILE:crtscope>")
add_dependencies(crt_app_test_support crtscope)

crt_test(command_line crt_app_test_support crt_app PkgConfig::CJSON)
crt_test(render_command crt_app_test_support PNG::PNG)
crt_test(trace_command crt_app_test_support)
crt_test(output_files crt_app_test_support)
crt_test(video crt_app_test_support)
crt_test(gen_command crt_app_test_support crt_app)
crt_test(page crt_page)

find_package(EXPAT REQUIRED)
crt_test(loopback_command crt_app_test_support EXPAT::EXPAT PkgConfig::CJSON)
crt_test(loopback_run crt_app_test_support PkgConfig::CJSON)
