assigner_python_test(curves_native test_native_points test_native_signatures
                     LABELS independent_of_build)
assigner_python_test(curves_in_circuits test_circuits)
assigner_python_test(curves_subgroup test_subgroup)
