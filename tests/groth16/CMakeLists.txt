add_compile_definitions(EXAMPLE="${PROJECT_SOURCE_DIR}/examples/proof/circuit.c")
# The modules that need npm are left to `run`.
assigner_python_test(groth16_statement test_statement)
assigner_unit_tests(api)
add_dependencies(test_statement_library assigner_llvm assigner_runtime)
