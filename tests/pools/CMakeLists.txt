assigner_python_tests()
if(TARGET assigner)
  set_property(TEST pools_test_entries APPEND PROPERTY LABELS slow)
  add_compile_definitions(PROGRAMS="${CMAKE_CURRENT_SOURCE_DIR}/programs")
  assigner_unit_tests(api)
  # flaws.c stands between the pools and these functions.
  set(wrapped entries_add_passage entries_add_cell run_guess run_require_zero tally_commit
              trace_pick trace_require)
  list(TRANSFORM wrapped PREPEND LINKER:--wrap=)
  target_link_options(pools_test_helpers INTERFACE ${wrapped})
endif()
