find_package(PkgConfig REQUIRED)
pkg_check_modules(GMP REQUIRED IMPORTED_TARGET GLOBAL gmp)
pkg_check_modules(CJSON REQUIRED IMPORTED_TARGET GLOBAL libcjson)
if(BUILD_TESTING)
  pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET GLOBAL cmocka)
endif()

# LLVM's own CMake package needs a C++ compiler and further libraries; llvm-config needs neither.
find_program(LLVM_CONFIG NAMES llvm-config-19 REQUIRED)
foreach(folder includedir libdir bindir)
  string(TOUPPER LLVM_${folder} variable)
  execute_process(COMMAND ${LLVM_CONFIG} --${folder} OUTPUT_VARIABLE ${variable}
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
endforeach()
find_library(LLVM_LIBRARY NAMES LLVM-19 HINTS ${LLVM_LIBDIR} REQUIRED)
add_library(llvm INTERFACE IMPORTED GLOBAL)
target_include_directories(llvm SYSTEM INTERFACE ${LLVM_INCLUDEDIR})
target_link_libraries(llvm INTERFACE ${LLVM_LIBRARY})
