assigner_unit_tests(r1cs)
