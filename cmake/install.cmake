# What `cmake --install` lays out. Nothing in it names the prefix, so the tree can be moved.
include(CMakePackageConfigHelpers)
include(cmake/manual.cmake)
set(generated ${PROJECT_BINARY_DIR}/generated/install)

install(TARGETS thaw)
set(client_folder ${CMAKE_INSTALL_LIBEXECDIR}/thaw)
if(THAW_CLIENT)
    install(TARGETS thaw-client DESTINATION ${client_folder})
endif()
file(RELATIVE_PATH bin_to_client ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBEXECDIR}/thaw)
set_source_files_properties(src/cli/dispatch.c PROPERTIES COMPILE_DEFINITIONS
    "THAW_CLIENT_FOLDER=\"${bin_to_client}\"")

install(DIRECTORY include/thaw TYPE INCLUDE)
install(DIRECTORY ${THAW_BUILTIN_DIR} TYPE DATA)
install(FILES LICENSE TYPE DOC)
install(FILES ${manual}/thaw.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${manual}/thaw.bash RENAME thaw
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES ${manual}/_thaw DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
install(FILES ${manual}/thaw.fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)

# Visibility means nothing to a static link, where an internal name such as `report` would clash
# with the user's. So the installed archive is one object, in which those names are local.
add_custom_command(OUTPUT ${generated}/libthaw.a DEPENDS libthaw VERBATIM
    COMMAND ${CMAKE_LINKER} -r -o thaw.o --whole-archive $<TARGET_FILE:libthaw>
    COMMAND ${CMAKE_OBJCOPY} --localize-hidden thaw.o
    COMMAND ${CMAKE_AR} rcsD libthaw.a thaw.o
    WORKING_DIRECTORY ${generated})
add_custom_target(libthaw_prelinked ALL DEPENDS ${generated}/libthaw.a)
install(FILES ${generated}/libthaw.a TYPE LIB)
set(static_dependencies ${CORE_LDFLAGS} -lstorm -lbz2 -lm -ldl -pthread)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/thaw)
set_target_properties(libthaw_shared PROPERTIES EXPORT_NAME thaw)
install(TARGETS libthaw_shared EXPORT thaw-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT thaw-targets NAMESPACE thaw:: DESTINATION ${package_folder})
configure_package_config_file(cmake/thaw-config.cmake.in ${generated}/thaw-config.cmake
    INSTALL_DESTINATION ${package_folder} PATH_VARS CMAKE_INSTALL_LIBDIR CMAKE_INSTALL_INCLUDEDIR
    NO_SET_AND_CHECK_MACRO)
write_basic_package_version_file(${generated}/thaw-config-version.cmake
                                 COMPATIBILITY AnyNewerVersion)
install(FILES ${generated}/thaw-config.cmake ${generated}/thaw-config-version.cmake
        DESTINATION ${package_folder})

file(RELATIVE_PATH pc_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
     ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(JOIN static_dependencies " " static_flags)
configure_file(cmake/thaw.pc.in ${generated}/thaw.pc @ONLY)
install(FILES ${generated}/thaw.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
