add_executable(bench_kernels main.c contender.c gmp_contender.c timing.c)
target_link_libraries(bench_kernels PRIVATE field)
add_dependencies(bench_kernels assigner_llvm)
set_target_properties(bench_kernels PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
