pkg_check_modules(SOUND REQUIRED IMPORTED_TARGET sndfile portaudio-2.0 soxr)

crt_library(crt_capture 
  backend.c capture.c catalogue.c device.c duplex.c ffmpeg.c pcm.c player.c playhead.c recorder.c ring.c sound_file.c
  sound_writer.c soundtrack.c speaker.c stream.c)
target_link_libraries(crt_capture PUBLIC crt_base PRIVATE crt_platform PkgConfig::SOUND)
