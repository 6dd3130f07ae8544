add_compile_options(-ffp-contract=off)
add_compile_definitions(PROGRAMS_PATH="${CMAKE_CURRENT_SOURCE_DIR}/programs.c")
assigner_unit_tests(source api m)
assigner_python_test(source_zkllvm test_zkllvm)
