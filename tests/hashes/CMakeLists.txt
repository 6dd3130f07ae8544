if(TARGET assigner)
  find_package(Python3 REQUIRED COMPONENTS Interpreter)
  add_test(NAME hashes COMMAND ${Python3_EXECUTABLE} -B -m unittest discover
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(hashes PROPERTIES
    ENVIRONMENT "ASSIGNER=$<TARGET_FILE:assigner>;PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/corpus"
    LABELS too_slow_to_sanitize)
endif()
