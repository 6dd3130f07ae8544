assigner_unit_tests(source)
