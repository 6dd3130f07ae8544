assigner_unit_tests(plonk)
