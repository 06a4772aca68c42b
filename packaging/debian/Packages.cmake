# What CPack needs to make a .deb of each install component. scripts/package runs it.
set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_CONTACT "crtscope <crtscope@example.invalid>" CACHE STRING "The packages' maintainer")
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/Policy.cmake)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "") # The first line of each description is its summary.

# Drivers and plug-ins that are loaded, and programs that are run, which dpkg-shlibdeps cannot see.
set(package_list ${PROJECT_SOURCE_DIR}/scripts/packages.txt)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${package_list})
file(STRINGS ${package_list} needed REGEX "^run ")
list(TRANSFORM needed REPLACE "^run +" "")
string(REGEX REPLACE "[ ;]+" ", " CPACK_DEBIAN_PROGRAM_PACKAGE_DEPENDS "${needed}")

set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME crtscope)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SECTION sound)
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION
"CRT phosphor oscilloscope simulator
Sound steers an electron beam through a model of real deflection amplifiers,
and its trail glows and fades on a real phosphor's curve. crtscope shows that
in a window or renders it to pictures and video, turns drawings into sound for
a real scope, measures signal paths, and teaches how a scope works.")

get_target_property(abi libcrtscope SOVERSION)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libcrtscope${abi})
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libs)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_CONTROL_EXTRA ${CMAKE_CURRENT_LIST_DIR}/triggers)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY >=)
set(CPACK_DEBIAN_LIBRARY_DESCRIPTION
"CRT phosphor oscilloscope simulator - shared library
The library turns samples into beam positions, light or a picture, and
analyses loopback recordings. It needs no window or sound card.")

set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_NAME libcrtscope-dev)
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_DEPENDS "libcrtscope${abi} (= ${PROJECT_VERSION})")
set(CPACK_DEBIAN_DEVELOPMENT_DESCRIPTION
"CRT phosphor oscilloscope simulator - development files
The header, the pkg-config file and the CMake package, for building programs
that use libcrtscope.")

include(CPack)
