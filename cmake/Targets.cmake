include_directories(${PROJECT_SOURCE_DIR})
add_compile_definitions(_XOPEN_SOURCE=700 _FILE_OFFSET_BITS=64)
# Nothing reads errno or the floating-point flags after maths, and both stop loops from being vectorised.
add_compile_options(-fno-math-errno -fno-trapping-math)

if(CRT_SANITIZE)
  add_compile_options(-fsanitize=${CRT_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${CRT_SANITIZE})
endif()

if(CRT_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link -DFUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION)
  add_link_options(-fsanitize=fuzzer-no-link)
endif()

function(crt_strict_warnings target)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wstrict-prototypes
    -Wmissing-prototypes -Wvla -Wformat=2 $<$<C_COMPILER_ID:GNU>:-Wno-format-truncation>
    $<$<BOOL:${CRT_WERROR}>:-Werror>)
endfunction()

# crt_library(NAME SOURCE...): one folder's code.
function(crt_library name)
  add_library(${name} STATIC ${ARGN})
  crt_strict_warnings(${name})
endfunction()

# crt_embed(TARGET SYMBOL FILE...): compiles the files in as `const crt_embedded_file SYMBOL[]`.
function(crt_embed target symbol)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DSYMBOL=${symbol} -DOUTPUT=${output} "-DFILES=${ARGN}"
            -P ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
    DEPENDS ${ARGN} ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    VERBATIM)
  target_sources(${target} PRIVATE ${output})
endfunction()
