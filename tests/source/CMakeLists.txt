add_compile_options(-ffp-contract=off)
add_compile_definitions(PROGRAMS_PATH="${CMAKE_CURRENT_SOURCE_DIR}/programs.c")
assigner_unit_tests(source api m)

if(TARGET assigner)
  find_package(Python3 REQUIRED COMPONENTS Interpreter)
  add_test(NAME source_zkllvm COMMAND ${Python3_EXECUTABLE} -B -m unittest test_zkllvm
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(source_zkllvm PROPERTIES ENVIRONMENT "ASSIGNER=$<TARGET_FILE:assigner>")
endif()
