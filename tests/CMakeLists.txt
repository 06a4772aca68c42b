pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

# crt_test(NAME LIBRARY...): builds test_NAME.c in the current folder as a cmocka program.
function(crt_test name)
  add_executable(test_${name} test_${name}.c)
  target_link_libraries(test_${name} PRIVATE crt_test_support ${ARGN})
  add_test(NAME ${name} COMMAND test_${name})
  # LeakSanitizer guesses where a loaded driver keeps its thread-local data, and can crash on a wrong guess.
  set_tests_properties(${name} PROPERTIES TIMEOUT 300 ENVIRONMENT ASAN_OPTIONS=intercept_tls_get_addr=0)
endfunction()

add_subdirectory(support)
add_subdirectory(sim)
add_subdirectory(render)
add_subdirectory(capture)
add_subdirectory(generator)
add_subdirectory(loopback)
add_subdirectory(svg)
add_subdirectory(solid)
add_subdirectory(app)
add_subdirectory(window)
add_subdirectory(lesson)
add_subdirectory(inside)
add_subdirectory(doom)
