if(TARGET assigner)
  find_package(Python3 REQUIRED COMPONENTS Interpreter)
  set(unittest ${Python3_EXECUTABLE} -B -m unittest)
  add_test(NAME curves_native COMMAND ${unittest} test_native_points test_native_signatures
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  add_test(NAME curves_in_circuits COMMAND ${unittest} test_circuits
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(curves_native PROPERTIES LABELS independent_of_build)
  set_tests_properties(curves_in_circuits PROPERTIES ENVIRONMENT "ASSIGNER=$<TARGET_FILE:assigner>")
endif()
