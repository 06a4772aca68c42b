crt_test(inside_physics crt_inside crt_app_shared crt_test_bench)
crt_test(inside_view crt_inside crt_window_test_support)
crt_test(inside_command crt_app_test_support PNG::PNG)
