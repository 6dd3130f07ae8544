assigner_unit_tests(interp)
