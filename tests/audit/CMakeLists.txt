assigner_unit_tests(audit gadgets_test_helpers)
if(TARGET assigner)
  find_package(Python3 REQUIRED COMPONENTS Interpreter)
  add_test(NAME audit_command COMMAND ${Python3_EXECUTABLE} -B -m unittest test_command
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set(modules ${PROJECT_SOURCE_DIR}/tests/corpus:${PROJECT_SOURCE_DIR}/tests/cli)
  set_tests_properties(audit_command PROPERTIES
                       ENVIRONMENT "ASSIGNER=$<TARGET_FILE:assigner>;PYTHONPATH=${modules}")
endif()
