add_executable(settings_page settings_page.c)
crt_strict_warnings(settings_page)
target_link_libraries(settings_page PRIVATE crt_generator crt_sim)

set(page ${CMAKE_CURRENT_BINARY_DIR}/settings.md)
add_custom_command(OUTPUT ${page} COMMAND settings_page ${page} DEPENDS settings_page VERBATIM)
add_custom_target(generated_docs ALL DEPENDS ${page})
add_custom_target(update_docs COMMAND ${CMAKE_COMMAND} -E copy ${page} ${PROJECT_SOURCE_DIR}/docs VERBATIM)
add_dependencies(update_docs generated_docs)
add_test(NAME settings_page_is_current
         COMMAND ${CMAKE_COMMAND} -E compare_files ${page} ${PROJECT_SOURCE_DIR}/docs/settings.md)
