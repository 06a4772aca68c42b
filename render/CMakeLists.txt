pkg_check_modules(EGL REQUIRED IMPORTED_TARGET egl)
find_program(GLAD glad REQUIRED)

# Without --reproducible, glad would download the specification.
set(glad_dir ${CMAKE_CURRENT_BINARY_DIR}/glad)
add_custom_command(
  OUTPUT ${glad_dir}/src/gl.c ${glad_dir}/include/glad/gl.h
  COMMAND ${GLAD} --quiet --reproducible --api gl:core=3.3 --extensions= --out-path ${glad_dir} c
  VERBATIM)
add_library(crt_glad STATIC ${glad_dir}/src/gl.c)
target_include_directories(crt_glad SYSTEM PUBLIC ${glad_dir}/include)

crt_library(crt_render
  grid.c halo.c look.c plan.c planes.c tiles.c
  gl/gl_renderer.c gl/headless_egl.c gl/passes.c gl/program.c)
target_link_libraries(crt_render PUBLIC crt_sim crt_glad PRIVATE crt_shaders PkgConfig::EGL)
