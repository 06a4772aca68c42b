include(GNUInstallDirs)

crt_test(install crt_app_test_support crt_app)
target_compile_definitions(test_install PRIVATE
  CMAKE="${CMAKE_COMMAND}" BUILD_FOLDER="${PROJECT_BINARY_DIR}" BINDIR="${CMAKE_INSTALL_FULL_BINDIR}"
  DOCDIR="${CMAKE_INSTALL_FULL_DOCDIR}" MANDIR="${CMAKE_INSTALL_FULL_MANDIR}" DATADIR="${CMAKE_INSTALL_FULL_DATAROOTDIR}")
add_dependencies(test_install manual)

crt_test(completion crt_app_test_support crt_app)
target_compile_definitions(test_completion PRIVATE
  BASH_SCRIPT="${PROJECT_SOURCE_DIR}/packaging/completion/crtscope.bash")
