find_package(Python3 REQUIRED COMPONENTS Interpreter)
set(helpers ${PROJECT_SOURCE_DIR}/tests/cli:${PROJECT_SOURCE_DIR}/tests/corpus)
set(names test_costs test_privacy)
if(NOT ASSIGNER_SANITIZE) # the page is the same in either build
  list(APPEND names test_browser)
endif()
foreach(name ${names})
  add_test(NAME report_${name} COMMAND ${Python3_EXECUTABLE} -B -m unittest ${name}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(report_${name} PROPERTIES
    ENVIRONMENT "ASSIGNER=$<TARGET_FILE:assigner>;PYTHONPATH=${helpers}")
endforeach()
