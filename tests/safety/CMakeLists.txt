assigner_python_tests()
get_directory_property(tests TESTS)
assigner_one_level_per_build(${tests})
# They are among the longest, and would otherwise end the run on one core.
if(TARGET assigner)
  set_tests_properties(safety_test_undefined safety_test_results PROPERTIES COST 60)
endif()
