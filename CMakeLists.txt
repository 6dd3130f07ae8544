cmake_minimum_required(VERSION 3.21)
project(assigner VERSION 0.2.0 LANGUAGES C
        DESCRIPTION "Turns C, C++, Rust and LLVM IR into zero-knowledge circuits")

set(ASSIGNER_HALO2 AUTO CACHE STRING "Build the prover, which needs Rust: ON, OFF or AUTO")
set(ASSIGNER_WASM AUTO CACHE STRING "Build what --wasm needs: ON, OFF or AUTO")

include(cmake/AssignerCircuit.cmake)
# Elsewhere clang has no integers of over 128 bits, which the guest library is made of.
string(REGEX MATCH "^(x86_64|amd64)$" ASSIGNER_HAS_NATIVE "${CMAKE_SYSTEM_PROCESSOR}")
if(NOT PROJECT_IS_TOP_LEVEL)
  include(cmake/Subproject.cmake)
  return()
endif()

option(ASSIGNER_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(ASSIGNER_VERIFY "Check the trace after every pass; ASSIGNER_SANITIZE implies it" OFF)
option(ASSIGNER_WERROR "Treat warnings as errors" ON)
option(BUILD_TESTING "Build the tests" ON)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_FLAGS_RELEASE "-O2")
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_definitions(_XOPEN_SOURCE=700)
add_compile_options(-Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes)
# Instrumented code draws false warnings, and the plain build sees the true ones.
if(ASSIGNER_WERROR AND NOT ASSIGNER_SANITIZE)
  add_compile_options(-Werror)
endif()
if(ASSIGNER_SANITIZE)
  # -O2 takes half as long again to compile, which the tests do not win back.
  add_compile_options(-O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()
include_directories(include src)

include(GNUInstallDirs)
include(cmake/Dependencies.cmake)
include(cmake/Stages.cmake)
include(cmake/Bridge.cmake)

foreach(stage support kernels field ir front inputs trace interp intrinsics circuit backend
              halo2 plan wasm audit report proof native api cli)
  add_subdirectory(src/${stage})
endforeach()
if(ASSIGNER_HAS_NATIVE)
  add_subdirectory(src/runner)
endif()
add_subdirectory(guest)

include(cmake/Home.cmake)
include(cmake/Libraries.cmake)
add_subdirectory(packaging)

if(BUILD_TESTING)
  enable_testing()
  configure_file(tests/environment.cmake.in test_environment.cmake @ONLY)
  set_property(DIRECTORY PROPERTY TEST_INCLUDE_FILES ${PROJECT_BINARY_DIR}/test_environment.cmake)
  add_subdirectory(tests)
endif()
