# The man page and the shells' completion, from a program that holds the commands' own tables.
sources_under(manual_sources tools/manual)
add_executable(make-manual ${manual_sources}
               "$<FILTER:$<TARGET_OBJECTS:thaw>,EXCLUDE,/main\\.c\\.o$>")
target_include_directories(make-manual PRIVATE ${PROJECT_BINARY_DIR}/generated)
target_compile_definitions(make-manual PRIVATE HAVE_CLIENT=$<BOOL:${THAW_CLIENT}>)
target_link_libraries(make-manual PRIVATE cli)
add_dependencies(make-manual thaw)

if(THAW_CLIENT)
    # Both programs define play_command and its kin, so those of the client get another name.
    sources_under(graphical_sources src/cli/graphical/commands)
    add_library(renamed_commands OBJECT ${graphical_sources})
    set_target_properties(renamed_commands PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
    foreach(file ${graphical_sources})
        cmake_path(GET file STEM name)
        target_compile_definitions(renamed_commands PRIVATE
                                   ${name}_command=graphical_${name}_command)
    endforeach()
    target_link_libraries(renamed_commands PUBLIC cli client)
    target_link_libraries(make-manual PRIVATE renamed_commands)
endif()

set(manual ${PROJECT_BINARY_DIR}/generated/manual)
add_custom_command(OUTPUT ${manual}/thaw.1 ${manual}/thaw.bash ${manual}/_thaw ${manual}/thaw.fish
                   COMMAND make-manual ${manual} DEPENDS make-manual VERBATIM)
add_custom_target(manual ALL DEPENDS ${manual}/thaw.1)
