include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

add_library(libcrtscope SHARED camera.c loopback.c positions.c queue.c scope.c setup.c)
crt_strict_warnings(libcrtscope)
target_compile_definitions(libcrtscope PRIVATE CRT_VERSION="${PROJECT_VERSION}")
target_include_directories(libcrtscope PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(libcrtscope PRIVATE crt_loopback crt_render_cpu crt_verdict)
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_link_options(libcrtscope PRIVATE LINKER:--version-script=${exports},--as-needed)
# SOVERSION rises only with a change that would break a program built before it.
set_target_properties(libcrtscope PROPERTIES
  OUTPUT_NAME crtscope EXPORT_NAME crtscope VERSION ${PROJECT_VERSION} SOVERSION 0 LINK_DEPENDS ${exports})

# The program links the same objects. Hidden symbols can be inlined and called directly, so it loses no speed.
foreach(part base platform sim render_cpu kernels_baseline kernels_avx2 kernels_avx512 loopback verdict)
  if(TARGET crt_${part})
    set_target_properties(crt_${part} PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
  endif()
endforeach()

# Both package files find the rest from their own place, so an installed tree can be moved.
file(RELATIVE_PATH pc_to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
string(REGEX REPLACE "/$" "" pc_to_prefix ${pc_to_prefix})
file(RELATIVE_PATH prefix_to_lib ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_LIBDIR})
file(RELATIVE_PATH prefix_to_include ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(crtscope.pc.in crtscope.pc @ONLY)
write_basic_package_version_file(crtscopeConfigVersion.cmake COMPATIBILITY SameMajorVersion)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/crtscope)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME development)
install(TARGETS libcrtscope EXPORT crtscope LIBRARY COMPONENT library NAMELINK_COMPONENT development
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT crtscope NAMESPACE crtscope:: FILE crtscopeConfig.cmake DESTINATION ${package_folder})
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/crtscopeConfigVersion.cmake DESTINATION ${package_folder})
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/crtscope.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
install(DIRECTORY ../include/crtscope TYPE INCLUDE)
