crt_test(light crt_test_bench crt_render)
crt_test(picture crt_test_bench crt_render)
crt_test(colour crt_test_bench crt_render)
crt_test(parity crt_test_bench crt_render)
