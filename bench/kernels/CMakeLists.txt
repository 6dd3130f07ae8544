add_executable(bench_kernels main.c contender.c gmp_contender.c timing.c)
target_link_libraries(bench_kernels PRIVATE field)
add_dependencies(bench_kernels assigner_llvm)

add_executable(bench_carries carries.c timing.c)
target_link_libraries(bench_carries PRIVATE field)

set_target_properties(bench_kernels bench_carries
                      PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
