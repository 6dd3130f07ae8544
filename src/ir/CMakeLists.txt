assigner_stage(ir support)
# For closefrom.
set_source_files_properties(worker.c PROPERTIES COMPILE_DEFINITIONS _DEFAULT_SOURCE)

# Reading and rewriting IR as text needs no LLVM, so it can be tested and fuzzed on its own.
file(GLOB text_sources CONFIGURE_DEPENDS text/*.c)
add_library(ir_text STATIC ${text_sources})
target_link_libraries(ir_text PUBLIC support)

file(GLOB llvm_sources CONFIGURE_DEPENDS llvm/*.c)
target_sources(assigner_llvm PRIVATE ${llvm_sources} mark_names.c)
# The C++ library, which LLVM loads anyway, has the demangler.
target_link_libraries(assigner_llvm PRIVATE ir_text PkgConfig::CJSON stdc++ m)
