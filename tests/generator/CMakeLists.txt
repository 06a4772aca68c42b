add_library(crt_generator_test_support STATIC scenes.c)
target_link_libraries(crt_generator_test_support PUBLIC crt_test_support crt_generator)

crt_test(tracer crt_generator_test_support)
crt_test(scenes crt_generator_test_support Threads::Threads)
crt_test(waves crt_generator_test_support)
if(TARGET crt_svg)
  crt_test(scene_files crt_generator_test_support)
endif()
