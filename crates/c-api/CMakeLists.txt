# Builds and installs the C library. docs/c-library.md says how.
cmake_minimum_required(VERSION 3.20)

file(STRINGS ../../Cargo.toml version REGEX "^version = " LIMIT_COUNT 1)
string(REGEX MATCH "[0-9.]+" version "${version}")
project(chiaro VERSION ${version} DESCRIPTION "A fast and exact WGSL compiler" LANGUAGES C)

if(NOT CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  message(FATAL_ERROR "This build is for ELF systems. docs/c-library.md says how Cargo alone builds for others.")
endif()

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

find_program(CHIARO_CARGO cargo REQUIRED)
set(CHIARO_CARGO_PROFILE release CACHE STRING "Cargo's profile: release, or dev for a quick build of a slow library")
set(CHIARO_CARGO_TARGET_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Where Cargo builds")

string(REGEX REPLACE "^dev$" debug profile_folder "${CHIARO_CARGO_PROFILE}")
set(archive "${CHIARO_CARGO_TARGET_DIR}/${profile_folder}/libchiaro_c_api.a")
add_custom_target(chiaro_cargo
  COMMAND "${CHIARO_CARGO}" rustc --locked --package chiaro-c-api --crate-type staticlib
          --profile ${CHIARO_CARGO_PROFILE} --target-dir "${CHIARO_CARGO_TARGET_DIR}"
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  BYPRODUCTS "${archive}"
  USES_TERMINAL VERBATIM)

# Cargo's archive exports all of Rust's runtime, which would clash with any other Rust library in the program.
# So both libraries are made of one object, in which only the header's functions are global.
set(header "${PROJECT_SOURCE_DIR}/include/chiaro.h")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${header}")
file(STRINGS "${header}" declarations REGEX "^[a-z].*chiaro_[a-z0-9_]+\\(")
list(FILTER declarations EXCLUDE REGEX "^static")
string(REGEX MATCHALL "chiaro_[a-z0-9_]+\\(" functions "${declarations}")
string(REPLACE "(" "" functions "${functions}")
list(TRANSFORM functions PREPEND --require-defined= OUTPUT_VARIABLE roots)
list(TRANSFORM functions PREPEND --keep-global-symbol= OUTPUT_VARIABLE globals)

set(object "${PROJECT_BINARY_DIR}/chiaro.o")
add_custom_command(OUTPUT "${object}"
  COMMAND "${CMAKE_LINKER}" -r --force-group-allocation ${roots} "${archive}" -o whole.o
  COMMAND "${CMAKE_OBJCOPY}" --strip-debug --remove-section=.llvmbc --remove-section=.llvmcmd ${globals}
          whole.o "${object}"
  DEPENDS "${archive}" "${header}"
  VERBATIM)
add_custom_target(chiaro_object DEPENDS "${object}")
add_dependencies(chiaro_object chiaro_cargo)

set(system_libraries pthread dl m)
foreach(kind static shared)
  string(TOUPPER ${kind} type)
  add_library(chiaro_${kind} ${type} "${object}")
  add_library(chiaro::${kind} ALIAS chiaro_${kind})
  add_dependencies(chiaro_${kind} chiaro_object)
  set_target_properties(chiaro_${kind} PROPERTIES OUTPUT_NAME chiaro EXPORT_NAME ${kind} LINKER_LANGUAGE C)
  target_include_directories(chiaro_${kind} INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
  target_link_libraries(chiaro_${kind} PRIVATE ${system_libraries})
endforeach()
# The soname changes only when the ABI breaks, whatever the version.
set_target_properties(chiaro_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
target_link_options(chiaro_shared PRIVATE LINKER:--gc-sections,--no-undefined)

set(package "${CMAKE_INSTALL_LIBDIR}/cmake/chiaro")
install(TARGETS chiaro_static chiaro_shared EXPORT chiaro INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(FILES "${header}" TYPE INCLUDE)
install(EXPORT chiaro NAMESPACE chiaro:: FILE chiaroConfig.cmake DESTINATION "${package}")
write_basic_package_version_file(chiaroConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES "${PROJECT_BINARY_DIR}/chiaroConfigVersion.cmake" DESTINATION "${package}")

# The paths in the pkg-config file start at the file itself, so the prefix can be chosen late, and moved.
file(RELATIVE_PATH include_from_lib "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
list(JOIN system_libraries " -l" system_flags)
configure_file(chiaro.pc.in chiaro.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/chiaro.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
