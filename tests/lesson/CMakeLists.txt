crt_test(lessons crt_lesson)
