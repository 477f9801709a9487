cmake_minimum_required(VERSION 3.16)
project(demo C CXX)
find_package(thaw 0.1 REQUIRED)

add_executable(demo_c demo.c)
target_link_libraries(demo_c PRIVATE thaw::thaw)

add_executable(demo_cpp demo.cpp)
target_link_libraries(demo_cpp PRIVATE thaw::thaw_static)
