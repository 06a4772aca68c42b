# crt_fuzzer(NAME LIBRARY...): builds fuzz_NAME.c. With CRT_FUZZ it is a libFuzzer program, and otherwise
# replay.c drives it. Either way a test runs it on the files in seeds/NAME.
function(crt_fuzzer name)
  add_executable(fuzz_${name} fuzz_${name}.c)
  crt_strict_warnings(fuzz_${name})
  if(CRT_FUZZ)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  else()
    target_link_libraries(fuzz_${name} PRIVATE crt_fuzz_replay)
  endif()
  target_link_libraries(fuzz_${name} PRIVATE ${ARGN})
  file(GLOB seeds CONFIGURE_DEPENDS seeds/${name}/*)
  add_test(NAME fuzz_${name} COMMAND fuzz_${name} ${seeds})
endfunction()

crt_library(crt_fuzz_replay replay.c)
target_link_libraries(crt_fuzz_replay PRIVATE crt_platform)

crt_library(crt_fuzz_document document.c)
target_link_libraries(crt_fuzz_document PRIVATE crt_svg)

crt_fuzzer(svg crt_fuzz_document)
crt_fuzzer(svg_css crt_fuzz_document)
crt_fuzzer(svg_path crt_fuzz_document)
crt_fuzzer(table crt_capture)
crt_fuzzer(ilda crt_capture)
crt_fuzzer(wav crt_capture crt_platform)
crt_fuzzer(lesson crt_lesson)
crt_fuzzer(ini crt_sim crt_profile crt_verdict)
crt_fuzzer(arguments crt_app)

crt_library(crt_fuzz_solid solid.c)
target_link_libraries(crt_fuzz_solid PUBLIC crt_turntable)

crt_fuzzer(obj crt_fuzz_solid)
crt_fuzzer(phosphor3d crt_fuzz_solid)
crt_fuzzer(vox crt_fuzz_solid)
crt_fuzzer(wad crt_doom)
