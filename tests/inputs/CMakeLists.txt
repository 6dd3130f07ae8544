assigner_unit_tests(inputs front)
