crt_library(crt_loopback_command
  action.c card_picture.c clip.c devices.c loopback.c options.c own_source.c report_html.c report_json.c
  report_junit.c report_text.c)
crt_embed(crt_loopback_command crt_report_files report.html measurements.html)
target_link_libraries(crt_loopback_command PRIVATE crt_loopback crt_measure_commands crt_page crt_verdict)
