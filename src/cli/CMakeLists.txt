# Linked with the stages themselves: a run from a plan is too short to load a shared library for.
file(GLOB sources CONFIGURE_DEPENDS *.c)
# What src/runner uses too.
set(shared excerpt.c help.c messages.c options.c spelling.c)
list(TRANSFORM shared PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
list(REMOVE_ITEM sources ${shared})
add_library(command_line STATIC ${shared})
add_executable(assigner ${sources})
set_target_properties(assigner PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(assigner PRIVATE command_line api Threads::Threads)
add_dependencies(assigner assigner_llvm assigner_wasm)
# For locks of open files, and getdents64.
set_source_files_properties(batch_claim.c signals.c PROPERTIES COMPILE_DEFINITIONS _GNU_SOURCE)
