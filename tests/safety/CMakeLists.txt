assigner_python_tests()
# They are among the longest, and would otherwise end the run on one core.
if(TARGET assigner)
  set_tests_properties(safety_test_undefined_rest safety_test_results_rest PROPERTIES COST 60)
endif()
