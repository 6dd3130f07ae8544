if(TARGET assigner)
  assigner_unit_tests(api)

  find_package(Python3 REQUIRED COMPONENTS Interpreter)
  file(GLOB suites CONFIGURE_DEPENDS test_*.py)
  foreach(suite ${suites})
    get_filename_component(name ${suite} NAME_WE)
    add_test(NAME dialect_${name} COMMAND ${Python3_EXECUTABLE} -B -m unittest ${name}
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set_tests_properties(dialect_${name} PROPERTIES
      ENVIRONMENT "ASSIGNER=$<TARGET_FILE:assigner>;PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/corpus")
  endforeach()
endif()
