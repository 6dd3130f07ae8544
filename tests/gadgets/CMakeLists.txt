assigner_unit_tests(plonk r1cs halo2)
