add_library(crt_test_signals STATIC signals.c)
target_link_libraries(crt_test_signals PUBLIC crt_capture crt_platform crt_test_support)

foreach(name files tables ilda pipes ring playhead player devices speakers duplex)
  crt_test(${name} crt_test_signals)
endforeach()
