set(wasm ${PROJECT_SOURCE_DIR}/src/wasm)

file(GLOB integers CONFIGURE_DEPENDS ${wasm}/integers/*.c)
add_executable(print_our_integers print_integers.c ${integers})
target_include_directories(print_our_integers PRIVATE ${wasm}/integers)
add_executable(print_gmp_integers print_integers.c)
target_link_libraries(print_gmp_integers PRIVATE PkgConfig::GMP)
assigner_python_test(wasm_integers test_integers)
set_property(TEST wasm_integers APPEND PROPERTY ENVIRONMENT
             OUR_INTEGERS=$<TARGET_FILE:print_our_integers>
             GMP_INTEGERS=$<TARGET_FILE:print_gmp_integers>)

# For the corpus.
add_executable(print_signals print_signals.c ${wasm}/runtime/signal_names.c)
target_link_libraries(print_signals PRIVATE plan)

# tests/groth16 has circom's own loaders, which come from npm.
if(TARGET wasm_runners)
  assigner_python_test(wasm_generators test_generators)
endif()
