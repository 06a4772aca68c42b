pkg_check_modules(SOUND REQUIRED IMPORTED_TARGET sndfile portaudio-2.0 soxr)

crt_library(crt_capture
  backend.c capture.c ffmpeg.c pcm.c player.c playhead.c recorder.c ring.c sound_file.c sound_writer.c soundtrack.c
  device/catalogue.c device/device.c device/duplex.c device/speaker.c device/stream.c
  ilda/ilda.c ilda/show.c ilda/writer.c
  table/cells.c table/columns.c table/grid.c table/labels.c table/stamps.c table/table.c)
target_link_libraries(crt_capture PUBLIC crt_base PRIVATE crt_platform crt_sound_system PkgConfig::SOUND)
