cmake_minimum_required(VERSION 3.25)
project(thaw VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "Engine and toolkit for StarCraft II maps and M3 and M2 models")

option(THAW_CLIENT "Build thaw-client, which needs SDL and OpenGL" ON)
option(THAW_FUZZ "Build for libFuzzer, as the fuzz preset does" OFF)
include(GNUInstallDirs)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_definitions(_GNU_SOURCE)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes
                    -Wvla -Wformat=2 -Wno-format-nonliteral -Wno-missing-field-initializers
                    -Wno-overlength-strings -Werror -fno-math-errno)
add_link_options(LINKER:--as-needed)

find_package(Threads REQUIRED)
find_package(BZip2 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(CORE REQUIRED IMPORTED_TARGET expat>=2.4 libdeflate jansson libxxhash stb libenet)
pkg_check_modules(POPT REQUIRED IMPORTED_TARGET popt)
find_library(STORM_LIBRARY storm REQUIRED)
find_path(CGLM_INCLUDE_DIR cglm/cglm.h REQUIRED)

# Where the built-in mod and the demo mission are assembled.
set(THAW_BUILTIN_DIR ${PROJECT_BINARY_DIR}/share/thaw)

# Every C file under the given folders, so that adding a file needs no edit here.
function(sources_under variable)
    list(TRANSFORM ARGN APPEND /*.c)
    file(GLOB_RECURSE found CONFIGURE_DEPENDS ${ARGN})
    set(${variable} ${found} PARENT_SCOPE)
endfunction()

# A program whose commands are the files in `folder`/commands, each defining NAME_command.
function(add_command_program target folder)
    sources_under(commands ${folder}/commands)
    set(list "")
    foreach(file ${commands})
        cmake_path(GET file STEM name)
        string(APPEND list "COMMAND(${name})\n")
    endforeach()
    file(CONFIGURE OUTPUT generated/${target}/command_list.h CONTENT "${list}")
    add_executable(${target} src/cli/main.c ${commands})
    target_include_directories(${target} PRIVATE ${PROJECT_BINARY_DIR}/generated/${target})
endfunction()

# libthaw links no window or graphics library.
sources_under(library_sources src/base src/vfs src/image src/scene src/net src/nav src/script
              src/m2 src/m3 src/model src/sc2)
add_library(libthaw STATIC ${library_sources})
set_target_properties(libthaw PROPERTIES OUTPUT_NAME thaw)
target_include_directories(libthaw PUBLIC include src)
target_include_directories(libthaw SYSTEM PUBLIC ${CGLM_INCLUDE_DIR})
target_link_libraries(libthaw PUBLIC PkgConfig::CORE ${STORM_LIBRARY} BZip2::BZip2 Threads::Threads m)
set_source_files_properties(src/base/build_info.c PROPERTIES COMPILE_DEFINITIONS
    "THAW_VERSION=\"${PROJECT_VERSION}\";THAW_INSTALLED_BUILTIN=\"${CMAKE_INSTALL_FULL_DATADIR}/thaw\"")

# The same objects as a shared library. SOVERSION changes only if a released interface breaks.
add_library(libthaw_shared SHARED $<TARGET_OBJECTS:libthaw>)
set(exports ${PROJECT_SOURCE_DIR}/cmake/exports.map)
set_target_properties(libthaw_shared PROPERTIES
    OUTPUT_NAME thaw VERSION ${PROJECT_VERSION} SOVERSION 0 LINK_DEPENDS ${exports})
target_link_options(libthaw_shared PRIVATE LINKER:--version-script=${exports})
target_link_libraries(libthaw_shared PRIVATE libthaw)

file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.c)
list(FILTER cli_sources EXCLUDE REGEX "/main\\.c$")
add_library(cli STATIC ${cli_sources})
target_link_libraries(cli PUBLIC libthaw PkgConfig::POPT)

add_command_program(thaw src/cli)
target_link_libraries(thaw PRIVATE cli)

if(THAW_CLIENT)
    pkg_check_modules(GRAPHICS REQUIRED IMPORTED_TARGET sdl2 epoxy)
    set(THAW_FONT "" CACHE FILEPATH "A font to try before DejaVu Sans in its usual places")
    # The renderer and the client, for thaw-client and the tests.
    sources_under(client_sources src/render src/client)
    add_library(client STATIC ${client_sources})
    target_link_libraries(client PUBLIC libthaw PkgConfig::GRAPHICS)
    set_source_files_properties(src/render/font.c PROPERTIES COMPILE_DEFINITIONS
        "THAW_FONT=\"${THAW_FONT}\"")
    include(src/render/shaders.cmake)
    add_command_program(thaw-client src/cli/graphical)
    target_link_libraries(thaw-client PRIVATE cli client)
endif()

add_subdirectory(data)
add_subdirectory(bench)
include(cmake/install.cmake)
include(packaging/debian.cmake)

# The tests are built on request: the `tests` target.
pkg_check_modules(CMOCKA IMPORTED_TARGET cmocka)
if(CMOCKA_FOUND AND THAW_CLIENT)
    enable_testing()
    add_subdirectory(tests)
endif()
if(TARGET tests OR THAW_FUZZ)
    add_subdirectory(fuzz)
endif()
