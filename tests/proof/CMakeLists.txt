if(NOT TARGET assigner_halo2)
  return()
endif()

add_compile_definitions(FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/version1")
assigner_unit_tests(api Threads::Threads)
assigner_python_tests()
set_tests_properties(proof_test_example_proofs PROPERTIES LABELS "slow;too_slow_to_sanitize")
