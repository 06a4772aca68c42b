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

# The plan and the CPU renderer need no OpenGL.
crt_library(crt_render_cpu grid.c halo.c look.c plan.c planes.c tiles.c cpu/cpu_renderer.c cpu/dispatch.c)
target_link_libraries(crt_render_cpu PUBLIC crt_sim PRIVATE crt_platform)

function(crt_kernels name)
  add_library(crt_kernels_${name} OBJECT cpu/kernels.c)
  crt_strict_warnings(crt_kernels_${name})
  target_compile_definitions(crt_kernels_${name} PRIVATE CRT_KERNELS=crt_kernels_${name} CRT_KERNELS_NAME="${name}")
  target_compile_options(crt_kernels_${name} PRIVATE -O3 -ffp-contract=fast -ffinite-math-only -fno-signed-zeros ${ARGN})
  target_sources(crt_render_cpu PRIVATE $<TARGET_OBJECTS:crt_kernels_${name}>)
endfunction()

crt_kernels(baseline)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  crt_kernels(avx2 -mavx2 -mfma)
  crt_kernels(avx512 -mavx512f -mavx512vl -mfma -mprefer-vector-width=512)
endif()

crt_library(crt_render choice.c handover.c gl/gl_renderer.c gl/headless_egl.c gl/passes.c gl/program.c)
target_link_libraries(crt_render PUBLIC crt_render_cpu crt_glad PRIVATE crt_platform crt_shaders PkgConfig::EGL)
