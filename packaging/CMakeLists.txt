# Installs the program and what goes with it. The library has its own rules, in lib/.
include(GNUInstallDirs)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
set(share ${CMAKE_INSTALL_DATAROOTDIR})

install(TARGETS crtscope)
install(FILES crtscope.desktop DESTINATION ${share}/applications)
install(FILES crtscope.svg DESTINATION ${share}/icons/hicolor/scalable/apps)
install(FILES crtscope.xml DESTINATION ${share}/mime/packages)

set(CRT_ZSH_COMPLETION_DIR ${share}/zsh/site-functions CACHE STRING "Where zsh looks for completions")
install(FILES completion/crtscope.bash DESTINATION ${share}/bash-completion/completions RENAME crtscope)
install(FILES completion/crtscope.zsh DESTINATION ${CRT_ZSH_COMPLETION_DIR} RENAME _crtscope)
install(FILES completion/crtscope.fish DESTINATION ${share}/fish/vendor_completions.d)

# Laid out as in the source, so that the links between the pages hold.
install(FILES ../README.md ../CHANGELOG.md NOTICES TYPE DOC)
install(DIRECTORY ../docs ../examples ../lessons ../presets TYPE DOC)

find_file(CRT_APACHE_LICENCE Apache-2.0 PATHS /usr/share/common-licenses DOC "The text of the Roboto fonts' licence")
if(CRT_APACHE_LICENCE)
  install(FILES ${CRT_APACHE_LICENCE} TYPE DOC RENAME Apache-2.0)
else()
  message(WARNING "Before you distribute this build, set CRT_APACHE_LICENCE to a copy of the Apache License 2.0")
endif()

# A program that is built here writes the page.
if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
  add_executable(man_page ../tools/man_page.c)
  crt_strict_warnings(man_page)
  target_link_libraries(man_page PRIVATE crt_app PkgConfig::CJSON)

  string(TIMESTAMP today %Y-%m-%d UTC)
  configure_file(crtscope.1.in crtscope.1.in @ONLY)
  set(page ${CMAKE_CURRENT_BINARY_DIR}/crtscope.1)
  add_custom_command(OUTPUT ${page} COMMAND man_page ${page}.in ${page} DEPENDS man_page ${page}.in VERBATIM)
  add_custom_target(manual ALL DEPENDS ${page})
  install(FILES ${page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

include(debian/Packages.cmake)
