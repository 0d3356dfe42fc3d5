# With Chiaro installed in PREFIX, as docs/c-library.md shows:
#
#   cmake -S . -B build -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build && build/variants
cmake_minimum_required(VERSION 3.20)
project(variants LANGUAGES C)

find_package(chiaro 0.1 REQUIRED)

add_executable(variants main.c)
target_link_libraries(variants PRIVATE chiaro::shared)

# The same program, which needs no libchiaro.so to run.
add_executable(variants-static main.c)
target_link_libraries(variants-static PRIVATE chiaro::static)
