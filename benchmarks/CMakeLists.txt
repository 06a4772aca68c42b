add_library(crt_bench_signals STATIC signals.c)
target_link_libraries(crt_bench_signals PUBLIC crt_base)

add_executable(bench_stages stages.c)
target_link_libraries(bench_stages PRIVATE crt_bench_signals crt_render)

add_executable(bench_window window.c)
target_link_libraries(bench_window PRIVATE crt_bench_signals crt_app)
target_link_options(bench_window PRIVATE LINKER:--wrap=glfwSwapBuffers,--wrap=glfwWaitEventsTimeout)
