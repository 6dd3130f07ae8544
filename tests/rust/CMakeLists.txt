if(TARGET assigner)
  assigner_unit_tests(api)
endif()
assigner_python_tests()
if(TARGET assigner)
  set_tests_properties(rust_test_crates rust_test_native_slow
                       PROPERTIES LABELS "slow;too_slow_to_sanitize")
  set_tests_properties(rust_test_driver PROPERTIES LABELS slow)
endif()
