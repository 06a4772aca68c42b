add_library(crt_test_plans STATIC plan.c)
target_link_libraries(crt_test_plans PUBLIC crt_doom crt_test_support)

crt_test(doom_wad crt_test_plans)
crt_test(doom_walk crt_test_plans)
crt_test(doom_view crt_test_plans)
