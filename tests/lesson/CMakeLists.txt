crt_test(lessons crt_lesson)
crt_test(lesson_file crt_lesson)
crt_test(lesson_command crt_app crt_app_test_support)
