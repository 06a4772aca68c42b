crt_library(crt_platform clock.c input.c interrupt.c output_file.c pool.c process.c thread.c whole_file.c)
target_link_libraries(crt_platform PUBLIC crt_base Threads::Threads)

# Apart from the rest, so that rendering needs no sound library.
pkg_check_modules(SOUND_SYSTEM REQUIRED IMPORTED_TARGET libpulse portaudio-2.0)
crt_library(crt_sound_system sound_system.c)
target_link_libraries(crt_sound_system PUBLIC crt_platform PRIVATE PkgConfig::SOUND_SYSTEM ${CMAKE_DL_LIBS})
