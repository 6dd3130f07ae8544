add_compile_definitions(FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/version1"
                        CORPUS="${PROJECT_SOURCE_DIR}/tests/ir")
assigner_unit_tests(api)
target_sources(test_plan_crafted PRIVATE ../fuzz/fuzz_plan.c)
add_dependencies(test_plan_modules assigner_runtime)

find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_test(NAME stored_plans COMMAND ${Python3_EXECUTABLE} -B -m unittest test_stored
         WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(stored_plans PROPERTIES ENVIRONMENT
  "ASSIGNER=$<TARGET_FILE:assigner>;PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/corpus:${PROJECT_SOURCE_DIR}/tests/cli")
