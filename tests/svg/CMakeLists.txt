add_library(crt_test_pictures STATIC pictures.c)
target_link_libraries(crt_test_pictures PUBLIC crt_svg crt_test_support)

crt_test(svg_shapes crt_test_pictures)
crt_test(svg_style crt_test_pictures)
crt_test(svg_colour crt_test_pictures)
crt_test(svg_animation crt_test_pictures)
crt_test(svg_files crt_test_pictures)
crt_embed(test_svg_files example_files ${PROJECT_SOURCE_DIR}/examples/clock.svg)
