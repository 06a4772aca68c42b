pkg_check_modules(SOUND_SYSTEM REQUIRED IMPORTED_TARGET libpulse portaudio-2.0)

crt_library(crt_platform clock.c input.c interrupt.c output_file.c process.c whole_file.c sound_system.c thread.c)
target_link_libraries(crt_platform PUBLIC crt_base Threads::Threads
                      PRIVATE PkgConfig::SOUND_SYSTEM ${CMAKE_DL_LIBS})

# Apart from the rest, so that rendering needs no sound library.
crt_library(crt_pool pool.c)
target_link_libraries(crt_pool PUBLIC crt_base Threads::Threads)
