assigner_stage(source front PkgConfig::CJSON)
find_program(GUEST_CLANG NAMES clang-22 REQUIRED)
set_source_files_properties(clang.c PROPERTIES COMPILE_DEFINITIONS CLANG_PATH="${GUEST_CLANG}")
set_source_files_properties(native.c PROPERTIES COMPILE_DEFINITIONS
  "GMP_LIBRARY=\"${GMP_LINK_LIBRARIES}\";CJSON_LIBRARY=\"${CJSON_LINK_LIBRARIES}\"")
# For pipe2, memfd_create and POSIX_SPAWN_SETSID.
set_source_files_properties(process.c scratch.c workspace.c
                            PROPERTIES COMPILE_DEFINITIONS _GNU_SOURCE)

file(GLOB survey_sources CONFIGURE_DEPENDS survey/*.c)
add_executable(assigner-survey ${survey_sources})
set_target_properties(assigner-survey PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(assigner-survey PRIVATE source libclang)
# Whatever needs the module needs the whole home.
add_dependencies(assigner_llvm assigner-survey)
