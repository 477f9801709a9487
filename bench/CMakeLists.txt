find_library(STORM_LIBRARY storm REQUIRED)

# Every file that is not a bench_*.c is shared by all of them.
sources_under(harness_sources .)
list(FILTER harness_sources EXCLUDE REGEX "/bench_[^/]*\\.c$")
add_library(harness STATIC EXCLUDE_FROM_ALL ${harness_sources})
target_link_libraries(harness PUBLIC libthaw ${STORM_LIBRARY})
target_compile_definitions(harness PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")

add_custom_target(benchmarks)
file(GLOB bench_files CONFIGURE_DEPENDS bench_*.c)
foreach(file ${bench_files})
    cmake_path(GET file STEM name)
    add_executable(${name} EXCLUDE_FROM_ALL ${file})
    target_link_libraries(${name} PRIVATE harness)
    add_dependencies(benchmarks ${name})
endforeach()

target_link_libraries(bench_client PRIVATE client)

pkg_check_modules(LUA IMPORTED_TARGET lua5.4)
target_compile_definitions(bench_scripts PRIVATE PROGRAMS="${CMAKE_CURRENT_SOURCE_DIR}/scripts"
                           HAVE_LUA=$<BOOL:${LUA_FOUND}>)
target_link_libraries(bench_scripts PRIVATE $<TARGET_NAME_IF_EXISTS:PkgConfig::LUA>)
