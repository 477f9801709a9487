# Assembles the built-in mod and the demo mission under THAW_BUILTIN_DIR: their text files are
# copied, and their binary ones generated. See docs/developing/built-in-data.md.

sources_under(generator_sources ${PROJECT_SOURCE_DIR}/tools/builtin)
add_executable(make-builtin ${generator_sources})
target_link_libraries(make-builtin PRIVATE libthaw)

set(here ${CMAKE_CURRENT_SOURCE_DIR})
file(GLOB_RECURSE text_files CONFIGURE_DEPENDS RELATIVE ${here} Mods/* Maps/*)
foreach(file ${text_files})
    add_custom_command(OUTPUT ${THAW_BUILTIN_DIR}/${file} DEPENDS ${file} VERBATIM
        COMMAND ${CMAKE_COMMAND} -E copy ${here}/${file} ${THAW_BUILTIN_DIR}/${file})
    list(APPEND copies ${THAW_BUILTIN_DIR}/${file})
endforeach()

# In order: a model may use those of earlier files. Each output stands for its whole folder.
set(descriptions palette props neutral units buildings stand-ins effects pictures)
list(TRANSFORM descriptions REPLACE .+ ${here}/models/\\0.txt)
set(assets ${THAW_BUILTIN_DIR}/Mods/Thaw.SC2Mod/Base.SC2Assets)
set(last_asset ${assets}/Assets/Thaw/Textures/Glow.dds)
add_custom_command(OUTPUT ${last_asset} DEPENDS make-builtin ${descriptions} sounds.txt VERBATIM
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${assets}
    COMMAND make-builtin sounds ${assets} ${here}/sounds.txt
    COMMAND make-builtin assets ${assets} ${descriptions})

foreach(map Demo Blank)
    string(TOLOWER ${map}-terrain.txt sketch)
    set(folder ${THAW_BUILTIN_DIR}/Maps/${map}.SC2Map)
    add_custom_command(OUTPUT ${folder}/t3Water DEPENDS make-builtin ${sketch} VERBATIM
        COMMAND make-builtin terrain ${folder} ${here}/${sketch})
    list(APPEND terrains ${folder}/t3Water)
endforeach()

add_custom_target(builtin_data DEPENDS ${copies} ${last_asset} ${terrains})
add_dependencies(thaw builtin_data)
add_dependencies(libthaw_shared builtin_data)
if(THAW_CLIENT)
    add_dependencies(client builtin_data) # and through it the tests
endif()
