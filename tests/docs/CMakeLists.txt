crt_test(docs crt_app_test_support)
target_compile_definitions(test_docs PRIVATE SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
