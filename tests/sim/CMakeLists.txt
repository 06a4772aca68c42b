crt_test(beam crt_test_bench)
crt_test(segments crt_test_bench)
crt_test(settings crt_test_bench)
