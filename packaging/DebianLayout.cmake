# Run by CPack on the staged files. Debian has places of its own for zsh's completions and for a
# package's licence.
if(CPACK_GENERATOR STREQUAL "DEB")
  set(zsh "${CPACK_TEMPORARY_DIRECTORY}/usr/share/zsh")
  file(RENAME "${zsh}/site-functions" "${zsh}/vendor-completions")
  set(documents "${CPACK_TEMPORARY_DIRECTORY}/usr/share/doc/kokkosctl")
  file(COPY_FILE "${documents}/LICENSE" "${documents}/copyright")
endif()
