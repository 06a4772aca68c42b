add_library(crt_test_models STATIC models.c)
target_link_libraries(crt_test_models PUBLIC crt_solid_readers crt_test_support)

crt_test(obj crt_test_models)
crt_test(phosphor3d crt_test_models crt_view)
crt_test(vox crt_test_models)
