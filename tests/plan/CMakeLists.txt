add_compile_definitions(FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/version1"
                        VERSION2="${CMAKE_CURRENT_SOURCE_DIR}/version2"
                        CORPUS="${PROJECT_SOURCE_DIR}/tests/ir")
assigner_unit_tests(api)
target_sources(test_plan_crafted PRIVATE ../fuzz/fuzz_plan.c)
add_dependencies(test_plan_modules assigner_runtime)
add_dependencies(test_plan_inputs assigner_llvm assigner_runtime)

assigner_python_test(stored_plans test_stored)
