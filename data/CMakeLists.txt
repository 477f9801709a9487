# Assembles the built-in mod and the demo mission under THAW_BUILTIN_DIR.

file(GLOB_RECURSE text_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} Mods/* Maps/*)
foreach(file ${text_files})
    add_custom_command(OUTPUT ${THAW_BUILTIN_DIR}/${file} DEPENDS ${file} VERBATIM
        COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_CURRENT_SOURCE_DIR}/${file} ${THAW_BUILTIN_DIR}/${file})
    list(APPEND outputs ${THAW_BUILTIN_DIR}/${file})
endforeach()

add_custom_target(builtin_data DEPENDS ${outputs})
add_dependencies(thaw builtin_data)
