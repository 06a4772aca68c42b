add_library(crt_bench_signals STATIC signals.c)
target_link_libraries(crt_bench_signals PUBLIC crt_base)

add_executable(bench_stages stages.c)
target_link_libraries(bench_stages PRIVATE crt_bench_signals crt_render)

add_executable(bench_window window.c)
target_link_libraries(bench_window PRIVATE crt_bench_signals crt_app)
target_link_options(bench_window PRIVATE LINKER:--wrap=glfwSwapBuffers,--wrap=glfwWaitEventsTimeout)

add_executable(bench_latency latency.c)
target_link_libraries(bench_latency PRIVATE crt_window crt_app)

pkg_check_modules(SNDFILE REQUIRED IMPORTED_TARGET sndfile)
add_library(crt_bench_timing STATIC timing.c)
target_link_libraries(crt_bench_timing PUBLIC crt_bench_signals crt_platform PRIVATE PkgConfig::SNDFILE)
target_compile_definitions(crt_bench_timing INTERFACE CRTSCOPE="$<TARGET_FILE:crtscope>")
add_dependencies(crt_bench_timing crtscope)

add_executable(bench_render render.c)
target_link_libraries(bench_render PRIVATE crt_bench_timing)

add_executable(bench_generator generator.c)
target_link_libraries(bench_generator PRIVATE crt_bench_timing crt_generator)

add_executable(bench_loopback loopback.c)
target_link_libraries(bench_loopback PRIVATE crt_loopback)

add_executable(bench_measure measure.c)
target_link_libraries(bench_measure PRIVATE crt_bench_timing)

add_executable(bench_table table.c)
target_link_libraries(bench_table PRIVATE crt_bench_timing)

add_executable(bench_solids solids.c)
target_link_libraries(bench_solids PRIVATE crt_bench_timing)

add_executable(bench_doom doom.c)
target_link_libraries(bench_doom PRIVATE crt_bench_timing crt_doom)

add_executable(bench_commands commands.c)
target_link_libraries(bench_commands PRIVATE crt_bench_timing)

add_executable(bench_library library.c)
target_link_libraries(bench_library PRIVATE crt_bench_timing libcrtscope PkgConfig::SNDFILE)
