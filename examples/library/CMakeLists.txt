cmake_minimum_required(VERSION 3.20)
project(circle_test C)

find_package(crtscope 0.1 REQUIRED)
add_executable(circle_test circle_test.c)
target_link_libraries(circle_test PRIVATE crtscope::crtscope m)
