assigner_unit_tests(field)
