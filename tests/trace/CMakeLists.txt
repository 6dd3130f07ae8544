assigner_unit_tests(trace)
