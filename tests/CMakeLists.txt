# Every file that is not a test_*.c is a helper or a fixture builder.
sources_under(support_sources .)
list(FILTER support_sources EXCLUDE REGEX "/test_[^/]*\\.c$")
add_library(test_support STATIC EXCLUDE_FROM_ALL ${support_sources})
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC client PkgConfig::CMOCKA)
set_source_files_properties(support/paths.c PROPERTIES COMPILE_DEFINITIONS
    "SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";BUILD_DIR=\"${PROJECT_BINARY_DIR}\"")

# tests/sc2/map/test_info.c becomes the program and the test sc2_map_info.
add_custom_target(tests)
file(GLOB_RECURSE test_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.c)
foreach(file ${test_files})
    string(REGEX REPLACE "test_([^/]*)\\.c$" "\\1" name ${file})
    string(REPLACE / _ name ${name})
    add_executable(test_${name} EXCLUDE_FROM_ALL ${file})
    target_link_libraries(test_${name} PRIVATE test_support)
    add_dependencies(tests test_${name})
    add_test(NAME ${name} COMMAND test_${name})
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600)
endforeach()

# This one makes the library's allocations fail.
foreach(function malloc calloc realloc arena_alloc arena_alloc_raw arena_copy arena_text arena_text_n
        array_grow)
    target_link_options(test_faults_memory PRIVATE LINKER:--wrap=${function})
endforeach()
