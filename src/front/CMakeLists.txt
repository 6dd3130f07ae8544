assigner_stage(front ir)
# For closefrom.
set_source_files_properties(worker.c PROPERTIES COMPILE_DEFINITIONS _DEFAULT_SOURCE)

# Reading and rewriting IR as text needs no LLVM, so it can be tested and fuzzed on its own.
file(GLOB dialect_sources CONFIGURE_DEPENDS dialect/*.c)
add_library(dialect STATIC ${dialect_sources})
target_link_libraries(dialect PUBLIC support)

file(GLOB llvm_sources CONFIGURE_DEPENDS llvm/*.c)
target_sources(assigner_llvm PRIVATE ${llvm_sources} mark_names.c producer.c ../ir/library_files.c)
# For memmem.
set_source_files_properties(llvm/lower_assembly.c llvm/rlib.c TARGET_DIRECTORY assigner_llvm
                            PROPERTIES COMPILE_DEFINITIONS _GNU_SOURCE)
target_link_libraries(assigner_llvm PRIVATE dialect PkgConfig::CJSON m)

add_subdirectory(source)
