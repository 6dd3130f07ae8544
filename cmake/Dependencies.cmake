find_package(PkgConfig REQUIRED)
pkg_check_modules(GMP REQUIRED IMPORTED_TARGET GLOBAL gmp)
pkg_check_modules(CJSON REQUIRED IMPORTED_TARGET GLOBAL libcjson)
# Only its header is used, so nothing links it.
pkg_check_modules(XXHASH REQUIRED libxxhash>=0.8)
find_package(Threads REQUIRED)
if(BUILD_TESTING)
  pkg_check_modules(CMOCKA IMPORTED_TARGET GLOBAL cmocka)
  pkg_check_modules(MPFR IMPORTED_TARGET GLOBAL mpfr)
  if(NOT CMOCKA_FOUND OR NOT MPFR_FOUND)
    message(FATAL_ERROR "The tests need CMocka and MPFR: install them, or pass -DBUILD_TESTING=OFF")
  endif()
endif()

# LLVM's own CMake package needs a C++ compiler and further libraries; llvm-config needs neither.
find_program(LLVM_CONFIG NAMES llvm-config-22 REQUIRED)
foreach(folder includedir libdir bindir)
  string(TOUPPER LLVM_${folder} variable)
  execute_process(COMMAND ${LLVM_CONFIG} --${folder} OUTPUT_VARIABLE ${variable}
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
endforeach()
find_library(LLVM_LIBRARY NAMES LLVM-22 HINTS ${LLVM_LIBDIR} REQUIRED)
add_library(llvm INTERFACE IMPORTED GLOBAL)
target_include_directories(llvm SYSTEM INTERFACE ${LLVM_INCLUDEDIR})
# Debian's is a link in the development package, which an installation must not need.
file(REAL_PATH ${LLVM_LIBRARY} llvm_file)
target_link_libraries(llvm INTERFACE ${llvm_file})

find_library(CLANG_LIBRARY NAMES clang-22 HINTS ${LLVM_LIBDIR} REQUIRED)
find_file(CLANG_HEADER clang-c/Index.h HINTS ${LLVM_INCLUDEDIR} NO_DEFAULT_PATH REQUIRED)
add_library(libclang INTERFACE IMPORTED GLOBAL)
target_include_directories(libclang SYSTEM INTERFACE ${LLVM_INCLUDEDIR})
file(REAL_PATH ${CLANG_LIBRARY} clang_file)
target_link_libraries(libclang INTERFACE ${clang_file})
