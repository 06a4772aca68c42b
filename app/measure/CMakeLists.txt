crt_library(crt_measure_commands compare.c compare_picture.c compare_report.c inspect.c measurement.c)
target_link_libraries(crt_measure_commands PUBLIC crt_app_shared PkgConfig::CJSON PRIVATE crt_compare crt_inspect)
