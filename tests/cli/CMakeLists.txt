assigner_python_tests()
if(TARGET assigner)
  set_tests_properties(cli_test_jwt_example PROPERTIES LABELS "slow;too_slow_to_sanitize")
endif()
