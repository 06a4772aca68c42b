crt_test(library libcrtscope crt_app_test_support Threads::Threads)
crt_test(library_loopback libcrtscope crt_app_test_support PkgConfig::CJSON)

add_executable(circle_test ${PROJECT_SOURCE_DIR}/examples/library/circle_test.c)
crt_strict_warnings(circle_test)
target_link_libraries(circle_test PRIVATE libcrtscope m)

if(CRT_SANITIZE)
  set(sanitize -fsanitize=${CRT_SANITIZE})
endif()
add_test(NAME library_installed
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/installed ${PROJECT_BINARY_DIR}/lib ${PROJECT_SOURCE_DIR}/examples/library)
set_tests_properties(library_installed PROPERTIES TIMEOUT 300 ENVIRONMENT
  "CC=${CMAKE_C_COMPILER};CFLAGS=${sanitize};CMAKE_GENERATOR=${CMAKE_GENERATOR}")
