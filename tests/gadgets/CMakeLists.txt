assigner_unit_tests(audit plonk r1cs halo2)
