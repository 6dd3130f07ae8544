# Linked with the stages themselves: a run from a plan is too short to load a shared library for.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(assigner ${sources})
set_target_properties(assigner PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(assigner PRIVATE api Threads::Threads)
add_dependencies(assigner assigner_llvm)
# For locks of open files, and getdents64.
set_source_files_properties(batch_claim.c signals.c PROPERTIES COMPILE_DEFINITIONS _GNU_SOURCE)
