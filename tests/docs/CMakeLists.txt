crt_test(docs crt_app_test_support)
target_compile_definitions(test_docs PRIVATE SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
set_tests_properties(docs PROPERTIES COST 100 TIMEOUT 500) # The longest, so it starts first.
