# Each file in targets/ defines NAME_target. See docs/contributing.md.
file(GLOB target_files CONFIGURE_DEPENDS targets/*.c)
set(list "")
foreach(file ${target_files})
    cmake_path(GET file STEM name)
    string(APPEND list "TARGET(${name})\n")
endforeach()
file(CONFIGURE OUTPUT generated/target_list.h CONTENT "${list}")

file(GLOB helper_files CONFIGURE_DEPENDS *.c)
list(FILTER helper_files EXCLUDE REGEX "/main\\.c$")
add_library(fuzz_targets STATIC EXCLUDE_FROM_ALL ${target_files} ${helper_files})
target_include_directories(fuzz_targets PUBLIC . ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_link_options(fuzz_targets INTERFACE
    LINKER:--wrap=script_vm_new,--undefined=__wrap_script_vm_new)

# Other presets declare it only so that the linter finds its flags.
add_executable(thaw-fuzz EXCLUDE_FROM_ALL main.c)
target_link_libraries(thaw-fuzz PRIVATE fuzz_targets)

if(NOT THAW_FUZZ)
    target_link_libraries(fuzz_targets PUBLIC test_support)
    target_link_libraries(test_fuzz_sweep_corpus PRIVATE fuzz_targets)
    return()
endif()

# The tests' own library needs the client, so the fixture builders are taken singly.
set(fixtures support/paths support/storm support/test m2/generate m2/generator m3/sample
    sc2/map/map_fixture vfs/casc_writer)
list(TRANSFORM fixtures REPLACE .+ ${PROJECT_SOURCE_DIR}/tests/\\0.c)
target_sources(fuzz_targets PRIVATE ${fixtures})
target_include_directories(fuzz_targets PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(fuzz_targets PUBLIC libthaw PkgConfig::CMOCKA)
target_compile_options(fuzz_targets PRIVATE -fno-sanitize=fuzzer-no-link)
set_source_files_properties(${PROJECT_SOURCE_DIR}/tests/support/paths.c PROPERTIES
    COMPILE_DEFINITIONS "SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";BUILD_DIR=\"${PROJECT_BINARY_DIR}\"")

target_link_options(thaw-fuzz PRIVATE -fsanitize=fuzzer)
set_target_properties(thaw-fuzz PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
