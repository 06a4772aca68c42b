# Run by CPack on the staged files: adds what Debian's policy asks of a package beyond an ordinary install.
function(compress file)
  execute_process(COMMAND gzip -9nf ${file} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

file(READ ${CMAKE_CURRENT_LIST_DIR}/../NOTICES notices)
string(TIMESTAMP now "%a, %d %b %Y %H:%M:%S +0000" UTC)

foreach(component IN LISTS CPACK_COMPONENTS_ALL)
  string(TOUPPER ${component} key)
  set(share ${CPACK_TEMPORARY_DIRECTORY}/${component}/usr/share)
  set(doc ${share}/doc/${CPACK_DEBIAN_${key}_PACKAGE_NAME})

  file(REMOVE ${doc}/NOTICES ${doc}/Apache-2.0)
  file(WRITE ${doc}/copyright "crtscope's own code states no licence.\n\n${notices}")
  file(WRITE ${doc}/changelog
    "${CPACK_PACKAGE_NAME} (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium\n\n"
    "  * Built from the source of version ${CPACK_PACKAGE_VERSION}.\n\n"
    " -- ${CPACK_PACKAGE_CONTACT}  ${now}\n")

  file(GLOB pages ${share}/man/man1/*.1)
  foreach(file IN LISTS pages ITEMS ${doc}/changelog)
    compress(${file})
  endforeach()
endforeach()
