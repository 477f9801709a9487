# Run by CPack on the staged files: where Debian differs from a plain install.
set(share ${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}/share)
file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)
file(RENAME ${share}/doc/thaw/LICENSE ${share}/doc/thaw/copyright)
execute_process(COMMAND gzip -9n ${share}/man/man1/thaw.1 COMMAND_ERROR_IS_FATAL ANY)
